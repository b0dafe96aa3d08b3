//! Men under attack.

use shakmaty::{Bitboard, Color, Rank, Role, attacks};

use super::{Feature, Tally, pieces::Reach};
use crate::board::{State, beside, forward};

#[inline(always)]
pub fn count(state: &State, color: Color, [ours, theirs]: [&Reach; 2], tally: &mut impl Tally) {
    let guarded = theirs.twice | theirs.by(Role::Pawn) | theirs.all & !ours.twice;
    let targets = state.by_color(!color) & !state.by_role(Role::King);
    let victim = |square| state.role_at(square).map_or(0, |role| role as usize - 1);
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
    let step = |squares| forward(color, squares) & !state.occupied();
    let single = step(state.men(color, Role::Pawn));
    let double = step(single & Bitboard::from_rank(color.relative_rank(Rank::Third)));
    let pushed_at = beside(forward(color, (single | double) & safe));
    tally.add_each(color, Feature::PushThreat, 0, pushed_at & state.pieces(!color));

    if let Some(queen) = state.men(!color, Role::Queen).single_square() {
        let posts = safe & !state.men(color, Role::Pawn);
        let backed = posts & ours.twice;
        let knight = attacks::knight_attacks(queen) & ours.by(Role::Knight) & posts;
        let bishop = attacks::bishop_attacks(queen, state.occupied()) & ours.by(Role::Bishop);
        let rook = attacks::rook_attacks(queen, state.occupied()) & ours.by(Role::Rook);
        tally.add_each(color, Feature::QueenHarassed, 0, knight);
        tally.add_each(color, Feature::QueenHarassed, 1, bishop & backed);
        tally.add_each(color, Feature::QueenHarassed, 2, rook & backed);
    }
}
