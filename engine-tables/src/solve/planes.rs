//! The arrays of one chunk. They lie side by side, so that a chunk goes to disk and back in one piece.

use std::ops::Range;

use super::{Exits, Frame};
use crate::row::Row;

pub(super) struct Planes<'a> {
    pub win: &'a mut [Row],
    pub loss: &'a mut [Row],
    pub ground: Ground<'a>,
}

/// What stays the same from layer to layer.
pub(super) struct Ground<'a> {
    pub sheets: Range<usize>,
    /// By row, the legal lanes with the loser to move.
    pub legal: &'a mut [u64],
    /// By row, the greatest win after a pawn move. Empty if the loser has none.
    pub after_pawn_moves: &'a mut [Row],
}

/// How a piece is cut into planes.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    frame: Frame<'a>,
    planes_of_rows: usize,
}

impl<'a> Shape<'a> {
    pub fn new(frame: Frame<'a>, losers_exits: &Exits) -> Shape<'a> {
        Shape { frame, planes_of_rows: 2 + usize::from(losers_exits.has_pawn_moves()) }
    }

    pub fn piece_rows(self) -> usize {
        let rows = self.frame.chunk_rows().min(self.frame.layout.rows());
        self.planes_of_rows * rows + rows.div_ceil(size_of::<Row>() / size_of::<u64>())
    }

    #[inline(always)]
    pub fn cut(self, chunk: usize, piece: &mut [Row]) -> Planes<'_> {
        let sheets = self.frame.chunk_sheets(chunk);
        let rows = sheets.len() * self.frame.layout.sheet_stride;
        let (win, rest) = piece.split_at_mut(rows);
        let (loss, rest) = rest.split_at_mut(rows);
        let (after_pawn_moves, rest) = rest.split_at_mut((self.planes_of_rows - 2) * rows);
        let legal = &mut bytemuck::cast_slice_mut(rest)[..rows];
        Planes { win, loss, ground: Ground { sheets, legal, after_pawn_moves } }
    }
}
