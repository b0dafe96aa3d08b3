//! The motifs of the material, and of each passed pawn.

use shakmaty::{Bitboard, Role};

use super::{Motif, Side, contact, kind::kinds};
use crate::board::{ahead, distance, forward, passed};

kinds! { contact::END;
    /// Queens, rooks and minor pieces; then 1 for opposite bishops and 2 for the pair.
    PIECES[2, 3, 5, 3],
    /// Its own, and the enemy's.
    PAWNS[9, 9],
    /// Its rank, how near the enemy bars its way, and whether its next square and it are guarded.
    PASSER_PATH[6, 4, 2, 2],
    /// Its rank, and the steps from its own king and from the enemy's to its next square.
    PASSER_KINGS[6, 6, 6],
}

#[inline(always)]
pub fn find(&Side { pos, color, ours, theirs, .. }: &Side, add: &mut impl FnMut(Motif)) {
    let (count, bishops) = (|role| pos.men(color, role).count(), pos.by_role(Role::Bishop));
    let are_opposite = (count(Role::Bishop) == 1)
        & (bishops.count() == 2)
        & ((bishops & Bitboard::DARK_SQUARES).count() == 1);
    let pairing = usize::from(are_opposite) + 2 * usize::from(count(Role::Bishop) > 1);
    let minors = count(Role::Knight) + count(Role::Bishop);
    add(PIECES.of([count(Role::Queen), count(Role::Rook), minors, pairing]));
    add(PAWNS.of([count(Role::Pawn), pos.men(!color, Role::Pawn).count()]));

    let (enemies, guarded) = (pos.by_color(!color), forward(color, ours.all));
    let barred = theirs.all | enemies;
    let barred_later = barred | ahead(!color, barred);
    for stop in forward(color, passed(pos, color)) {
        let rank = color.relative_rank(stop.rank()) as usize - 2;
        let on = |squares: Bitboard| usize::from(squares.contains(stop));
        let bar = on(barred_later) + on(barred) + on(enemies);
        add(PASSER_PATH.of([rank, bar, on(ours.all), on(guarded)]));
        let steps = |color| distance(pos.king(color), stop);
        add(PASSER_KINGS.of([rank, steps(color), steps(!color)]));
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_passer_with_a_rook_behind_meets_a_king_on_its_last_square() {
        let motifs = [PAWNS.of([1, 0]), PASSER_PATH.of([3, 1, 0, 1]), PASSER_KINGS.of([3, 5, 2])];
        assert_white_has("3k4/8/8/3P4/8/8/8/3RK3 w", &motifs);
    }
}
