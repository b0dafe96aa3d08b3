//! The built-in tables, and the folders in which the others are looked for.

use std::{env, path::PathBuf};

use clockmate_tables::{Error, Rule, Tablebase};
use directories::ProjectDirs;

static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

const FOLDERS_VARIABLE: &str = "CLOCKMATE_TABLES";

/// They are all of the fifty-move rule.
pub fn add_built_in(tables: &mut Tablebase) {
    for (name, file) in if tables.rule() == Rule::Fifty { BUILT_IN } else { &[] } {
        if let Ok(material) = name.parse() {
            tables.add_built_in(material, file);
        }
    }
}

pub fn built_in() -> Tablebase {
    let mut tables = Tablebase::new();
    add_built_in(&mut tables);
    tables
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
            let data = ProjectDirs::from("", "", "clockmate")
                .map(|dirs| dirs.data_local_dir().join("tables"));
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

#[cfg(test)]
mod tests {
    use clockmate_tables::Material;

    #[test]
    fn every_table_to_four_men_is_built_in() {
        let materials: Vec<_> =
            super::built_in().tables().iter().map(|table| table.material).collect();
        assert_eq!(materials, Material::up_to(4));
    }
}
