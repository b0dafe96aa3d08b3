//! The options that say which tables the engine uses.

use std::path::PathBuf;

use clockmate_tables::Tablebase;

use super::output::Output;
use crate::{
    search::{Library, Syzygy},
    system::installed::{self, Folders},
};

#[derive(Clone, PartialEq)]
pub struct Sources {
    /// Stand in for an empty `table_path`.
    default_folders: Vec<PathBuf>,
    pub table_path: Vec<PathBuf>,
    pub syzygy_path: Vec<PathBuf>,
    pub cache_bytes: usize,
    pub uses_own_tables: bool,
    /// Limited strength does without any tables.
    pub is_limited: bool,
}

impl Sources {
    pub fn new(default_folders: Vec<PathBuf>) -> Sources {
        Sources {
            default_folders,
            table_path: Vec::new(),
            syzygy_path: Vec::new(),
            cache_bytes: Tablebase::DEFAULT_CACHE_BYTES,
            uses_own_tables: true,
            is_limited: false,
        }
    }

    pub fn open(&self, output: &Output) -> Library {
        if self.is_limited {
            return Tablebase::new().into();
        }
        let tables = if self.uses_own_tables { self.own_tables(output) } else { Tablebase::new() };
        let mut syzygy = Syzygy::new();
        for folder in &self.syzygy_path {
            match syzygy.add_folder(folder) {
                Ok(added) => {
                    for (path, error) in added.refused {
                        output.say(format!("left out the Syzygy file {}: {error}", path.display()));
                    }
                    output.say(format!(
                        "found {} Syzygy files in {}",
                        added.files,
                        folder.display()
                    ));
                }
                Err(error) => output
                    .say(format!("cannot read the Syzygy files in {}: {error}", folder.display())),
            }
        }
        Library::new(tables, syzygy)
    }

    fn own_tables(&self, output: &Output) -> Tablebase {
        let mut tables = installed::built_in();
        tables.set_cache_bytes(self.cache_bytes);
        let built_in = tables.tables().len();
        let named =
            if self.table_path.is_empty() { &self.default_folders } else { &self.table_path };
        for error in Folders::or_default(named.clone()).add_to(&mut tables) {
            output.say(format!("cannot read the tables in {error}"));
        }
        let found = tables.tables().len() - built_in;
        if found > 0 || !self.table_path.is_empty() {
            output.say(format!("found {found} tables beside the {built_in} built in"));
        }
        tables
    }
}
