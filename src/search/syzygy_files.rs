//! A set of Syzygy files, any of which may be missing or damaged.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use shakmaty::Chess;
use shakmaty_syzygy::{Metric, ProbeError, SyzygyError, Tablebase};

pub struct Syzygy {
    pub tables: Tablebase<Chess>,
    paths: Vec<PathBuf>,
}

/// What a folder held.
#[derive(Default)]
pub struct Added {
    pub files: usize,
    pub refused: Vec<(PathBuf, io::Error)>,
}

impl Syzygy {
    /// The files are mapped, so none stays open: a large set has more than a process may hold.
    #[expect(unsafe_code, reason = "the crate maps its files only through this call")]
    pub fn new() -> Syzygy {
        // SAFETY: nothing writes to a table while it is in use, as with our own tables.
        Syzygy { tables: unsafe { Tablebase::with_mmap_filesystem() }, paths: Vec::new() }
    }

    /// One bad file does not keep the others out.
    pub fn add_folder(&mut self, folder: &Path) -> io::Result<Added> {
        let mut added = Added::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            match self.tables.add_file(&path) {
                Ok(()) => {
                    added.files += 1;
                    self.paths.push(path);
                }
                // It is not named as a table.
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => added.refused.push((path, error)),
            }
        }
        Ok(added)
    }

    /// Names the file that failed. Sets are often partial, so a missing one is no trouble.
    pub fn trouble(&self, error: &SyzygyError) -> Option<String> {
        let SyzygyError::ProbeFailed { metric, material, error } = error else { return None };
        let name = format!("{material}.{}", if *metric == Metric::Wdl { "rtbw" } else { "rtbz" });
        let path = self.paths.iter().rfind(|path| path.ends_with(&name));
        let cause = match &**error {
            ProbeError::Read { error } => error.to_string(),
            _ => "the file is damaged or cut short".to_owned(),
        };
        Some(format!(
            "Syzygy: {}: {cause}",
            path.map_or(name.clone(), |path| path.display().to_string())
        ))
    }
}
