//! The attack on the enemy king.

use shakmaty::{Color, Rank, Role};

use super::{Feature, Tally};
use crate::{
    board::{Position, ahead},
    eval::reach::{Reach, king_zone},
};

/// `color` attacks. Its pieces' bearing on the zone is counted with their mobility.
#[inline(always)]
pub fn count(pos: &Position, color: Color, [ours, theirs]: [&Reach; 2], tally: &mut impl Tally) {
    let (zone, weak) = (king_zone(pos.king(!color)), ours.all & theirs.weak());
    let safe = !theirs.all | weak & ours.twice;
    tally.add(color, Feature::AttackBase, 0);
    tally.add_if(color, Feature::AttackWithoutQueen, 0, pos.men(color, Role::Queen).is_empty());
    tally.add_each(color, Feature::WeakNearKing, 0, weak & zone);

    let lines = pos.checking_squares(color);
    for (piece, role) in
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().enumerate()
    {
        let checks = lines[role] & ours.by(role) & !pos.by_color(color);
        tally.add_each(color, Feature::SafeCheck, piece, checks & safe);
        tally.add_each(color, Feature::UnsafeCheck, piece, checks & !safe);
    }
    tally.add_each(color, Feature::KingExposure, 0, lines.queen & !pos.by_color(!color));

    let camp = ahead(color, color.relative_rank(Rank::Third).into());
    let wing = camp & (zone | ahead(color, zone) | ahead(!color, zone));
    tally.add_each(color, Feature::KingWing, 0, wing & ours.all);
    tally.add_each(color, Feature::KingWing, 1, wing & theirs.all);
    tally.add_each(color, Feature::KingWing, 2, wing & ours.twice);
    tally.add_if(color, Feature::KingGuardedByMinor, 0, zone.intersects(theirs.by(Role::Knight)));
    tally.add_if(color, Feature::KingGuardedByMinor, 1, zone.intersects(theirs.by(Role::Bishop)));
}
