//! What is wrong with a file, and which file it is.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError<Fault> {
    path: PathBuf,
    fault: Fault,
}

impl<Fault> FileError<Fault> {
    pub fn new(path: &Path, fault: impl Into<Fault>) -> FileError<Fault> {
        FileError { path: path.to_owned(), fault: fault.into() }
    }
}
