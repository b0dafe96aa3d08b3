//! The optimiser's state on disk, so that a run that was killed can go on.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{adam::Adam, model::Row};
use crate::files::{self, FileError};

const MAGIC: &[u8] = b"Clockmate checkpoint 1\n";

pub type CheckpointError = FileError<CheckpointFault>;

#[derive(Debug, thiserror::Error)]
pub enum CheckpointFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a whole checkpoint; move it away to start afresh")]
    Damaged,
    #[error("the checkpoint of a run with other games or settings; repeat that run, or delete it")]
    OtherRun,
}

pub struct Checkpoint(PathBuf);

impl Checkpoint {
    pub fn beside(output: &Path) -> Checkpoint {
        Checkpoint(output.with_added_extension("checkpoint"))
    }

    pub(super) fn save(&self, fingerprint: u64, adam: &Adam) -> Result<(), CheckpointError> {
        let mut bytes = [MAGIC, &fingerprint.to_le_bytes(), &adam.steps.to_le_bytes()].concat();
        bytes.extend(adam.rows().flat_map(|row| row.0.map(f32::to_le_bytes)).flatten());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        files::replace(&self.0, &bytes).map_err(|error| self.error(error.into()))
    }

    /// With no file, `adam` stays as it is.
    pub(super) fn load(&self, fingerprint: u64, adam: &mut Adam) -> Result<(), CheckpointError> {
        match fs::read(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            read => read
                .map_err(CheckpointFault::Io)
                .and_then(|bytes| decode(&bytes, fingerprint, adam)),
        }
        .map_err(|fault| self.error(fault))
    }

    pub fn remove(self) -> Result<(), CheckpointError> {
        match fs::remove_file(&self.0) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.error(error.into())),
            _ => Ok(()),
        }
    }

    fn error(&self, fault: CheckpointFault) -> CheckpointError {
        FileError::new(&self.0, fault)
    }
}

fn decode(bytes: &[u8], fingerprint: u64, adam: &mut Adam) -> Result<(), CheckpointFault> {
    let parts = || {
        let (covered, &checksum) = bytes.split_last_chunk()?;
        let (&run, rest) = covered.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (&steps, numbers) = rest.split_first_chunk()?;
        (crc32fast::hash(covered) == u32::from_le_bytes(checksum)).then_some((run, steps, numbers))
    };
    let (run, steps, numbers) = parts().ok_or(CheckpointFault::Damaged)?;
    if u64::from_le_bytes(run) != fingerprint
        || numbers.len() != size_of::<Row>() * adam.rows().count()
    {
        return Err(CheckpointFault::OtherRun);
    }
    for (number, &bytes) in adam.rows_mut().flat_map(|row| &mut row.0).zip(numbers.as_chunks().0) {
        *number = f32::from_le_bytes(bytes);
    }
    adam.steps = u64::from_le_bytes(steps);
    Ok(())
}
