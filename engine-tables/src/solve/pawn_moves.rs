//! Pushes, captures by pawns, promotions and en passant.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::{Bitboard, Color, Rank, Square, attacks};

use super::{
    children::{Child, Children},
    open_promotion::OpenPromotion,
};
use crate::{
    Result,
    index::{Men, Side, Slice, piece_attacks},
    material::Kind,
    row::{Cells, NO_MATE},
};

/// A move that the other pawns allow. The pieces have their say row by row.
pub(super) struct PawnMove {
    mover: Side,
    from: Square,
    to: Square,
    victim: Option<Kind>,
    becomes: Kind,
    /// The square that a double push passes.
    passed: Bitboard,
    child: Child,
    /// Where each capture en passant in reply leads.
    en_passant: Vec<Child>,
    /// In place of a child that was not solved, and is counted for the mover.
    open_promotion: Option<OpenPromotion>,
}

impl PawnMove {
    /// Those that are wanted, by their square and their victim.
    pub fn all(
        slice: Slice,
        mover: Side,
        children: &mut Children,
        is_wanted: fn(Square, Option<Kind>) -> bool,
    ) -> Result<Vec<PawnMove>> {
        let mut moves = Vec::new();
        for from in slice.pawns.of(mover) {
            for (to, victim) in targets(slice, mover, from)
                .into_iter()
                .filter(|&(to, victim)| is_wanted(to, victim))
            {
                let mut lifted = slice.without_pawn(mover, from);
                lifted = match victim {
                    None => lifted,
                    Some(Kind::Pawn) => lifted.without_pawn(!mover, to),
                    Some(kind) => lifted.without_piece(!mover, kind),
                };
                let passed = attacks::between(from, to);
                let promotes = Bitboard::BACKRANKS.contains(to);
                for &becomes in if promotes { &Kind::PROMOTIONS[..] } else { &[Kind::Pawn] } {
                    let child = children.find(lifted.with(mover, becomes, to), !mover)?;
                    let open = child.as_open();
                    let open_promotion = match open {
                        Some(open) if promotes && open.favours == mover => {
                            Some(OpenPromotion { open, to, taken: children.find(lifted, mover)? })
                        }
                        _ => None,
                    };
                    moves.push(PawnMove {
                        mover,
                        from,
                        to,
                        victim,
                        becomes,
                        passed,
                        child,
                        en_passant: en_passant_replies(lifted, mover, passed, children)?,
                        open_promotion,
                    });
                    // If it counts for the mover, no other piece can do better for him. If it
                    // counts against him, he is the one who is proving, and may do without them.
                    if open.is_some() {
                        break;
                    }
                }
            }
        }
        Ok(moves)
    }

    pub fn is_queening(&self, from: Square, to: Square) -> bool {
        (self.from, self.to, self.becomes) == (from, to, Kind::Queen)
    }

    /// The row after this move, if these men allow it.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, men: &Men) -> Option<u8x64<S>> {
        let possible = match self.victim {
            Some(kind) => men[(!self.mover, kind)].contains(self.to),
            None => men.occupied().is_disjoint(self.passed.with(self.to)),
        };
        if !possible {
            return None;
        }
        let lifted = men.without(self.mover, self.from).without(!self.mover, self.to);
        let after = &lifted.with(self.mover, self.becomes, self.to);
        if let Some(promotion) = &self.open_promotion {
            return Some(promotion.lanes(after).cells(simd, !self.mover));
        }
        let mut row = self.child.row(simd, after);
        if !self.en_passant.is_empty() {
            row = self.with_en_passant(row, after);
        }
        if self.passed.any() {
            // The losing king blocks the double push in one lane.
            row = row.replacing(self.passed, u8x64::splat(simd, (!self.mover).illegal_cell()));
        }
        Some(row)
    }

    /// Slices know no en passant, so the reply is added to what the child holds.
    #[inline(always)]
    fn with_en_passant<S: Simd>(&self, plain: u8x64<S>, after: &Men) -> u8x64<S> {
        let simd = plain.simd;
        if self.mover == Side::Loser {
            let mut win = plain;
            for child in &self.en_passant {
                win = win.min(child.row(simd, after).saturating_add(1));
            }
            return win;
        }
        let mut captured = u8x64::splat(simd, 0);
        for child in &self.en_passant {
            captured = captured.max(child.row(simd, after));
        }
        // What the child calls stalemate is none if the capture is legal: it is forced.
        let doubtful = plain.lanes_holding(NO_MATE)
            & !captured.lanes_holding(0)
            & !captured.lanes_holding(NO_MATE);
        plain.max(captured).replacing(stalemates(after, doubtful), captured)
    }
}

/// Where the pawn on `from` may go, and what must stand there.
fn targets(slice: Slice, mover: Side, from: Square) -> Vec<(Square, Option<Kind>)> {
    let color = mover.color();
    let free = !slice.pawns.all();
    let mut pushes = ahead(color, from.into()) & free;
    if color.relative_rank(from.rank()) == Rank::Second {
        pushes |= ahead(color, pushes) & free;
    }
    let mut targets: Vec<_> = pushes.into_iter().map(|to| (to, None)).collect();
    for to in attacks::pawn_attacks(color, from) {
        let can_stand_there = |kind: &Kind| match kind {
            Kind::Pawn => slice.pawns.of(!mover).contains(to),
            _ => free.contains(to),
        };
        let victims = slice.half.force(!mover).kinds().filter(can_stand_there);
        targets.extend(victims.map(|kind| (to, Some(kind))));
    }
    targets
}

/// `lifted` is the slice without the pawn that moved.
fn en_passant_replies(
    lifted: Slice,
    mover: Side,
    passed: Bitboard,
    children: &mut Children,
) -> Result<Vec<Child>> {
    let Some(passed) = passed.first() else {
        return Ok(Vec::new());
    };
    let takers = attacks::pawn_attacks(mover.color(), passed) & lifted.pawns.of(!mover);
    let replies = takers.into_iter().map(|taker| {
        let after = lifted.without_pawn(!mover, taker).with(!mover, Kind::Pawn, passed);
        children.find(after, mover)
    });
    replies.collect()
}

fn ahead(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.shift(color.fold_wb(8, -8))
}

/// Those of the `lanes` in which the loser is stalemated, en passant aside.
pub(super) fn stalemates(men: &Men, lanes: Bitboard) -> Bitboard {
    let quiet = lanes & men.legal_lanes(Side::Loser) & !men.attacked_by_winner();
    quiet.into_iter().filter(|&king| !loser_can_move(men, king)).collect()
}

/// Out of check, a double push is legal only if the single one is.
fn loser_can_move(men: &Men, king: Square) -> bool {
    let is_safe = |men: Men, king: Square| !men.attacked_by_winner().contains(king);
    let occupied = men.occupied().with(king);
    let open = !men.side(Side::Loser).with(king);

    let mut king_moves = (attacks::king_attacks(king) & open).into_iter();
    king_moves.any(|to| is_safe(men.without(Side::Winner, to), to))
        || Kind::ALL.into_iter().any(|kind| {
            men[(Side::Loser, kind)].into_iter().any(|from| {
                let targets = match kind {
                    Kind::Pawn => {
                        ahead(Color::Black, from.into()) & !occupied
                            | attacks::pawn_attacks(Color::Black, from) & occupied
                    }
                    _ => piece_attacks(kind, from, occupied),
                };
                (targets & open).into_iter().any(|to| {
                    let lifted = men.without(Side::Loser, from).without(Side::Winner, to);
                    is_safe(lifted.with(Side::Loser, kind, to), king)
                })
            })
        })
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, Position, PositionError, Role, Setup};

    use super::*;

    #[test]
    fn stalemates_are_those_of_the_rules() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut found = 0;
        for _ in 0..200_000 {
            // Crowded into a corner, where stalemates are.
            let mut square = || Square::new(random.u32(..4) + 8 * random.u32(..4));
            let (squares, mut setup) =
                ([(); 6].map(|()| square()), Setup { turn: Color::Black, ..Setup::empty() });
            let mut role = || Role::ALL[random.usize(..5)];
            let men = [
                role().of(Color::White),
                role().of(Color::White),
                role().of(Color::Black),
                Color::Black.pawn(),
            ];
            for (square, piece) in
                squares.into_iter().zip(men.into_iter().chain(Color::ALL.map(Color::king)))
            {
                setup.board.set_piece_at(square, piece);
            }
            let position = setup
                .position::<Chess>(CastlingMode::Standard)
                .or_else(PositionError::ignore_impossible_check);
            if let Ok(position) = position {
                let (men, king) = Men::on(position.board(), Bitboard::EMPTY, Color::White).unwrap();
                assert_eq!(
                    stalemates(&men, king.into()).any(),
                    position.is_stalemate(),
                    "{}",
                    position.board()
                );
                found += u32::from(position.is_stalemate());
            }
        }
        assert!(found > 50, "{found}");
    }
}
