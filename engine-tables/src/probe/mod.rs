//! Answers for positions, from whatever tables are installed.

mod cache;
mod catalogue;
mod line;
mod moves;
mod promotions;
mod stored;

use std::path::{Path, PathBuf};

use self::{cache::BlockCache, catalogue::Catalogue};
pub(crate) use self::{catalogue::OpenTable, moves::Window, stored::Stored};
pub use self::{catalogue::TableInfo, line::Line, moves::RankedMove};
use crate::{
    Clock, Error, Ladder, Material, Records, Result, Rule, TablePosition, Value, format::Source,
    ladder::last_clock_where,
};

/// A set of tables of one [`Rule`], each opened on first use. Share one between threads.
///
/// Of two tables of the same material, the one added first is used. A partial table serves where
/// it applies and the whole one is absent.
pub struct Tablebase {
    catalogue: Catalogue,
    cache: BlockCache,
}

impl Default for Tablebase {
    fn default() -> Tablebase {
        Tablebase::new()
    }
}

impl Tablebase {
    /// The bound on unpacked blocks, unless [`Tablebase::set_cache_bytes`] sets another.
    pub const DEFAULT_CACHE_BYTES: usize = 64 << 20;

    /// Starts with no tables, and takes those of the fifty-move rule.
    pub fn new() -> Tablebase {
        Tablebase::with_rule(Rule::Fifty)
    }

    /// Starts with no tables, and takes those of this rule.
    pub fn with_rule(rule: Rule) -> Tablebase {
        Tablebase {
            catalogue: Catalogue::new(rule),
            cache: BlockCache::new(Tablebase::DEFAULT_CACHE_BYTES),
        }
    }

    /// The rule that its answers follow.
    pub fn rule(&self) -> Rule {
        self.catalogue.rule
    }

    /// Bounds the memory that unpacked blocks take, and forgets those unpacked so far.
    pub fn set_cache_bytes(&mut self, bytes: usize) {
        self.cache = BlockCache::new(bytes);
    }

    /// Adds every file in a folder that is named as a table of its rule, and returns how many there are.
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

    /// The folders that have been added, in that order.
    pub fn folders(&self) -> &[PathBuf] {
        &self.catalogue.folders
    }

    /// The most men in any installed table; 2 if there is none.
    pub fn max_men(&self) -> usize {
        self.catalogue.max_men()
    }

    /// Opens a table if it is not yet open, and returns its file's length, with those of its promotions.
    pub fn file_bytes(&self, material: Material) -> Result<u64> {
        Ok(self.files(material)?.iter().map(|table| table.file.len()).sum())
    }

    /// Reads a whole table and checks it against its checksums.
    pub fn check_checksums(&self, material: Material) -> Result<()> {
        self.files(material)?.iter().try_for_each(|table| table.file.check_every_block())
    }

    /// A table's longest mates and other records.
    pub fn records(&self, material: Material) -> Result<&Records> {
        Ok(&self.catalogue.open(material)?.file.records)
    }

    /// A position's value at its own clock. Repetitions are not considered.
    pub fn probe(&self, position: &impl TablePosition) -> Result<Value> {
        self.probe_at(position, position.clock())
    }

    /// A position's value if its clock were this one.
    pub fn probe_at(&self, position: &impl TablePosition, clock: Clock) -> Result<Value> {
        self.require_table(position)?;
        self.value(position, self.rule().budget(clock), Window::FULL)
    }

    /// Like [`Tablebase::probe`], but declines with `None` unless the value is among the small,
    /// quick blocks. A table stores one side to move, so a search that is declined meets the
    /// stored side one ply on. A position with a capture en passant is declined too.
    pub fn probe_quickly(&self, position: &impl TablePosition) -> Result<Option<Value>> {
        check_limits(position)?;
        let budget = self.rule().budget(position.clock());
        Ok(self.stored(position)?.and_then(|stored| stored.value_if_settled(budget)))
    }

    /// A position's value at every clock.
    pub fn ladder(&self, position: &impl TablePosition) -> Result<Ladder> {
        Ladder::try_from_fn(self.rule(), |clock| self.probe_at(position, clock))
    }

    /// The last clock at which a side still mates; `None` for a draw at clock 0, or with no rule.
    pub fn last_decisive_clock(&self, position: &impl TablePosition) -> Result<Option<Clock>> {
        let is_decisive = |clock| Ok(self.probe_at(position, clock)? != Value::Draw);
        match (self.rule().limit(), is_decisive(Clock::ZERO)?) {
            (Some(limit), true) => last_clock_where(0, limit.plies(), is_decisive).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether a table that holds this position is installed. It opens no file.
    pub fn holds(&self, position: &impl TablePosition) -> bool {
        let material = Material::with_commoners(position.placement(), position.commoner_squares());
        !position.can_ever_castle()
            && material.is_some_and(|material| {
                self.catalogue.has_one_holding(material, position.placement())
            })
    }

    /// Makes a missing table an error even where the rules alone would answer.
    fn require_table(&self, position: &impl TablePosition) -> Result<()> {
        check_limits(position)?;
        match Material::with_commoners(position.placement(), position.commoner_squares()) {
            Some(material) if material.men() > 2 => {
                self.catalogue.holding(material, position.placement()).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn has(&self, material: Material) -> bool {
        self.catalogue.has(material)
    }

    pub(crate) fn holding(
        &self,
        material: Material,
        position: &impl TablePosition,
    ) -> Result<OpenTable<'_>> {
        self.catalogue.holding(material, position.placement())
    }

    pub(crate) fn files(&self, material: Material) -> Result<Vec<OpenTable<'_>>> {
        self.catalogue.files(material)
    }

    pub(crate) fn open(&self, material: Material) -> Result<OpenTable<'_>> {
        self.catalogue.open(material)
    }
}

fn check_limits(position: &impl TablePosition) -> Result<()> {
    match position.placement().occupied().count() {
        men if men > Material::MAX_MEN => Err(Error::TooManyMen(men)),
        _ if position.can_ever_castle() => Err(Error::CastlingRights),
        _ => Ok(()),
    }
}
