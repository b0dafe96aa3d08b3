//! Pawn structure.

use shakmaty::{Color, Role, attacks};

use super::{
    Feature, Tally,
    placement::{self, from_edge, rank},
};
use crate::board::{Position, ahead, beside, forward, passed};

#[inline(always)]
pub fn count(pos: &Position, color: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (pos.men(color, Role::Pawn), pos.men(!color, Role::Pawn));
    let (doubled, opposed) = (ahead(!color, ours), ahead(!color, theirs));
    let supportable = beside(ours | ahead(color, ours));
    let has_neighbour = supportable | beside(doubled);
    let held_back = forward(!color, pos.pawn_attacks(!color) | theirs);
    let (supported, passed) = (pos.pawn_attacks(color), passed(pos, color));

    for pawn in ours {
        let (rank, file) = (rank(color, pawn), from_edge(pawn.file()));
        let is_opposed = opposed.contains(pawn);
        placement::count(pos, color, Role::Pawn, pawn, tally);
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
