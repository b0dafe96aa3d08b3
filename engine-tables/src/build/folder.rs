//! Keeps a folder of tables sound while builds come, go and die.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use fearless_simd::Level;

use crate::{
    Damage, Error, Material, Result,
    format::{Source, TableFile, table_path},
};

/// Holds the locks and the unfinished files, out of the way of the tables.
const WORK_FOLDER: &str = ".building";

pub(super) enum Standing {
    Absent,
    Damaged(Error),
    Finished,
}

/// A file that is not a damaged table of ours is an error: it is not ours to replace.
pub(super) fn standing(folder: &Path, material: Material) -> Result<Standing> {
    let source = Source::File(table_path(folder, material));
    let opened = TableFile::open(&source, material, Level::baseline());
    match opened.and_then(|file| file.check_every_block()) {
        Ok(()) => Ok(Standing::Finished),
        Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(Standing::Absent),
        Err(
            error @ Error::Damaged {
                damage: Damage::Truncated | Damage::Checksum(_) | Damage::Malformed(_),
                ..
            },
        ) => Ok(Standing::Damaged(error)),
        Err(error) => Err(error),
    }
}

/// The sole right to write one table. The system takes it back if the process dies.
pub(super) struct Claim {
    _lock: File,
    unfinished: PathBuf,
    finished: PathBuf,
}

impl Claim {
    pub fn take(folder: &Path, material: Material, before_waiting: impl FnOnce()) -> Result<Claim> {
        let work = folder.join(WORK_FOLDER);
        fs::create_dir_all(&work).map_err(Error::io(folder))?;
        // Lock files stay: were one removed, two builds could each lock a file of that name.
        let path = work.join(format!("{material}.lock"));
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)
            .map_err(Error::io(&path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                before_waiting();
                lock.lock().map_err(Error::io(&path))?;
            }
            Err(TryLockError::Error(cause)) => return Err(Error::Io { path, cause }),
        }
        Ok(Claim {
            _lock: lock,
            unfinished: work.join(format!("{material}.partial")),
            finished: table_path(folder, material),
        })
    }

    /// Has `fill` write a file, and gives it the table's name once it is safely on disk.
    pub fn write<T>(self, fill: impl FnOnce(&File, &Path) -> Result<T>) -> Result<T> {
        let written =
            File::create(&self.unfinished).map_err(Error::io(&self.unfinished)).and_then(|file| {
                let result = fill(&file, &self.finished)?;
                file.sync_all().map_err(Error::io(&self.finished))?;
                drop(file);
                fs::rename(&self.unfinished, &self.finished).map_err(Error::io(&self.finished))?;
                Ok(result)
            });
        if written.is_err() {
            // Gives a full disk its space back. The first error is the one to report.
            let _ = fs::remove_file(&self.unfinished);
        }
        written
    }
}
