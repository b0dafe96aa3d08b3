//! Keeps a folder of tables sound while builds come, go and die.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use fearless_simd::Level;

use crate::{
    Damage, Error, Material, Result, Rule,
    format::{Info, Source, TableFile, table_path},
};

/// Holds the locks and the unfinished files, out of the way of the tables.
pub(super) const WORK_FOLDER: &str = ".building";

pub(super) enum Standing {
    Absent,
    Damaged(Error),
    Finished,
}

/// A file that is not a damaged table of ours is an error: it is not ours to replace.
pub(super) fn standing(folder: &Path, material: Material, rule: Rule) -> Result<Standing> {
    let source = Source::Streamed(table_path(folder, material, rule));
    judge(TableFile::open(&source, material, rule, Level::baseline()))
}

pub(super) fn standing_of_promotions(folder: &Path, info: Info) -> Result<Standing> {
    let source = Source::Streamed(folder.join(info.file_name()));
    judge(TableFile::open_promotions(&source, info, Level::baseline()))
}

fn judge(opened: Result<TableFile>) -> Result<Standing> {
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

/// The sole right to write one file. The system takes it back if the process dies.
pub(super) struct Claim {
    pub material: Material,
    pub checkpoint: PathBuf,
    pub logs: PathBuf,
    _lock: File,
    unfinished: PathBuf,
    finished: PathBuf,
}

impl Claim {
    pub fn take(
        folder: &Path,
        material: Material,
        file_name: &str,
        before_waiting: impl FnOnce(),
    ) -> Result<Claim> {
        let work = folder.join(WORK_FOLDER);
        fs::create_dir_all(&work).map_err(Error::io(folder))?;
        let work_file = |ending: &str| work.join(format!("{file_name}.{ending}"));
        // Lock files stay: were one removed, two builds could each lock a file of that name.
        let path = work_file("lock");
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
            material,
            checkpoint: work_file("checkpoint"),
            logs: work_file("logs"),
            _lock: lock,
            unfinished: work_file("partial"),
            finished: folder.join(file_name),
        })
    }

    /// Has `fill` complete the file that a stopped build may have begun, and gives it the table's
    /// name once it is safely on disk. `fill` returns the file's length and more.
    pub fn write<T>(&self, fill: impl FnOnce(&File) -> Result<(u64, T)>) -> Result<(u64, T)> {
        let damaged = self.unfinished.with_extension("damaged");
        let opened = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.unfinished);
        let written = opened.map_err(Error::io(&self.unfinished)).and_then(|file| {
            let (bytes, more) = fill(&file)?;
            file.set_len(bytes).and_then(|()| file.sync_all()).map_err(self.failed())?;
            drop(file);
            // Windows will not replace a damaged table that an engine has mapped, but it will move it.
            let _ = fs::rename(&self.finished, &damaged);
            fs::rename(&self.unfinished, &self.finished).map_err(self.failed())?;
            Ok((bytes, more))
        });
        // A build can go on once the cause is mended, if it can be.
        let is_resumable =
            !matches!(written, Ok(_) | Err(Error::MateTooLong(_))) && self.checkpoint.exists();
        let work_files = [
            &damaged,
            &self.checkpoint.with_extension("draft"),
            &self.checkpoint,
            &self.logs,
            &self.unfinished,
        ];
        for path in &work_files[..if is_resumable { 2 } else { work_files.len() }] {
            // Most are not there, and the first error is the one to report.
            let _ = fs::remove_file(path);
        }
        written
    }

    /// For `map_err`: names the table in a system error.
    pub fn failed(&self) -> impl FnOnce(io::Error) -> Error {
        Error::io(&self.finished)
    }
}
