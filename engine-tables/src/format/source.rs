//! Where a table's bytes come from.

use std::{
    borrow::Cow,
    fs::File,
    io,
    path::{Path, PathBuf},
};

use memmap2::Mmap;
use positioned_io::{RandomAccessFile, ReadAt};

use super::bytes::span;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Mapped(PathBuf),
    /// For a build, which reads each block once. Mapped pages would count as its memory.
    Streamed(PathBuf),
    BuiltIn(&'static [u8]),
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::Mapped(path) | Source::Streamed(path) => Some(path),
            Source::BuiltIn(_) => None,
        }
    }
}

pub(super) enum Bytes {
    Mapped(Mmap),
    Streamed(Mmap, RandomAccessFile),
    BuiltIn(&'static [u8]),
}

impl Bytes {
    pub fn open(source: &Source) -> io::Result<Bytes> {
        Ok(match source {
            Source::Mapped(path) => Bytes::Mapped(map(&File::open(path)?)?),
            Source::Streamed(path) => {
                let file = File::open(path)?;
                Bytes::Streamed(map(&file)?, RandomAccessFile::try_new(file)?)
            }
            Source::BuiltIn(bytes) => Bytes::BuiltIn(bytes),
        })
    }

    pub fn all(&self) -> &[u8] {
        match self {
            Bytes::Mapped(map) | Bytes::Streamed(map, _) => map,
            Bytes::BuiltIn(bytes) => bytes,
        }
    }

    /// `None` if the file is too short.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Option<Cow<'_, [u8]>>> {
        match (span(self.all(), offset, length), self) {
            (Ok(mapped), Bytes::Streamed(_, file)) => {
                let mut bytes = vec![0; mapped.len()];
                file.read_exact_at(offset, &mut bytes)?;
                Ok(Some(bytes.into()))
            }
            (mapped, _) => Ok(mapped.ok().map(Cow::Borrowed)),
        }
    }
}

fn map(file: &File) -> io::Result<Mmap> {
    #[expect(unsafe_code)]
    // SAFETY: the mapping is sound while nobody writes to the file. Builds never do:
    // they rename a finished file into place.
    unsafe {
        Mmap::map(file)
    }
}
