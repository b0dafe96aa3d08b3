//! The motifs of the material.

use fearless_simd::Simd;

use super::{
    contact,
    kind::kinds,
    sets::{Pair, Sets, swapped},
    survey::Survey,
};

kinds! { contact::END;
    /// Queens, rooks and minor pieces; then 1 for opposite bishops and 2 for the pair.
    PIECES[2, 3, 5, 3],
    /// Its own, and the enemy's.
    PAWNS[9, 9],
    /// Its lead in queens, rooks, minor pieces, bishops and pawns.
    IMBALANCE[3, 3, 3, 3, 5],
}

#[inline(always)]
pub fn of<S: Simd>(Survey { ours, theirs, .. }: &Survey<S>) -> [Pair<S>; 3] {
    let (pawns, bishops, rooks) = (ours.pawns.count(), ours.bishops.count(), ours.rooks.count());
    let (minors, queens) = ((ours.knights | ours.bishops).count(), ours.queens.count());
    let (shades, more) = (ours.bishops.shades(), ours.bishops.without_first());
    let alike = !(shades ^ swapped(shades)) | more | theirs.bishops.without_first();
    [
        PIECES.of([queens, rooks, minors, (alike.any() ^ 1) + more.any() * 2]),
        PAWNS.of([pawns, swapped(pawns)]),
        IMBALANCE.of([
            lead(queens, 1),
            lead(rooks, 1),
            lead(minors, 1),
            lead(bishops, 1),
            lead(pawns, 2),
        ]),
    ]
}

/// Numbered from a deficit of `most`.
#[inline(always)]
fn lead<S: Simd>(men: Pair<S>, most: u64) -> Pair<S> {
    (men + most).at_least(swapped(men)) - swapped(men)
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_rook_for_a_pawn_with_opposite_bishops() {
        let motifs =
            [PIECES.number([0, 1, 1, 1]), PAWNS.number([1, 2]), IMBALANCE.number([1, 2, 1, 1, 1])];
        assert_white_has("2b1k3/pp6/8/8/8/8/P7/R1B1K3 w", &motifs);
    }
}
