//! Men under attack.

use shakmaty::{Bitboard, Color, Rank, Role, attacks};

use super::{Feature, Tally};
use crate::{
    board::{Position, beside, bishop_attacks, forward, rook_attacks},
    eval::reach::Reach,
};

#[inline(always)]
pub fn count(pos: &Position, color: Color, [ours, theirs]: [&Reach; 2], tally: &mut impl Tally) {
    let guarded = theirs.twice | theirs.by(Role::Pawn) | theirs.all & !ours.twice;
    let targets = pos.by_color(!color) & !pos.by_role(Role::King);
    let victim = |square| pos.role_at(square).map_or(0, |role| role as usize - 1);
    for (attacker, role) in Role::ALL.into_iter().enumerate().take(5) {
        for target in targets & ours.by(role) {
            let row = 2 * attacker + usize::from(guarded.contains(target));
            tally.add(color, Feature::Threat, 5 * row + victim(target));
        }
    }
    for target in targets & ours.by(Role::King) & !theirs.all {
        tally.add(color, Feature::KingThreat, victim(target));
    }
    tally.add_each(color, Feature::Contested, 0, ours.all & theirs.all & !guarded);

    let safe = !theirs.all | ours.all & !theirs.by(Role::Pawn) & !theirs.twice;
    let step = |squares| forward(color, squares) & !pos.occupied();
    let single = step(pos.men(color, Role::Pawn));
    let double = step(single & Bitboard::from_rank(color.relative_rank(Rank::Third)));
    let pushed_at = beside(forward(color, (single | double) & safe));
    tally.add_each(color, Feature::PushThreat, 0, pushed_at & pos.pieces(!color));

    if let Some(queen) = pos.men(!color, Role::Queen).single_square() {
        let posts = safe & !pos.men(color, Role::Pawn);
        let backed = posts & ours.twice;
        let knight = attacks::knight_attacks(queen) & ours.by(Role::Knight) & posts;
        let bishop = bishop_attacks(queen, pos.occupied()) & ours.by(Role::Bishop);
        let rook = rook_attacks(queen, pos.occupied()) & ours.by(Role::Rook);
        tally.add_each(color, Feature::QueenHarassed, 0, knight);
        tally.add_each(color, Feature::QueenHarassed, 1, bishop & backed);
        tally.add_each(color, Feature::QueenHarassed, 2, rook & backed);
    }
}
