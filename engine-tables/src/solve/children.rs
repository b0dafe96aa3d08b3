//! The finished slices that captures and pawn moves lead to.

use std::sync::Arc;

use fearless_simd::{Simd, u8x64};
use shakmaty::{Bitboard, Square};

use super::outcomes::{Lanes, Open, Outcomes};
use crate::{
    Result,
    index::{Half, Layout, Men, Pawns, Side, Slice, Symmetry},
    material::Kind,
    row::{NO_MATE, Row},
    space::Slab,
};

/// One side's values at clock 0 in a finished slice.
pub(crate) struct Finished {
    pub layout: Arc<Layout>,
    pub rows: Slab,
}

/// What is known of a slice that a move leads to. A table's build knows all values. The solver on
/// demand knows less, and one slice's children are all of its two kinds.
#[derive(Clone)]
pub(crate) enum Known {
    Values(Arc<Finished>),
    Outcomes(Arc<Outcomes>),
    Nothing(Open),
}

/// Finds a slice, given with its pawns folded, and the side to move in it.
pub(crate) type Supply<'a> = dyn FnMut(Slice, Side) -> Result<Known> + 'a;

/// The slice that a move leads to.
pub(super) struct Child {
    known: Known,
    turn: Side,
    /// Before they are folded.
    pawns: Pawns,
    mirror: Symmetry,
}

/// Finds the slices that the moves of one half lead to.
pub(super) struct Children<'a, 'b> {
    pub parent: Half,
    pub supply: &'a mut Supply<'b>,
}

impl Children<'_, '_> {
    pub fn find(&mut self, slice: Slice, turn: Side) -> Result<Child> {
        let (folded, mirror) = slice.as_child_of(self.parent);
        Ok(Child { known: (self.supply)(folded, turn)?, turn, pawns: slice.pawns, mirror })
    }
}

impl Child {
    pub fn as_open(&self) -> Option<Open> {
        if let Known::Nothing(open) = self.known { Some(open) } else { None }
    }

    /// The row of these pieces. The pawns are the child's own, whatever `men` says.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, men: &Men) -> u8x64<S> {
        let Known::Values(finished) = &self.known else {
            return self.lanes(men).cells(simd, self.turn);
        };
        let (row, symmetry) = finished.layout.row_of(men, self.mirror);
        symmetry.unfold(finished.rows.row(row).load(simd))
    }

    /// The same without the lengths, for a child whose values are not known.
    pub fn lanes(&self, men: &Men) -> Lanes {
        let no_mate = match &self.known {
            Known::Outcomes(outcomes) => outcomes.no_mate(men, self.mirror),
            Known::Nothing(Open { favours: Side::Winner, .. }) => Bitboard::EMPTY,
            Known::Nothing(Open { favours: Side::Loser, .. }) => Bitboard::FULL,
            Known::Values(_) => unreachable!("values are read by rows"),
        };
        let mut men = *men;
        for side in Side::BOTH {
            men[(side, Kind::Pawn)] = self.pawns.of(side);
        }
        Lanes::new(men.legal_lanes(self.turn), no_mate)
    }

    /// Fills one lane of a parent's sheet from the child's sheet of `men`, in the rows that
    /// have `legal` lanes. The loser has the same pieces in both, and the winner is to move.
    #[inline(always)]
    pub fn copy_lane(
        &self,
        parent: &Layout,
        mut men: Men,
        lane: Square,
        legal: &[u64],
        sheet: &mut [Row],
    ) {
        let rows = sheet.iter_mut().zip(legal).enumerate().filter(|(_, (_, legal))| **legal != 0);
        let Known::Values(finished) = &self.known else {
            // Where the loser's pieces stand matters only if one may shield this square.
            parent.groups(Side::Loser).iter().for_each(|group| {
                men[(Side::Loser, group.kind)] = Bitboard::EMPTY;
            });
            let is_guarded = men.attacked_by_winner().contains(lane);
            let source = match &self.known {
                Known::Outcomes(outcomes) => Some(outcomes.sheet(&men, self.mirror)),
                _ => None,
            };
            for (offset, (row, _)) in rows {
                parent.place(&mut men, Side::Loser, offset);
                row.0[lane as usize] = match &source {
                    Some(_) if is_guarded && men.attacked_by_winner().contains(lane) => 0,
                    Some(source) if source.escapes(&men, lane) => NO_MATE,
                    Some(_) => Lanes::WIN,
                    None => self.lanes(&men).win_at(lane),
                };
            }
            return;
        };
        let Finished { layout, rows: cells } = &**finished;
        let (source, symmetry) = layout.sheet_of(&men, self.mirror);
        let source = source * layout.sheet_stride;
        let source_lane = symmetry.square(lane) as usize;
        for (offset, (row, _)) in rows {
            parent.place(&mut men, Side::Loser, offset);
            let turned = layout.placement_of(&men, Side::Loser, symmetry);
            row.0[lane as usize] = cells.row(source + turned).0[source_lane];
        }
    }
}
