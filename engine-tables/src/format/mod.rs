//! Table files. `docs/format.md` is the specification.

mod bytes;
mod container;
mod frames;
mod fresh;
#[cfg(test)]
mod fuzz;
mod ladder_block;
mod ladders;
mod move_to_front;
mod nibbles;
mod reader;
mod records;
mod rows;
mod sections;
mod source;
mod writer;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

pub(crate) use self::{
    fresh::FreshBlock,
    ladder_block::LadderBlock,
    reader::{Part, TableFile},
    sections::Info,
    source::Source,
    writer::{PackedRows, TableWriter},
};
use crate::{Material, Rule};

/// The rows in a block of values at clock 0: few, so that it unpacks quickly.
const FRESH_ROWS: usize = 256;
/// The rows in a block of ladders.
const LADDER_ROWS: usize = 1024;

/// Ladders are stored from this budget up. Below it a search of two plies gives the value, and
/// leaving those steps out saves a fifth of the space.
pub(crate) const LEAST_BUDGET: u8 = 3;

pub(crate) fn table_path(folder: &Path, material: Material, rule: Rule) -> PathBuf {
    folder.join(rule.file_name(material))
}

/// The CRC-32 of the next so many bytes.
pub(crate) fn checksum_of(mut input: impl Read, bytes: u64) -> io::Result<u32> {
    const AT_ONCE: usize = 1 << 16;
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; AT_ONCE]);
    for done in (0..bytes).step_by(AT_ONCE) {
        let piece = &mut buffer[..(bytes - done).min(AT_ONCE as u64) as usize];
        input.read_exact(piece)?;
        hasher.update(piece);
    }
    Ok(hasher.finalize())
}

/// Bytes that do not parse. The caller knows what they were meant to be.
#[derive(Debug)]
pub(crate) struct Malformed;

type Parsed<T> = Result<T, Malformed>;

fn require(condition: bool) -> Parsed<()> {
    if condition { Ok(()) } else { Err(Malformed) }
}
