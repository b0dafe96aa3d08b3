//! Pawn structure.

use shakmaty::{Bitboard, Color, Role, attacks};

use super::{
    Feature, Tally,
    placement::{self, from_edge, rank},
};
use crate::board::{State, beside, forward};

/// Every square in front of these, on their files.
#[inline(always)]
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let spread = |span: Bitboard, by: i32| span | span.shift(color.fold_wb(by, -by));
    spread(spread(spread(forward(color, squares), 8), 16), 32)
}

/// The pawns that no enemy pawn can block or take, the foremost of each file.
#[inline(always)]
pub fn passed(state: &State, color: Color) -> Bitboard {
    let ours = state.men(color, Role::Pawn);
    let guarded = ahead(!color, state.men(!color, Role::Pawn));
    ours & !guarded & !beside(guarded) & !ahead(!color, ours)
}

#[inline(always)]
pub fn count(state: &State, color: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (state.men(color, Role::Pawn), state.men(!color, Role::Pawn));
    let (doubled, opposed) = (ahead(!color, ours), ahead(!color, theirs));
    let supportable = beside(ours | ahead(color, ours));
    let has_neighbour = supportable | beside(doubled);
    let held_back = forward(!color, state.pawn_attacks(!color) | theirs);
    let (supported, passed) = (state.pawn_attacks(color), passed(state, color));

    for pawn in ours {
        let (rank, file) = (rank(color, pawn), from_edge(pawn.file()));
        let is_opposed = opposed.contains(pawn);
        placement::count(state, color, Role::Pawn, pawn, tally);
        tally.add_if(color, Feature::Doubled, file, doubled.contains(pawn));
        tally.add_if(color, Feature::Abreast, rank, beside(ours).contains(pawn));
        tally.add_if(color, Feature::Supported, rank, supported.contains(pawn));
        if !has_neighbour.contains(pawn) {
            tally.add(color, Feature::Isolated, 2 * file + usize::from(is_opposed));
        } else if (held_back & !supportable).contains(pawn) {
            tally.add(color, Feature::Backward, is_opposed.into());
        }
        if !is_opposed && !(passed | doubled).contains(pawn) {
            let sentries = beside(ahead(color, pawn.into())) & theirs;
            let helpers = (beside(pawn.into()) | attacks::pawn_attacks(!color, pawn)) & ours;
            tally.add_if(color, Feature::Candidate, rank, helpers.count() >= sentries.count());
        }
    }
}
