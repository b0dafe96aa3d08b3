//! The motifs of each pawn. They depend on pawns and kings alone, so their sums can be hashed.

use shakmaty::{Bitboard, Color, File, Role, Square};

use super::{Motif, kind::kinds, pawns};
use crate::board::{Position, ahead, beside, forward};

kinds! { pawns::END;
    /// Its rank; whether a friend is beside it, and one ahead; how well friends back it; how near
    /// an enemy is on its file, and on the next ones.
    LINKS[6, 2, 2, 4, 3, 4],
    /// Whether it is unopposed, guarded or neither, and its place as its own king sees it.
    BY_OWN_KING[3, 11, 13],
    BY_ENEMY_KING[3, 11, 13],
}

#[inline(always)]
pub fn find(pos: &Position, color: Color, add: &mut impl FnMut(Motif)) {
    let (friends, enemies) = (pos.men(color, Role::Pawn), pos.men(!color, Role::Pawn));
    let (before, behind) = (ahead(color, friends), ahead(!color, friends));
    let (flanked, guarded) = (beside(friends), pos.pawn_attacks(color));
    let may_be_guarded = flanked | beside(before);
    let has_neighbours = may_be_guarded | beside(behind);
    let (opposed, blocked) = (ahead(!color, enemies), forward(!color, enemies));
    let (watched, attacked) = (beside(opposed), beside(blocked));
    let held_back = attacked | forward(!color, attacked);

    for at in friends {
        let on = |squares: Bitboard| usize::from(squares.contains(at));
        let rank = |square: Square| color.relative_rank(square.rank()) as usize;
        let backing = on(has_neighbours) + on(may_be_guarded) + on(guarded);
        let (front, sides) =
            (on(opposed) + on(blocked), on(watched) + on(held_back) + on(attacked));
        add(LINKS.of([rank(at) - 1, on(flanked), on(behind), backing, front, sides]));

        let footing = on(opposed) + on(opposed & !guarded);
        let seen_by = |king: Square| {
            let to_right = at.file() as i32 - king.file() as i32;
            let inwards = if king.file() < File::E { to_right } else { -to_right };
            [footing, (inwards + 3) as usize, rank(at) + 6 - rank(king)]
        };
        add(BY_OWN_KING.of(seen_by(pos.king(color))));
        add(BY_ENEMY_KING.of(seen_by(pos.king(!color))));
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_backward_pawn_on_an_open_file_and_the_pawn_that_it_guards() {
        let [d3, e4] = [LINKS.of([1, 0, 0, 1, 0, 2]), LINKS.of([2, 0, 0, 3, 2, 0])];
        let by_kings = [BY_OWN_KING.of([0, 6, 8]), BY_ENEMY_KING.of([1, 6, 2])];
        assert_white_has("1k6/8/8/4p3/4P3/3P4/8/6K1 w", &[[d3, e4], by_kings].concat());
    }
}
