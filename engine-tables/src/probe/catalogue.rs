//! Which tables there are, and opening each on first use.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fearless_simd::Level;
use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;
use shakmaty::{Board, Color};

use crate::{
    Error, Material, Result, Rule,
    format::{Info, Source, TableFile},
    material::Scope,
};

/// An installed table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// What it is a table of.
    pub material: Material,
    /// Its file, or `None` if it is part of the program.
    pub path: Option<PathBuf>,
    /// The files of its best promotions, with which it needs no table that a promotion leads to.
    pub promotions: Vec<PathBuf>,
}

pub(super) struct Catalogue {
    pub rule: Rule,
    pub folders: Vec<PathBuf>,
    entries: FxHashMap<Material, Listed>,
    /// By the table, and the colour that promotes.
    promotions: FxHashMap<(Material, Color), Listed>,
    max_men: usize,
}

struct Listed {
    number: u32,
    source: Source,
    file: OnceCell<TableFile>,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenTable<'a> {
    /// Tells its blocks from other tables' in the cache.
    pub number: u32,
    pub file: &'a TableFile,
}

impl Catalogue {
    pub fn new(rule: Rule) -> Catalogue {
        Catalogue {
            rule,
            folders: Vec::new(),
            entries: FxHashMap::default(),
            promotions: FxHashMap::default(),
            max_men: 2,
        }
    }

    pub fn add(&mut self, material: Material, source: Source) {
        let listed = self.listed(source);
        self.max_men = self.max_men.max(material.men());
        self.entries.entry(material).or_insert(listed);
    }

    fn listed(&self, source: Source) -> Listed {
        let number = (self.entries.len() + self.promotions.len()) as u32;
        Listed { number, source, file: OnceCell::new() }
    }

    pub fn add_folder(&mut self, folder: &Path) -> Result<usize> {
        let mut found = 0;
        for entry in fs::read_dir(folder).map_err(Error::io(folder))? {
            let path = entry.map_err(Error::io(folder))?.path();
            let Some(material) = path.file_stem().and_then(|name| name.to_str()?.parse().ok())
            else {
                continue;
            };
            // Copies through other file systems may change a name's case.
            let is_like = |name: String| {
                path.extension()
                    .zip(Path::new(&name).extension())
                    .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
            };
            if is_like(self.rule.file_name(material)) {
                self.add(material, Source::Mapped(path));
                found += 1;
            } else if let Some(info) =
                Info::of_promotions(material, self.rule).find(|info| is_like(info.file_name()))
            {
                let listed = self.listed(Source::Mapped(path));
                self.promotions.entry((material, info.stored)).or_insert(listed);
            }
        }
        self.folders.push(folder.to_owned());
        Ok(found)
    }

    pub fn list(&self) -> Vec<TableInfo> {
        let describe = |(&material, entry): (&Material, &Listed)| TableInfo {
            material,
            path: entry.source.path().map(Path::to_owned),
            promotions: Color::ALL
                .into_iter()
                .filter_map(|color| self.promotions.get(&(material, color))?.source.path())
                .map(Path::to_owned)
                .collect(),
        };
        let mut tables: Vec<TableInfo> = self.entries.iter().map(describe).collect();
        tables.sort_by_key(|table| table.material);
        tables
    }

    pub fn max_men(&self) -> usize {
        self.max_men
    }

    pub fn open(&self, material: Material) -> Result<OpenTable<'_>> {
        self.open_entry(self.entries.get_key_value(&material).ok_or(Error::Missing(material))?)
    }

    pub fn promotions(&self, material: Material, stored: Color) -> Result<Option<OpenTable<'_>>> {
        let Some(entry) = self.promotions.get(&(material, stored)) else {
            return Ok(None);
        };
        let info = Info { material, rule: self.rule, stored, is_promotions: true };
        let open = || TableFile::open_promotions(&entry.source, info, Level::new());
        Ok(Some(OpenTable { number: entry.number, file: entry.file.get_or_try_init(open)? }))
    }

    /// A table's own file, and those of its promotions.
    pub fn files(&self, material: Material) -> Result<Vec<OpenTable<'_>>> {
        let promotions =
            Color::ALL.into_iter().filter_map(|color| self.promotions(material, color).transpose());
        [self.open(material)].into_iter().chain(promotions).collect()
    }

    /// The widest table that holds a position of this whole material.
    #[inline]
    pub fn holding(&self, material: Material, board: &Board) -> Result<OpenTable<'_>> {
        self.open_entry(self.find(material, board).ok_or(Error::Missing(material))?)
    }

    pub fn has(&self, material: Material) -> bool {
        self.entries.contains_key(&material)
    }

    pub fn has_one_holding(&self, material: Material, board: &Board) -> bool {
        self.find(material, board).is_some()
    }

    #[inline]
    fn find(&self, material: Material, board: &Board) -> Option<(&Material, &Listed)> {
        let within = |scope| self.entries.get_key_value(&material.within(scope));
        within(Scope::WHOLE).or_else(|| Scope::of(board).and_wider().skip(1).find_map(within))
    }

    #[inline]
    fn open_entry<'a>(&self, (&material, entry): (&Material, &'a Listed)) -> Result<OpenTable<'a>> {
        let open = || TableFile::open(&entry.source, material, self.rule, Level::new());
        Ok(OpenTable { number: entry.number, file: entry.file.get_or_try_init(open)? })
    }
}
