//! Which tables there are, and opening each on first use.

use std::{fs, path::Path};

use fearless_simd::Level;
use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;

use crate::{
    Error, FILE_EXTENSION, Material, Result, TableInfo,
    format::{Source, TableFile},
};

#[derive(Default)]
pub(super) struct Catalogue {
    entries: FxHashMap<Material, Entry>,
    max_men: usize,
}

struct Entry {
    number: u32,
    source: Source,
    file: OnceCell<TableFile>,
}

#[derive(Clone, Copy)]
pub(super) struct OpenTable<'a> {
    /// Tells its blocks from other tables' in the cache.
    pub number: u32,
    pub file: &'a TableFile,
}

impl Catalogue {
    pub fn add(&mut self, material: Material, source: Source) {
        let number = self.entries.len() as u32;
        self.max_men = self.max_men.max(material.men());
        self.entries.entry(material).or_insert(Entry { number, source, file: OnceCell::new() });
    }

    pub fn add_folder(&mut self, folder: &Path) -> Result<usize> {
        let mut found = 0;
        for entry in fs::read_dir(folder).map_err(Error::io(folder))? {
            let path = entry.map_err(Error::io(folder))?.path();
            // Copies through other file systems may change a name's case.
            let is_table = path.extension().is_some_and(|e| e.eq_ignore_ascii_case(FILE_EXTENSION));
            let material = path.file_stem().and_then(|name| name.to_str()?.parse().ok());
            if let Some(material) = material.filter(|_| is_table) {
                self.add(material, Source::File(path));
                found += 1;
            }
        }
        Ok(found)
    }

    pub fn list(&self) -> Vec<TableInfo> {
        let describe = |(&material, entry): (&Material, &Entry)| TableInfo {
            material,
            path: match &entry.source {
                Source::File(path) => Some(path.clone()),
                Source::BuiltIn(_) => None,
            },
        };
        let mut tables: Vec<TableInfo> = self.entries.iter().map(describe).collect();
        tables.sort_by_key(|table| table.material);
        tables
    }

    pub fn max_men(&self) -> usize {
        self.max_men.max(2)
    }

    #[inline]
    pub fn open(&self, material: Material) -> Result<OpenTable<'_>> {
        let entry = self.entries.get(&material).ok_or(Error::Missing(material))?;
        let open = || TableFile::open(&entry.source, material, Level::new());
        Ok(OpenTable { number: entry.number, file: entry.file.get_or_try_init(open)? })
    }
}
