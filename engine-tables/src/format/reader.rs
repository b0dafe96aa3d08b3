//! Opens a table file, and unpacks its blocks after checking them.

use std::{
    borrow::Cow,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use shakmaty::Color;

use super::{
    FRESH_ROWS, FreshBlock, LADDER_ROWS, LadderBlock, Parsed,
    bytes::span,
    container, frames, fresh,
    sections::{self, Directory, Entry, Info, Numbering},
    source::{Bytes, Source},
    table_path,
};
use crate::{
    Damage, Error, Material, Records, Result, Rule,
    index::{Layout, Pawns, Side},
    steps::Step,
};

pub(crate) struct TableFile {
    bytes: Bytes,
    path: PathBuf,
    name: String,
    level: Level,
    pub info: Info,
    pub records: Records,
    /// By the side to move. A bare king's wins have none.
    parts: [Option<Part>; 2],
}

/// One side to move of one half.
pub(crate) struct Part {
    pub turn: Side,
    pub layout: Layout,
    directory: Directory,
    /// Three pawns have tens of thousands of slices, too many for a binary search on each probe.
    slice_numbers: FxHashMap<Pawns, usize>,
    numbering: Numbering,
}

impl Part {
    /// The slice's number, given its folded pawns.
    pub fn find(&self, pawns: Pawns) -> Option<usize> {
        self.slice_numbers.get(&pawns).copied()
    }

    pub fn fresh_number(&self, slice: usize, row: usize) -> usize {
        self.numbering.fresh(slice, row)
    }

    pub fn ladders_number(&self, slice: usize, row: usize) -> usize {
        self.numbering.ladders(slice, row)
    }

    /// The rows that share a block of `size` rows with `row`.
    fn block_rows(&self, row: usize, size: usize) -> Range<usize> {
        let first = row / size * size;
        first..self.layout.rows().min(first + size)
    }
}

impl TableFile {
    pub fn open(
        source: &Source,
        material: Material,
        rule: Rule,
        level: Level,
    ) -> Result<TableFile> {
        TableFile::open_either(source, material, rule, None, level)
    }

    pub fn open_promotions(source: &Source, info: Info, level: Level) -> Result<TableFile> {
        TableFile::open_either(source, info.material, info.rule, Some(info.stored), level)
    }

    fn open_either(
        source: &Source,
        material: Material,
        rule: Rule,
        promoter: Option<Color>,
        level: Level,
    ) -> Result<TableFile> {
        let path = source
            .path()
            .map_or_else(|| table_path(Path::new("(built in)"), material, rule), Path::to_owned);
        let bytes = Bytes::open(source).map_err(Error::io(&path))?;
        match read_sections(bytes.all(), material, rule, promoter) {
            Err(damage) => Err(Error::Damaged { path, damage }),
            Ok((info, records, parts)) => {
                Ok(TableFile { bytes, path, name: info.seal(), level, info, records, parts })
            }
        }
    }

    pub fn len(&self) -> u64 {
        self.bytes.all().len() as u64
    }

    pub fn part(&self, turn: Side) -> Option<&Part> {
        self.parts[turn].as_ref()
    }

    pub fn check_every_block(&self) -> Result<()> {
        self.check_blocks_while(|| Ok(()))
    }

    /// Until `may_go_on` fails.
    pub fn check_blocks_while(&self, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
        for part in self.parts.iter().flatten() {
            for number in 0..part.directory.slices.len() * part.numbering.per_slice {
                if number.is_multiple_of(1_024) {
                    may_go_on()?;
                }
                self.block(part, number)?;
            }
        }
        Ok(())
    }

    /// The block of values at clock 0 that holds `row`; `None` if there is no mate in it.
    pub fn fresh(&self, part: &Part, slice: usize, row: usize) -> Result<Option<Arc<FreshBlock>>> {
        let block = self.block(part, part.fresh_number(slice, row))?;
        if block.is_empty() {
            return Ok(None);
        }
        let (pawns, rows) = (part.directory.slices[slice], part.block_rows(row, FRESH_ROWS));
        let decoded = frames::unpack(&block).and_then(|content| {
            dispatch!(self.level, simd => {
                let legal = part.layout.legal_lanes(pawns, rows, part.turn);
                fresh::decode(simd, &content, &legal, part.turn)
            })
        });
        self.or_malformed(decoded).map(Arc::new).map(Some)
    }

    /// The block of ladders that holds `row`. It builds on the same rows' values at clock 0, so
    /// `fresh` is asked for the block that holds a row.
    pub fn ladders(
        &self,
        part: &Part,
        slice: usize,
        row: usize,
        fresh: impl FnMut(usize) -> Result<Option<Arc<FreshBlock>>>,
    ) -> Result<LadderBlock> {
        let block = self.block(part, part.ladders_number(slice, row))?;
        let fresh = part.block_rows(row, LADDER_ROWS).step_by(FRESH_ROWS).map(fresh);
        let fresh = fresh.collect::<Result<_>>()?;
        self.or_malformed(frames::unpack(&block).and_then(
            |content| dispatch!(self.level, simd => LadderBlock::decode(simd, &content, fresh)),
        ))
    }

    /// The ladder of a cell that holds a mate, from the top down to the least stored budget.
    pub fn steps<'a>(&self, block: &'a LadderBlock, row: usize, lane: usize) -> Result<&'a [Step]> {
        self.or_malformed(block.steps(row % LADDER_ROWS, lane))
    }

    fn block(&self, part: &Part, number: usize) -> Result<Cow<'_, [u8]>> {
        let read =
            |at, length| self.bytes.read(at, length).map_err(|cause| Error::io(&self.path)(cause));
        let entry = read(
            part.directory.entries_offset + (number * Entry::BYTES) as u64,
            Entry::BYTES as u64,
        )?;
        let entry = self.or_malformed(Entry::decode(&entry.unwrap_or_default()))?;
        read(entry.offset, entry.length.into())?
            .filter(|block| {
                entry.checksum
                    == Entry::checksum(&self.name, part.turn, number, entry.offset, block)
            })
            .ok_or_else(|| self.damaged(Damage::Checksum("a block")))
    }

    fn or_malformed<T>(&self, parsed: Parsed<T>) -> Result<T> {
        parsed.map_err(|_| self.malformed("a block"))
    }

    pub fn malformed(&self, piece: &'static str) -> Error {
        self.damaged(Damage::Malformed(piece))
    }

    fn damaged(&self, damage: Damage) -> Error {
        Error::Damaged { path: self.path.clone(), damage }
    }
}

type Contents = (Info, Records, [Option<Part>; 2]);

fn read_sections(
    file: &[u8],
    material: Material,
    rule: Rule,
    promoter: Option<Color>,
) -> std::result::Result<Contents, Damage> {
    let sections = container::sections(file, &sections::KNOWN)?;
    let find = |tag| {
        let section = sections.iter().find(|section| section.tag == tag);
        section.map(|section| section.content).ok_or(Damage::Malformed("the list of sections"))
    };
    let mut info = Info::decode(find(sections::INFO)?, material, rule)?;
    info.is_promotions = find(sections::PROMOTIONS).is_ok();
    if info.is_promotions.then_some(info.stored) != promoter {
        return Err(Damage::Misnamed(info.file_name()));
    }
    let records = super::records::decode(find(sections::RECORDS)?)
        .map_err(|_| Damage::Malformed("the section of records"))?;

    let mut parts = [None, None];
    for turn in Side::BOTH.into_iter().filter(|&turn| !info.half(turn).is_hopeless()) {
        let malformed = |_| Damage::Malformed("a list of slices");
        let directory =
            Directory::decode(find(sections::PARTS[turn])?, info.half(turn)).map_err(malformed)?;
        let layout = Layout::new(info.half(turn));
        let numbering = Numbering::new(layout.rows());
        let entries = directory.slices.len().saturating_mul(numbering.per_slice * Entry::BYTES);
        span(file, directory.entries_offset, entries as u64).map_err(malformed)?;
        let slice_numbers = directory.slices.iter().copied().zip(0..).collect();
        parts[turn] = Some(Part { turn, layout, directory, slice_numbers, numbering });
    }
    Ok((info, records, parts))
}
