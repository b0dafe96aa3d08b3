//! The moves that leave a slice: captures and pawn moves. They reset the clock, so each reads
//! a finished slice at clock 0.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x64};
use shakmaty::Square;

use super::pawn_moves::PawnMove;
use crate::{
    Result,
    index::{Half, Layout, Men, Side, Slice, Symmetry},
    material::Kind,
    row::{Cells, Row},
    space::Slab,
};

/// One side's values at clock 0 in a finished slice.
pub(crate) struct Finished {
    pub layout: Arc<Layout>,
    pub rows: Slab,
}

/// Finds a finished slice, given with its pawns folded, and the side to move in it.
pub(crate) type Supply<'a> = dyn FnMut(Slice, Side) -> Result<Arc<Finished>> + 'a;

/// The slice that a move leads to.
pub(super) struct Child {
    finished: Arc<Finished>,
    mirror: Symmetry,
}

/// Finds the slices that the moves of one half lead to.
pub(super) struct Children<'a, 'b> {
    parent: Half,
    supply: &'a mut Supply<'b>,
}

impl Children<'_, '_> {
    pub fn find(&mut self, slice: Slice, turn: Side) -> Result<Child> {
        let (slice, mirror) = slice.as_child_of(self.parent);
        Ok(Child { finished: (self.supply)(slice, turn)?, mirror })
    }
}

impl Child {
    /// The row of these pieces. The pawns are the child's own, whatever `men` says.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, men: &Men) -> u8x64<S> {
        let (row, symmetry) = self.finished.layout.row_of(men, self.mirror);
        self.finished.rows.row(row).load(simd).unfolded(symmetry)
    }

    /// Fills one lane of a parent's sheet from the child's sheet of `men`, in the rows that
    /// have `legal` lanes. The loser has the same pieces in both.
    #[inline(always)]
    pub fn copy_lane(
        &self,
        parent: &Layout,
        mut men: Men,
        lane: Square,
        legal: &[u64],
        sheet: &mut [Row],
    ) {
        let Finished { layout, rows } = &*self.finished;
        let (source, symmetry) = layout.sheet_of(&men, self.mirror);
        let source = source * layout.sheet_stride;
        let source_lane = symmetry.square(lane) as usize;
        for (offset, (row, &legal)) in sheet.iter_mut().zip(legal).enumerate() {
            if legal != 0 {
                parent.place(&mut men, Side::Loser, offset);
                let turned = layout.placement_of(&men, Side::Loser, symmetry);
                row.0[lane as usize] = rows.row(source + turned).0[source_lane];
            }
        }
    }
}

/// One side's ways out of a slice.
pub(crate) struct Exits {
    mover: Side,
    piece_captures: Vec<(Kind, Child)>,
    pawn_captures: Vec<(Square, Child)>,
    pawn_moves: Vec<PawnMove>,
}

impl Exits {
    pub fn new(slice: Slice, mover: Side, supply: &mut Supply) -> Result<Exits> {
        let (victim, children) = (!mover, &mut Children { parent: slice.half, supply });
        let mut piece_captures = Vec::new();
        for kind in slice.half.force(victim).kinds().filter(|&kind| kind != Kind::Pawn) {
            let after = slice.without_piece(victim, kind);
            piece_captures.push((kind, children.find(after, victim)?));
        }
        let mut pawn_captures = Vec::new();
        for square in slice.pawns.of(victim) {
            let after = slice.without_pawn(victim, square);
            pawn_captures.push((square, children.find(after, victim)?));
        }
        Ok(Exits {
            mover,
            piece_captures,
            pawn_captures,
            pawn_moves: PawnMove::all(slice, mover, children)?,
        })
    }

    /// Where a king's or a piece's capture on `square` leads, if there is a man to take.
    #[inline(always)]
    pub(super) fn capture(&self, men: &Men, square: Square) -> Option<&Child> {
        match men.kind_at(!self.mover, square)? {
            Kind::Pawn => find(&self.pawn_captures, square),
            kind => find(&self.piece_captures, kind),
        }
    }

    #[inline(always)]
    pub(super) fn has_pawn_moves(&self) -> bool {
        !self.pawn_moves.is_empty()
    }

    /// The row after the pawn move that suits the mover best, lane by lane.
    #[inline(always)]
    pub(super) fn best_pawn_move<S: Simd>(&self, simd: S, men: &Men) -> u8x64<S> {
        let mut best = u8x64::splat(simd, (!self.mover).illegal_cell());
        for pawn_move in &self.pawn_moves {
            if let Some(after) = pawn_move.row(simd, men) {
                best = match self.mover {
                    Side::Winner => best.min(after),
                    Side::Loser => best.max(after),
                };
            }
        }
        best
    }
}

#[inline(always)]
fn find<K: PartialEq>(children: &[(K, Child)], wanted: K) -> Option<&Child> {
    children.iter().find(|(key, _)| *key == wanted).map(|(_, child)| child)
}
