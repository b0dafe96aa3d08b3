//! PGN, read as people have it and written as the standard wants it.
//!
//! The `pgn-reader` crate drops words that it cannot read and `;` comments without a sign, and
//! knows no line numbers. A review must name each fault's place and lose nothing.

mod fault;
mod game;
mod notation;
mod reader;
mod replay;
mod results;
mod signs;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

pub use self::{
    fault::Fault,
    game::{Note, PgnGame, Step, Variation, in_a_row, move_number, san},
    notation::typed_move,
    reader::{Found, Passage, Reader},
};
