//! Mates by checks alone.

use crate::board::{Checks, Move, Position};

/// The first check after which `holds`.
#[inline(always)]
fn find_check(pos: &Position, mut holds: impl FnMut(&Position) -> bool) -> Option<Move> {
    let (checks, mut found) = (Checks::of(pos), None);
    let mut try_move = |mv: Move| {
        if (!mv.is_plain() || checks.include(pos, mv)) && found.is_none() && pos.is_safe(mv) {
            let child = pos.after(mv);
            found = (child.is_check() && holds(&child)).then_some(mv);
        }
    };
    pos.noisy_moves(&mut try_move);
    pos.quiet_moves(try_move);
    found
}

pub fn mate_in_one(pos: &Position) -> Option<Move> {
    find_check(pos, Position::is_checkmate)
}

/// Only by checks that leave few replies, and with no regard to the clock: a hint, and no proof.
pub fn seems_to_mate_in_two(pos: &Position) -> bool {
    const MOST_REPLIES: usize = 3;
    let all_lose = |child: &Position| {
        let replies = child.legal_moves();
        replies.len() <= MOST_REPLIES
            && replies.iter().all(|&reply| mate_in_one(&child.after(reply)).is_some())
    };
    find_check(pos, all_lose).is_some()
}
