//! The built-in tables, and the folders in which the others are looked for.

use std::{env, path::PathBuf};

pub use clockmate_built_in::add_to as add_built_in;
use clockmate_tables::{Error, Tablebase};
use directories::ProjectDirs;

const FOLDERS_VARIABLE: &str = "CLOCKMATE_TABLES";

pub fn built_in() -> Tablebase {
    let mut tables = Tablebase::new();
    add_built_in(&mut tables);
    tables
}

pub fn data_folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "clockmate")?.data_local_dir().to_owned())
}

/// Where tables are read from, and written to.
#[derive(Clone, Debug)]
pub struct Folders {
    paths: Vec<PathBuf>,
    /// Whether the user named them, and so should hear if one is not there.
    named: bool,
}

impl Folders {
    /// Those given; else those in the environment; else the usual places.
    pub fn or_default(mut paths: Vec<PathBuf>) -> Folders {
        if paths.is_empty() {
            paths.extend(env::var_os(FOLDERS_VARIABLE).iter().flat_map(env::split_paths));
            paths.retain(|path| !path.as_os_str().is_empty());
        }
        let named = !paths.is_empty();
        if !named {
            let beside = env::current_exe().ok().map(|exe| exe.with_file_name("tables"));
            let data = data_folder().map(|folder| folder.join("tables"));
            paths.extend(beside.filter(|folder| folder.is_dir()).into_iter().chain(data));
        }
        Folders { paths, named }
    }

    /// The folder that builds write to.
    pub fn first(&self) -> Option<&PathBuf> {
        self.paths.first()
    }

    /// Adds every folder that can be read, and returns why the others cannot.
    pub fn add_to(&self, tables: &mut Tablebase) -> Vec<Error> {
        let expected = self.paths.iter().filter(|path| self.named || path.exists());
        expected.filter_map(|path| tables.add_folder(path).err()).collect()
    }
}
