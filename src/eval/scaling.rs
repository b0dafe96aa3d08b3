//! How much of a lead counts: less with drawish material, and less as the clock runs.

use shakmaty::{Bitboard, Color, Role};

use super::Centipawns;
use crate::board::Position;

pub const WHOLE: i32 = 128;

const NO_PAWNS: i32 = 16;
const BARE_OPPOSITE_BISHOPS: i32 = 40;
const OPPOSITE_BISHOPS: i32 = 72;
const FEW_PAWNS: i32 = 84;
const PER_PAWN: i32 = 11;
const PER_PAWN_WITH_OPPOSITE_BISHOPS: i32 = 7;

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

pub fn for_clock(lead: Centipawns, clock: u32) -> Centipawns {
    lead * (FADED_AT - clock.min(100) as i32) / FADED_AT
}
