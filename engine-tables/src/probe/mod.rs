//! Answers for positions, from whatever tables are installed.

mod cache;
mod catalogue;
mod line;
mod moves;
mod stored;

use std::path::{Path, PathBuf};

use shakmaty::{Chess, Color, Position};

use self::{cache::BlockCache, catalogue::Catalogue};
pub use self::{line::Line, moves::RankedMove};
pub(crate) use self::{moves::Window, stored::Stored};
use crate::{Clock, Error, Ladder, Material, Records, Result, Value, format::Source};

/// A set of tables, each opened on first use. Share one between threads.
///
/// Of two tables of the same material, the one added first is used.
pub struct Tablebase {
    catalogue: Catalogue,
    cache: BlockCache,
}

/// An installed table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// What it is a table of.
    pub material: Material,
    /// Its file, or `None` if it is part of the program.
    pub path: Option<PathBuf>,
}

impl Default for Tablebase {
    fn default() -> Tablebase {
        Tablebase::new()
    }
}

impl Tablebase {
    /// The bound on unpacked blocks, unless [`Tablebase::set_cache_bytes`] sets another.
    pub const DEFAULT_CACHE_BYTES: usize = 64 << 20;

    /// Starts with no tables.
    pub fn new() -> Tablebase {
        Tablebase {
            catalogue: Catalogue::default(),
            cache: BlockCache::new(Tablebase::DEFAULT_CACHE_BYTES),
        }
    }

    /// Bounds the memory that unpacked blocks take, and forgets those unpacked so far.
    pub fn set_cache_bytes(&mut self, bytes: usize) {
        self.cache = BlockCache::new(bytes);
    }

    /// Adds every file in a folder that is named as a table, and returns how many there are.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<usize> {
        self.catalogue.add_folder(folder.as_ref())
    }

    /// Adds a table whose file is part of the program, as from `include_bytes!`.
    pub fn add_built_in(&mut self, material: Material, file: &'static [u8]) {
        self.catalogue.add(material, Source::BuiltIn(file));
    }

    /// The installed tables, in order.
    pub fn tables(&self) -> Vec<TableInfo> {
        self.catalogue.list()
    }

    /// The most men in any installed table; 2 if there is none.
    pub fn max_men(&self) -> usize {
        self.catalogue.max_men()
    }

    /// Opens a table if it is not yet open, and returns its file's length.
    pub fn file_bytes(&self, material: Material) -> Result<u64> {
        Ok(self.catalogue.open(material)?.file.len())
    }

    /// Reads a whole table and checks it against its checksums.
    pub fn check_checksums(&self, material: Material) -> Result<()> {
        self.catalogue.open(material)?.file.check_every_block()
    }

    /// A table's longest mates and other records.
    pub fn records(&self, material: Material) -> Result<&Records> {
        Ok(&self.catalogue.open(material)?.file.records)
    }

    /// A position's value at its own clock. Repetitions are not considered.
    pub fn probe(&self, position: &Chess) -> Result<Value> {
        self.probe_at(position, Clock::of(position))
    }

    /// A position's value if its clock were this one.
    pub fn probe_at(&self, position: &Chess, clock: Clock) -> Result<Value> {
        self.require_table(position)?;
        self.value(position, clock.budget(), Window::FULL)
    }

    /// Like [`Tablebase::probe`], but declines with `None` unless the value is among the small,
    /// quick blocks. A table stores one side to move, so a search that is declined meets the
    /// stored side one ply on.
    pub fn probe_quickly(&self, position: &Chess) -> Result<Option<Value>> {
        check_scope(position)?;
        let budget = Clock::of(position).budget();
        Ok(self.stored(position)?.and_then(|stored| stored.value_if_settled(budget)))
    }

    /// A position's value at every clock.
    pub fn ladder(&self, position: &Chess) -> Result<Ladder> {
        Ladder::try_from_fn(|clock| self.probe_at(position, clock))
    }

    /// The colour to move in the positions that a table stores.
    pub(crate) fn stored_turn(&self, material: Material) -> Result<Color> {
        Ok(self.catalogue.open(material)?.file.info.stored)
    }

    /// Makes a missing table an error even where the rules alone would answer.
    fn require_table(&self, position: &Chess) -> Result<()> {
        check_scope(position)?;
        match Material::of(position.board()) {
            Some(material) if material.men() > 2 => self.catalogue.open(material).map(drop),
            _ => Ok(()),
        }
    }
}

fn check_scope(position: &Chess) -> Result<()> {
    match position.board().occupied().count() {
        men if men > Material::MAX_MEN => Err(Error::TooManyMen(men)),
        _ if position.castles().any() => Err(Error::CastlingRights),
        _ => Ok(()),
    }
}
