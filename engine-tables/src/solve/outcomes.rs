//! Slices of which only the outcomes are known, or nothing at all.
//!
//! The kernels read every such mate as the shortest there is. Each cell then falls once, in the
//! layer that is its distance to the next capture, pawn move or mate.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, u8x64};
use rayon::{prelude::*, slice::ChunksMut};
use shakmaty::{Bitboard, Square};

use crate::{
    index::{Layout, Men, Side, Symmetry},
    row::{Cells, NO_MATE, Row},
};

/// An open exit: a move into a slice that was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Open {
    /// Who is taken to get his way there: the winner mates, or the loser escapes.
    pub favours: Side,
    /// Whether that rests on an extra queen of his, and so holds only while she is safe.
    pub is_assumed: bool,
}

/// Who mates at clock 0, with one side to move: a bit for each cell.
pub(crate) struct Outcomes {
    layout: Arc<Layout>,
    no_mate: Vec<Bitboard>,
}

/// One sheet of [`Outcomes`].
pub(super) struct Sheet<'a> {
    layout: &'a Layout,
    no_mate: &'a [Bitboard],
    symmetry: Symmetry,
}

/// The legal lanes of a row.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub mates: Bitboard,
    pub escapes: Bitboard,
}

impl Outcomes {
    pub fn blank(layout: &Arc<Layout>) -> Outcomes {
        Outcomes { layout: layout.clone(), no_mate: vec![Bitboard::FULL; layout.rows()] }
    }

    pub fn bytes(layout: &Layout) -> u64 {
        (layout.rows() * size_of::<Bitboard>()) as u64
    }

    /// To be filled by [`Outcomes::note`], so many rows at a time.
    pub fn runs(&mut self, rows: usize) -> ChunksMut<'_, Bitboard> {
        self.no_mate.par_chunks_mut(rows)
    }

    pub fn note(level: Level, rows: &[Row], run: &mut [Bitboard]) {
        dispatch!(level, simd => for (row, no_mate) in rows.iter().zip(run) {
            *no_mate = row.load(simd).lanes_holding(NO_MATE);
        });
    }

    /// `mirror` is what folds the men's pawns into this slice.
    #[inline]
    pub fn no_mate(&self, men: &Men, mirror: Symmetry) -> Bitboard {
        let (row, symmetry) = self.layout.row_of(men, mirror);
        symmetry.unfold_lanes(self.no_mate[row])
    }

    /// The lanes with no mate, by row. Illegal lanes may hold either bit.
    pub fn rows(&self) -> &[Bitboard] {
        &self.no_mate
    }

    /// The row and the lane of a position whose pawns are folded.
    pub fn cell(&self, men: &Men, losing_king: Square) -> (usize, Square) {
        let (row, symmetry) = self.layout.row_of(men, Symmetry::IDENTITY);
        (row, symmetry.square(losing_king))
    }

    #[inline(always)]
    pub(super) fn sheet(&self, men: &Men, mirror: Symmetry) -> Sheet<'_> {
        let (sheet, symmetry) = self.layout.sheet_of(men, mirror);
        let no_mate = &self.no_mate[sheet * self.layout.sheet_stride..];
        Sheet { layout: &self.layout, no_mate, symmetry }
    }
}

impl Sheet<'_> {
    #[inline(always)]
    pub fn escapes(&self, men: &Men, losing_king: Square) -> bool {
        self.no_mate[self.layout.placement_of(men, Side::Loser, self.symmetry)]
            .contains(self.symmetry.square(losing_king))
    }
}

impl Lanes {
    /// The cell of any mate with the winner to move. With the loser to move it is 0.
    pub const WIN: u8 = 1;

    pub fn new(legal: Bitboard, no_mate: Bitboard) -> Lanes {
        Lanes { mates: legal & !no_mate, escapes: legal & no_mate }
    }

    #[inline(always)]
    pub fn cells<S: Simd>(self, simd: S, turn: Side) -> u8x64<S> {
        match turn {
            Side::Winner => {
                u8x64::marking(simd, self.escapes) | u8x64::marking(simd, self.mates) & Lanes::WIN
            }
            Side::Loser => u8x64::marking(simd, !self.mates),
        }
    }

    /// One cell, with the winner to move.
    pub fn win_at(self, lane: Square) -> u8 {
        if self.escapes.contains(lane) { NO_MATE } else { self.mates.contains(lane).into() }
    }
}
