//! The vector solver: DTM50 for one slice, 64 positions an operation.
//!
//! With a *budget* of `b` plies left before the draw,
//!
//! - `win[b]`, the winner to move, is 1 + the least `loss[b - 1]` over all moves;
//! - `loss[b]`, the loser to move, is the greatest `win[b - 1]` over all moves.
//!
//! A capture or pawn move leaves the slice and reads a finished one at clock 0: a constant.
//! Values only fall as the budget grows, so one array a side is enough, and each fall is one
//! step of that position's ladder. Without a rule the budget grows until nothing falls.

mod attack;
mod children;
mod defence;
mod derive;
mod exits;
mod falls;
mod journal;
mod layer;
mod offers;
mod open_promotion;
mod outcomes;
mod pawn_moves;
mod planes;
mod solver;
mod sweep;
mod tiles;
mod winner_moves;

use std::ops::Range;

use fearless_simd::Level;

pub(crate) use self::{
    attack::clear_wins,
    children::{Finished, Known},
    derive::derive,
    exits::Exits,
    journal::{Link, Log},
    outcomes::{Open, Outcomes},
    solver::{Logbook, Solution, Solver},
};
use crate::index::{Layout, Pawns, SHEET_ALIGNMENT};

/// A slice to work on, and the instructions to do it with.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub level: Level,
    pub layout: &'a Layout,
    pub pawns: Pawns,
}

const LEAST_CHUNK_ROWS: usize = 4096;

/// A chunk is one thread's task. It holds whole sheets, so the loser's moves stay inside it.
#[inline(always)]
pub(crate) fn chunk_rows(layout: &Layout) -> usize {
    match layout.tile_stride {
        rows if LEAST_CHUNK_ROWS.is_multiple_of(rows) => LEAST_CHUNK_ROWS,
        rows if rows.is_multiple_of(SHEET_ALIGNMENT) => rows,
        // A tile that two chunks share is worked on twice, so there should be few.
        _ => 2 * LEAST_CHUNK_ROWS,
    }
}

impl Frame<'_> {
    #[inline(always)]
    pub fn chunk_rows(&self) -> usize {
        chunk_rows(self.layout)
    }

    /// Those that have a row in it.
    #[inline(always)]
    fn chunk_tiles(&self, chunk: usize) -> Range<usize> {
        let (rows, stride) = (self.chunk_rows(), self.layout.tile_stride);
        chunk * rows / stride..self.layout.rows().min((chunk + 1) * rows).div_ceil(stride)
    }

    fn chunks(&self) -> usize {
        self.layout.rows().div_ceil(self.chunk_rows())
    }

    #[inline(always)]
    fn chunk_sheets(&self, chunk: usize) -> Range<usize> {
        let sheets = self.chunk_rows() / self.layout.sheet_stride;
        chunk * sheets..self.layout.sheets().min((chunk + 1) * sheets)
    }
}
