//! How much of a lead counts: less with drawish material, and less as the clock runs.

use shakmaty::{Bitboard, Color, Role};

use super::{Centipawns, Phase};
use crate::board::Position;

pub const WHOLE: i32 = 128;

const NO_PAWNS: i32 = 16;
const BARE_OPPOSITE_BISHOPS: i32 = 40;
const OPPOSITE_BISHOPS: i32 = 72;
const FEW_PAWNS: i32 = 84;
const PER_PAWN: i32 = 11;
const PER_PAWN_WITH_OPPOSITE_BISHOPS: i32 = 7;

/// The share of the network's value that counts with bare kings, and what each pawn and each step
/// of the phase add. They hold for so much of a lead as the last number; the rest counts whole.
const BARE_SHARE: i32 = 51;
const SHARE_PER_PAWN: i32 = 6;
const SHARE_PER_PHASE: i32 = 1;
const DOUBTFUL_LEAD: Centipawns = 300;
/// The clock at which a lead would have faded to nothing; at 100 half is left.
pub const FADED_AT: i32 = 200;

/// The part of `leader`'s lead that counts, out of [`WHOLE`].
#[inline(always)]
pub fn share(pos: &Position, leader: Color) -> i32 {
    let pawns = pos.men(leader, Role::Pawn).count() as i32;
    let surplus =
        |role| pos.men(leader, role).count() as i32 - pos.men(!leader, role).count() as i32;
    let piece_lead = 3 * (surplus(Role::Knight) + surplus(Role::Bishop))
        + 5 * surplus(Role::Rook)
        + 9 * surplus(Role::Queen);
    let bishops = pos.by_role(Role::Bishop);
    let has_opposite_bishops = bishops.count() == 2
        && surplus(Role::Bishop) == 0
        && (bishops & Bitboard::DARK_SQUARES).count() == 1;

    let share = if piece_lead > 3 {
        WHOLE
    } else if pawns == 0 {
        NO_PAWNS
    } else if has_opposite_bishops && pos.by_role(Role::Queen).is_empty() {
        let are_bare = pos.pieces(leader) | pos.pieces(!leader) == bishops;
        let base = if are_bare { BARE_OPPOSITE_BISHOPS } else { OPPOSITE_BISHOPS };
        base + PER_PAWN_WITH_OPPOSITE_BISHOPS * pawns
    } else {
        FEW_PAWNS + PER_PAWN * pawns
    };
    share.min(WHOLE)
}

#[inline(always)]
pub fn for_material(pos: &Position, for_white: Centipawns) -> Centipawns {
    for_white * share(pos, Color::from_white(for_white > 0)) / WHOLE
}

/// The network learns from short searches. A long one wins more often from a small lead on a full
/// board, and less often on an empty one.
#[inline(always)]
pub fn for_strong_play(pos: &Position, lead: Centipawns) -> Centipawns {
    let pawns = pos.by_role(Role::Pawn).count() as i32;
    let share = BARE_SHARE + SHARE_PER_PAWN * pawns + SHARE_PER_PHASE * Phase::of(pos).0;
    lead + lead.clamp(-DOUBTFUL_LEAD, DOUBTFUL_LEAD) * (share - WHOLE) / WHOLE
}

pub fn for_clock(lead: Centipawns, clock: u32) -> Centipawns {
    lead * (FADED_AT - clock.min(100) as i32) / FADED_AT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_grows_on_a_full_board_and_shrinks_in_an_ending_but_keeps_its_order() {
        for (fen, small, great) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 171, 1_100),
            ("r5k1/5pp1/8/8/8/8/5PPP/R5K1 w", 85, 900),
            ("r5k1/8/8/8/8/8/8/Q5K1 b", 57, 834),
        ] {
            let pos = &Position::of(&crate::fen::parse(fen).unwrap());
            let scaled = |lead| for_strong_play(pos, lead);
            assert_eq!([128, 1_000, -1_000].map(scaled), [small, great, -great], "{fen}");
            assert!((-1_000..1_000).map(scaled).is_sorted(), "{fen}");
        }
    }
}
