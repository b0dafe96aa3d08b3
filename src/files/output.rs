//! Writing users' files so that nothing of theirs is lost.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// Whoever reads the file, even after a crash, finds all the old bytes or all the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    // A link stays, and leads to the new file.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = draft_beside(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// A pipe or a device, such as `/dev/stdout`, holds nothing to lose.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Not the crate's own way to open it, which would leave the file private.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)
}

#[derive(Debug, thiserror::Error)]
#[error("this would overwrite something that is not {0}")]
struct OtherKind(&'static str);

/// Asked before the work: that `path` can be written, and is new, empty or `kind`, as `is_kind`
/// tells from its first bytes.
pub fn check_output(
    path: &Path,
    kind: &'static str,
    is_kind: impl Fn(&[u8]) -> bool,
) -> io::Result<()> {
    const FIRST_BYTES: u64 = 4_096;
    let refusal = || Err(io::Error::new(io::ErrorKind::AlreadyExists, OtherKind(kind)));
    if is_stream(path) {
        return Ok(());
    }
    if let Ok(metadata) = path.metadata() {
        if !metadata.is_file() {
            return refusal();
        }
        let mut head = Vec::new();
        File::open(path)?.take(FIRST_BYTES).read_to_end(&mut head)?;
        if !head.is_empty() && !is_kind(&head) {
            return refusal();
        }
    }
    draft_beside(path).map(drop)
}
