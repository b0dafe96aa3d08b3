//! The motifs of each passed pawn.

use fearless_simd::Simd;
use shakmaty::Rank;

use super::{
    kind::kinds,
    material,
    sets::{Place, Sets, Team, for_all_roles as all},
    survey::Survey,
};

kinds! { material::END;
    /// Its rank, how near the enemy bars its way, and whether its next square and it are guarded.
    PATH[6, 4, 2, 2],
    /// Its rank, and the steps from its own king and from the enemy's to its next square.
    KINGS[6, 6, 6],
    /// Its rank; a rook or queen behind it, the enemy's or its own; its attackers; and whether its own
    /// side has a bishop of its last square's colour.
    ESCORT[6, 3, 3, 2],
    /// Its rank; the role that blocks it; the squares on its way that only the enemy attacks; and
    /// whether he has such a bishop.
    BLOCKADE[6, 6, 3, 2],
}

/// Of a passer in each lane. Lanes without one hold motifs of no meaning.
#[inline(always)]
pub fn of<S: Simd>(Survey { ours, theirs, empty, .. }: &Survey<S>, at: Team<S>) -> [Team<S>; 4] {
    let (place, next, way) = (Place::of(at), at.forward(1), at.span(1));
    let (rank, stop) = (place.rank - 1, Place { file: place.file, rank: place.rank + 1 });
    let barred = theirs.attacked | theirs.men;
    let bar = way.meets(barred) + next.meets(barred) + next.meets(theirs.men);
    let kings = [Place::of(all(ours.king)), Place::of(all(theirs.king))];

    let men_behind = place.whole_file() & !(way | at) & all(!*empty);
    let nearest = men_behind & !men_behind.span(-1);
    let heavy = ours.rooks | ours.queens;
    let shade = way.on_ranks(Rank::Eighth, Rank::Eighth).shades();
    let blocker = next.meets(theirs.knights | theirs.rooks | theirs.king)
        + next.meets(theirs.bishops | theirs.rooks) * 2
        + next.meets(theirs.queens | theirs.king) * 4;
    [
        PATH.of([rank, bar, next.meets(ours.attacked), at.meets(ours.attacked)]),
        KINGS.of([rank, stop.distance(&kings[0]), stop.distance(&kings[1])]),
        ESCORT.of([
            rank,
            nearest.meets(heavy | theirs.rooks | theirs.queens) + nearest.meets(heavy),
            at.meets(theirs.attacked) + at.meets(theirs.twice),
            shade.meets(ours.bishops),
        ]),
        BLOCKADE.of([
            rank,
            blocker,
            (way & all(theirs.attacked & !ours.attacked)).count(),
            shade.meets(theirs.bishops),
        ]),
    ]
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_passer_with_a_rook_behind_meets_a_king_on_its_last_square() {
        let motifs = [
            PATH.number([3, 1, 0, 1]),
            KINGS.number([3, 5, 2]),
            ESCORT.number([3, 2, 0, 0]),
            BLOCKADE.number([3, 0, 1, 0]),
        ];
        assert_white_has("3k4/8/8/3P4/8/8/8/3RK3 w", &motifs);
    }

    #[test]
    fn a_bishop_blocks_a_passer_that_a_rook_attacks_from_behind() {
        let motifs = [ESCORT.number([3, 1, 1, 0]), BLOCKADE.number([3, 2, 0, 1])];
        assert_white_has("7k/8/3b4/3P4/8/8/3r4/K7 w", &motifs);
    }
}
