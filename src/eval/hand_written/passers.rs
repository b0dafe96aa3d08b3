//! Passed pawns.

use shakmaty::{Bitboard, Color, Role};

use super::{
    Feature, Tally,
    placement::{from_edge, rank},
};
use crate::{
    board::{Position, ahead, forward, passed, rook_attacks},
    eval::reach::Reach,
};

/// What depends on pawns and kings alone.
#[inline(always)]
pub fn count_standing(pos: &Position, color: Color, tally: &mut impl Tally) {
    for stop in forward(color, passed(pos, color)) {
        let rank = rank(color, stop) - 1;
        // Counted from a usual distance, so that these weights do not stand in for the rank's.
        let steps = |color| pos.king(color).distance(stop).min(5) as i32 - 3;
        tally.add(color, Feature::Passer, rank);
        tally.add(color, Feature::PasserFile, from_edge(stop.file()));
        tally.add_times(color, Feature::PasserStepFromOwnKing, rank, steps(color));
        tally.add_times(color, Feature::PasserStepFromEnemyKing, rank, steps(!color));
    }
}

/// What depends on the pieces.
#[inline(always)]
pub fn count_prospects(
    pos: &Position,
    color: Color,
    passed: Bitboard,
    [ours, theirs]: [&Reach; 2],
    tally: &mut impl Tally,
) {
    let barred = theirs.all | pos.occupied();
    for pawn in passed & pos.by_color(color) {
        let (rank, stop) = (rank(color, pawn), forward(color, pawn.into()));
        let path = ahead(color, pawn.into());
        tally.add_if(color, Feature::PasserBlocked, rank, stop.intersects(pos.occupied()));
        tally.add_if(color, Feature::PasserMayStep, rank, stop.is_disjoint(barred));
        tally.add_if(color, Feature::PasserMayRun, rank, path.is_disjoint(barred));
        tally.add_if(color, Feature::PasserEscorted, rank, stop.intersects(ours.all));

        let behind = rook_attacks(pawn, pos.occupied()) & ahead(!color, pawn.into());
        for (index, owner) in [color, !color].into_iter().enumerate() {
            let has_rook = behind.intersects(pos.men(owner, Role::Rook));
            tally.add_if(color, Feature::RookBehindPasser, index, has_rook);
        }
    }
}
