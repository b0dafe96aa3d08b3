//! The motifs of threats, and of the fight for squares.

use shakmaty::{Bitboard, Rank, Role, attacks};

use super::{Motif, Side, kind::kinds, king_attack};
use crate::board::{beside, bishop_attacks, forward, rook_attacks};

kinds! { king_attack::END;
    /// The enemy pieces that hang or that a cheaper man attacks, and those that nothing guards.
    THREATS[3, 4],
    /// The enemy pawns that hang, those attacked that only pieces guard, and the pieces that a
    /// safe pawn move would attack.
    TARGETS[3, 3, 3],
    /// The pieces that alone shield the enemy king from a slider: his, and the slider's own.
    PINS[3, 3],
    /// The safe moves that would attack the queen, by knights and by sliders, and the sliders that
    /// are one man from attacking her.
    HARASSMENT[3, 3, 3],
    /// The squares that it holds in the far half.
    CONTROL[24],
    /// The squares that it attacks twice and one enemy piece guards.
    CONTESTED[10],
}

#[inline(always)]
pub fn find(side: &Side, add: &mut impl FnMut(Motif)) {
    let &Side { pos, color, ours, theirs, .. } = side;
    let (pieces, queens) = (pos.pieces(!color), pos.men(!color, Role::Queen));
    let (hanging, by_pawn) = (ours.all & !theirs.all, theirs.by(Role::Pawn));
    let threatened = pieces & (ours.by(Role::Pawn) | hanging)
        | pieces & pos.straight_sliders() & (ours.by(Role::Knight) | ours.by(Role::Bishop))
        | queens & ours.by(Role::Rook);
    add(THREATS.of([threatened.count(), (pieces & !theirs.all).count()]));

    let step = |squares| forward(color, squares) & !pos.occupied();
    let single = step(pos.men(color, Role::Pawn));
    let pushes = single | step(single & color.relative_rank(Rank::Third));
    let pushed_at = beside(forward(color, pushes & !by_pawn & (ours.all | !theirs.all)));
    let targets = pos.men(!color, Role::Pawn) & ours.all & !by_pawn;
    let [loose, held] = [targets & !theirs.all, targets & theirs.all];
    add(TARGETS.of([loose.count(), held.count(), (pushed_at & pieces).count()]));

    let shields = pos.shields(!color);
    add(PINS.of([(shields & pieces).count(), (shields & pos.pieces(color)).count()]));
    add(HARASSMENT.of(harassment(side)));

    let held = side.far_half() & ours.all & !by_pawn & (ours.twice | !theirs.twice);
    add(CONTROL.of([held.count()]));
    add(CONTESTED.of([(ours.twice & theirs.all & !theirs.twice & !by_pawn).count()]));
}

#[inline(always)]
fn harassment(&Side { pos, color, ours, theirs, .. }: &Side) -> [usize; 3] {
    let Some(queen) = pos.men(!color, Role::Queen).single_square() else { return [0; 3] };
    let backed = ours.twice & !theirs.by(Role::Pawn) & !theirs.twice & !pos.by_color(color);
    let posts: Bitboard = backed | !theirs.all & !pos.by_color(color);
    let diagonals = bishop_attacks(queen, pos.occupied());
    let lines = rook_attacks(queen, pos.occupied());
    let x_rays = bishop_attacks(queen, pos.occupied() & !diagonals) & pos.men(color, Role::Bishop)
        | rook_attacks(queen, pos.occupied() & !lines) & pos.men(color, Role::Rook);
    let by_knight = attacks::knight_attacks(queen) & ours.by(Role::Knight) & posts;
    let by_slider = (diagonals & ours.by(Role::Bishop) | lines & ours.by(Role::Rook)) & backed;
    [by_knight.count(), by_slider.count(), x_rays.count()]
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_pawn_can_step_up_to_a_pinned_knight() {
        let motifs = [THREATS.of([1, 1]), TARGETS.of([0, 0, 1]), PINS.of([1, 0])];
        assert_white_has("4k3/8/2n5/1B6/3P4/2N5/8/4K3 w", &motifs);
    }
}
