//! Mates by checks alone.

use shakmaty::{Bitboard, Role, attacks};

use crate::board::{Checks, Move, Position, attacks_of};

/// The first check that `is_worth` making, and after which `holds`.
#[inline(always)]
fn find_check(
    pos: &Position,
    is_worth: impl Fn(Move) -> bool,
    mut holds: impl FnMut(&Position) -> bool,
) -> Option<Move> {
    let (checks, mut found) = (Checks::of(pos), None);
    let mut try_move = |mv: Move| {
        let is_likely = !mv.is_plain() || checks.include(pos, mv) && is_worth(mv);
        if is_likely && found.is_none() && pos.is_safe(mv) {
            let child = pos.after(mv);
            found = (child.is_check() && holds(&child)).then_some(mv);
        }
    };
    pos.noisy_moves(&mut try_move);
    // `Checks` foresees neither a promotion's check nor castling's.
    let unforeseen = |from| match pos.role_of(from) {
        Role::Pawn => Bitboard::BACKRANKS,
        _ => pos.castling,
    };
    pos.quiet_moves_to(|from| checks.targets(pos, from) | unforeseen(from), try_move);
    found
}

pub fn mate_in_one(pos: &Position) -> Option<Move> {
    find_check(pos, |mv| !leaves_a_step(pos, mv), Position::is_checkmate)
}

/// Whether the enemy king could move after a plain move. Most checks fail so, and need not be made.
#[inline(always)]
fn leaves_a_step(pos: &Position, mv: Move) -> bool {
    let (us, king, to) = (pos.turn, pos.king(!pos.turn), mv.to());
    let occupied = pos.occupied().without(king).without(mv.from()).with(to);
    let barred = pos.by_color(!us).without(to) | attacks_of(to, pos.mover(mv).of(us), occupied);
    let is_free = |square| pos.attackers(square, occupied).is_disjoint(pos.by_color(us));
    (attacks::king_attacks(king) & !barred).into_iter().any(is_free)
}

/// Only by checks that leave few replies, and with no regard to the clock: a hint, and no proof.
pub fn seems_to_mate_in_two(pos: &Position) -> bool {
    const MOST_REPLIES: usize = 3;
    let all_lose = |child: &Position| {
        let replies = child.legal_moves();
        replies.len() <= MOST_REPLIES
            && replies.iter().all(|&reply| mate_in_one(&child.after(reply)).is_some())
    };
    find_check(pos, |_| true, all_lose).is_some()
}
