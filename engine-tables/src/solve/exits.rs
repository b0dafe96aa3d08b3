//! The moves that leave a slice: captures and pawn moves. They reset the clock, so each reads
//! a finished slice at clock 0.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};
use shakmaty::{Bitboard, Square};

use super::{
    children::{Child, Children, Supply},
    pawn_moves::PawnMove,
};
use crate::{
    Result,
    index::{Men, Side, Slice},
    material::Kind,
    row::Row,
};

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
            pawn_moves: PawnMove::all(slice, mover, children, |_, _| true)?,
        })
    }

    /// Only the promotions that take nothing.
    pub fn quiet_promotions(slice: Slice, mover: Side, supply: &mut Supply) -> Result<Exits> {
        let children = &mut Children { parent: slice.half, supply };
        let is_wanted =
            |to, victim: Option<Kind>| Bitboard::BACKRANKS.contains(to) && victim.is_none();
        let pawn_moves = PawnMove::all(slice, mover, children, is_wanted)?;
        Ok(Exits { mover, piece_captures: Vec::new(), pawn_captures: Vec::new(), pawn_moves })
    }

    /// Where a king's or a piece's capture on `square` leads, if there is a man to take.
    #[inline(always)]
    pub(super) fn capture(&self, men: &Men, square: Square) -> Option<&Child> {
        match men.kind_at(!self.mover, square)? {
            Kind::Pawn => find(&self.pawn_captures, square),
            kind => find(&self.piece_captures, kind),
        }
    }

    /// The row after a pawn's move to a queen.
    pub fn queening(&self, men: &Men, from: Square, to: Square) -> Option<Row> {
        let mut moves = self.pawn_moves.iter().filter(|mv| mv.is_queening(from, to));
        dispatch!(Level::baseline(), simd => moves.find_map(|mv| mv.row(simd, men)).map(Row::of))
    }

    #[inline(always)]
    pub(super) fn has_pawn_moves(&self) -> bool {
        !self.pawn_moves.is_empty()
    }

    /// The row after the pawn move that suits the mover best, lane by lane.
    #[inline(always)]
    pub fn best_pawn_move<S: Simd>(&self, simd: S, men: &Men) -> u8x64<S> {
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
