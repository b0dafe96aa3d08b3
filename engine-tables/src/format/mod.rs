//! Table files. `docs/format.md` is the specification.

mod bytes;
mod container;
mod frames;
mod fresh;
#[cfg(test)]
mod fuzz;
mod ladder_block;
mod ladders;
mod nibbles;
mod reader;
mod sections;
mod writer;

use std::path::{Path, PathBuf};

pub(crate) use self::{
    fresh::FreshBlock,
    ladder_block::LadderBlock,
    reader::{Part, Source, TableFile},
    writer::{PackedRows, TableWriter},
};
use crate::Material;

/// A table's file is its material's name with this extension.
pub const FILE_EXTENSION: &str = "dtm50";

/// The rows in a block of values at clock 0: few, so that it unpacks quickly.
pub(crate) const FRESH_ROWS: usize = 256;
/// The rows in a block of ladders.
pub(crate) const LADDER_ROWS: usize = 1024;

/// Ladders are stored from this budget up. Below it a search of two plies gives the value, and
/// leaving those steps out saves a fifth of the space.
pub(crate) const LEAST_BUDGET: u8 = 3;

pub(crate) fn table_path(folder: &Path, material: Material) -> PathBuf {
    folder.join(format!("{material}.{FILE_EXTENSION}"))
}

/// Bytes that do not parse. The caller knows what they were meant to be.
#[derive(Debug)]
pub(crate) struct Malformed;

type Parsed<T> = Result<T, Malformed>;

fn require(condition: bool) -> Parsed<()> {
    if condition { Ok(()) } else { Err(Malformed) }
}
