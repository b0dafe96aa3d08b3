//! The motifs of each pawn. They depend on pawns and kings alone, so their sums can be hashed.

use fearless_simd::Simd;

use super::{
    EACH_SIDE,
    kind::kinds,
    sets::{Place, Sets, Team, for_all_roles as all, swapped},
    skeleton::Skeleton,
};

kinds! { 2 * EACH_SIDE;
    /// Its rank; whether a friend is beside it, and one ahead; how well friends back it; how near
    /// an enemy is on its file, and on the next ones.
    LINKS[6, 2, 2, 4, 3, 4],
    /// Whether it is unopposed, guarded, neither or passed, and its place as its own king sees it.
    BY_OWN_KING[4, 11, 13],
    BY_ENEMY_KING[4, 11, 13],
}

/// Of a pawn in each lane. Lanes without one hold motifs of no meaning.
#[inline(always)]
pub fn of<S: Simd>(skeleton: &Skeleton<S>, at: Team<S>) -> [Team<S>; 3] {
    let &Skeleton { pawns, king, front, passers } = skeleton;
    let (flanked, behind) = (pawns.beside(), pawns.span(-1));
    let (guarded, may_be_guarded) = (flanked.forward(1), flanked | front.beside());
    let has_neighbours = may_be_guarded | behind.beside();
    let (opposed, blocked) = (swapped(front), swapped(pawns).forward(-1));
    let (watched, attacked) = (opposed.beside(), blocked.beside());

    let place = Place::of(at);
    let footing = at.meets(opposed) + at.meets(opposed & !guarded) + at.meets(passers) * 3;
    let [[a, b], [c, d]] = [seen_by(all(king), &place), seen_by(all(swapped(king)), &place)];
    [
        LINKS.of([
            place.rank - 1,
            at.meets(flanked),
            at.meets(behind),
            at.meets(has_neighbours) + at.meets(may_be_guarded) + at.meets(guarded),
            at.meets(opposed) + at.meets(blocked),
            at.meets(watched) + at.meets(attacked | attacked.forward(-1)) + at.meets(attacked),
        ]),
        BY_OWN_KING.of([footing, a, b]),
        BY_ENEMY_KING.of([footing, c, d]),
    ]
}

/// The files towards the other wing, from −3, and the ranks ahead, from −6.
#[inline(always)]
fn seen_by<S: Simd>(king: Team<S>, pawn: &Place<S>) -> [Team<S>; 2] {
    let king = Place::of(king);
    let mirror = king.mirror();
    [(pawn.file ^ mirror) + 3 - (king.file ^ mirror), pawn.rank + 6 - king.rank]
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_backward_pawn_on_an_open_file_the_pawn_that_it_guards_and_a_passer() {
        let motifs = [
            LINKS.number([1, 0, 0, 1, 0, 2]),
            LINKS.number([2, 0, 0, 3, 2, 0]),
            BY_OWN_KING.number([0, 6, 8]),
            BY_ENEMY_KING.number([1, 6, 2]),
            BY_ENEMY_KING.number([3, 9, 3]),
        ];
        assert_white_has("1k6/8/8/4p2P/4P3/3P4/8/6K1 w", &motifs);
    }
}
