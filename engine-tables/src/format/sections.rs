//! What the sections hold, and the entries that locate the blocks.

use shakmaty::{Bitboard, Color, Rank};

use super::{
    FRESH_ROWS, LADDER_ROWS, LEAST_BUDGET, Malformed, Parsed,
    bytes::{Input, put_text, put_varint},
    container::Tag,
    require,
};
use crate::{
    Damage, Material, Rule,
    index::{Half, Pawns, Side},
    material::Kind,
};

pub(super) const INFO: Tag = *b"INFO";
pub(super) const RECORDS: Tag = *b"recs";
/// By the side to move: the stored colour's wins, and its losses.
pub(super) const PARTS: [Tag; 2] = [*b"WINS", *b"LOSS"];
/// It is empty, and marks a file of promotions.
pub(super) const PROMOTIONS: Tag = *b"PROM";
pub(super) const KNOWN: [Tag; 5] = [INFO, RECORDS, PARTS[0], PARTS[1], PROMOTIONS];

const VALUE_BYTES: u64 = 1;
/// The numbers that this release writes, and the only ones it reads.
const PARAMETERS: [(&str, u64); 4] = [
    ("bytes in a value", VALUE_BYTES),
    ("as the least stored budget", LEAST_BUDGET as u64),
    ("rows in a fresh block", FRESH_ROWS as u64),
    ("rows in a ladder block", LADDER_ROWS as u64),
];

/// What a file is a table of.
#[derive(Clone, Copy)]
pub(crate) struct Info {
    pub material: Material,
    pub rule: Rule,
    /// The colour to move in the positions it holds.
    pub stored: Color,
    /// Whether its values are those of the best promotion that takes nothing, and not of the best move.
    pub is_promotions: bool,
}

impl Info {
    /// One for each colour that has a pawn. With equal men, one serves both.
    pub fn of_promotions(material: Material, rule: Rule) -> impl Iterator<Item = Info> {
        let colors = Color::ALL.into_iter().take(if material.is_symmetric() { 1 } else { 2 });
        let colors = colors.filter(move |&color| {
            material.force(color).count(Kind::Pawn) > 0 && !material.scope().facing
        });
        colors.map(move |stored| Info { material, rule, stored, is_promotions: true })
    }

    pub fn file_name(self) -> String {
        let mut name = self.rule.file_name(self.material);
        name.extend(self.is_promotions.then(|| self.stored.char()));
        name
    }

    /// What its blocks' checksums begin with.
    pub(super) fn seal(self) -> String {
        match self.is_promotions {
            true => format!("{}={}", self.material, self.stored.char()),
            false => self.material.to_string(),
        }
    }

    /// Those of the part in which the stored colour is `turn`.
    pub fn slices(self, turn: Side) -> Vec<Pawns> {
        let (mut slices, seventh) =
            (self.half(turn).slices(), turn.color().relative_rank(Rank::Seventh));
        slices.retain(|pawns| !self.is_promotions || pawns.of(turn).intersects(seventh));
        slices
    }

    /// The half in which the stored colour is `turn`.
    pub fn half(self, turn: Side) -> Half {
        Half::new(self.material, self.stored ^ (turn == Side::Loser))
    }

    /// Whether the file speaks for this side of this half, be it only that nobody mates.
    pub fn stores(self, half: Half, turn: Side) -> bool {
        self.half(turn) == half
    }

    pub(super) fn encode(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_text(&mut bytes, &self.material.to_string());
        bytes.push(self.stored.char() as u8);
        put_varint(&mut bytes, self.rule.plies().unwrap_or(0).into());
        for (_, number) in PARAMETERS {
            put_varint(&mut bytes, number);
        }
        bytes
    }

    pub(super) fn decode(bytes: &[u8], material: Material, rule: Rule) -> Result<Info, Damage> {
        let malformed = |_| Damage::Malformed("the INFO section");
        let mut input = Input(bytes);
        let name = input.text().map_err(malformed)?;
        if name != material.to_string() {
            return Err(Damage::Misnamed(
                name.chars().take(32).flat_map(char::escape_debug).collect(),
            ));
        }
        let stored = input.u8().and_then(|c| Color::from_char(c.into()).ok_or(Malformed));
        let stored = stored.map_err(malformed)?;
        let plies: u64 = input.varint().map_err(malformed)?;
        match Rule::ALL.iter().find(|rule| u64::from(rule.plies().unwrap_or(0)) == plies) {
            None => return Err(Damage::Newer(format!("{plies} plies in the rule"))),
            Some(&found) if found != rule => {
                return Err(Damage::Misnamed(found.file_name(material)));
            }
            Some(_) => {}
        }
        for (what, known) in PARAMETERS {
            let found: u64 = input.varint().map_err(malformed)?;
            if found != known {
                return Err(Damage::Newer(format!("{found} {what}")));
            }
        }
        Ok(Info { material, rule, stored, is_promotions: false })
    }
}

/// A `WINS` or `LOSS` section.
pub(super) struct Directory {
    /// Where the part's entries begin.
    pub entries_offset: u64,
    /// In ascending order.
    pub slices: Vec<Pawns>,
}

impl Directory {
    pub fn encode(&self) -> Vec<u8> {
        let sets = self.slices.iter().flat_map(|pawns| Side::BOTH.map(|side| pawns.of(side).0));
        let numbers = std::iter::once(self.entries_offset).chain(sets);
        numbers.flat_map(u64::to_le_bytes).collect()
    }

    pub fn decode(bytes: &[u8], half: Half) -> Parsed<Directory> {
        let mut input = Input(bytes);
        let entries_offset = input.u64()?;
        let mut slices = Vec::new();
        while !input.is_empty() {
            let pawns = Pawns::new(Bitboard(input.u64()?), Bitboard(input.u64()?));
            require(half.has_slice(pawns) && slices.last() < Some(&pawns))?;
            slices.push(pawns);
        }
        Ok(Directory { entries_offset, slices })
    }
}

/// Where a block is. One with no mate in it has no bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub offset: u64,
    pub length: u32,
    pub checksum: u32,
}

impl Entry {
    pub const BYTES: usize = 16;

    /// It covers which block this is, so a sound block in the wrong place fails too.
    pub fn checksum(name: &str, turn: Side, number: usize, offset: u64, block: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(name.as_bytes());
        hasher.update(&PARTS[turn]);
        hasher.update(&(number as u64).to_le_bytes());
        hasher.update(&offset.to_le_bytes());
        hasher.update(block);
        hasher.finalize()
    }

    pub fn encode(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.offset.to_le_bytes());
        bytes.extend(self.length.to_le_bytes());
        bytes.extend(self.checksum.to_le_bytes());
    }

    pub fn decode(bytes: &[u8]) -> Parsed<Entry> {
        let mut input = Input(bytes);
        Ok(Entry { offset: input.u64()?, length: input.u32()?, checksum: input.u32()? })
    }
}

/// How a part's entries are numbered: slice by slice, the fresh blocks and then the ladders.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    fresh_blocks: usize,
    pub per_slice: usize,
}

impl Numbering {
    pub fn new(rows: usize) -> Numbering {
        let fresh_blocks = rows.div_ceil(FRESH_ROWS);
        Numbering { fresh_blocks, per_slice: fresh_blocks + rows.div_ceil(LADDER_ROWS) }
    }

    pub fn fresh(self, slice: usize, row: usize) -> usize {
        slice * self.per_slice + row / FRESH_ROWS
    }

    pub fn ladders(self, slice: usize, row: usize) -> usize {
        slice * self.per_slice + self.fresh_blocks + row / LADDER_ROWS
    }
}
