//! The motifs of threats, and of the fight for squares.

use fearless_simd::Simd;
use shakmaty::Rank;

use super::{
    kind::kinds,
    king_attack,
    rays::each_jump,
    sets::{Pair, Sets},
    survey::Survey,
};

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
    /// The dearest man that it could win, from none to a queen; how many pieces, and pawns; and
    /// whether a piece is pinned, and attacked twice.
    GAINS[5, 3, 3, 3],
    /// A knight's safe forks, and its safe moves that attack anything of worth.
    FORKS[3, 4],
    /// The enemy pawns that nothing guards, and those that are attacked twice and one piece guards at most.
    WEAK_PAWNS[5, 3],
    /// The safe squares in the far half for its rooks, and for its queen; and whether its rooks guard each other.
    ENTRY[5, 5, 2],
    /// Its king's moves, those forward, and the men that he attacks.
    KING_STEPS[7, 3, 3],
}

#[inline(always)]
pub fn of<S: Simd>(survey: &Survey<S>) -> [Pair<S>; 10] {
    let &Survey { ref ours, ref theirs, empty, safe, .. } = survey;
    let hanging = ours.attacked & !theirs.attacked;
    let outranked = theirs.pieces & ours.by_pawn
        | (theirs.rooks | theirs.queens) & ours.by_light
        | theirs.queens & ours.by_rook;
    let (loose, pinned) =
        (theirs.pieces & !theirs.attacked, survey.to_king.shields & theirs.pieces);

    let single = ours.pawns.forward(1) & empty;
    let pushes = single | single.on_ranks(Rank::Third, Rank::Third).forward(1) & empty;
    let pushes = pushes & !theirs.by_pawn & (ours.attacked | !theirs.attacked);
    let pushed_at = pushes.forward(1).beside() & theirs.pieces;
    let targets = theirs.pawns & !theirs.by_pawn & ours.attacked;

    let held = ours.attacked & !theirs.by_pawn & (ours.twice | !theirs.twice);
    let outnumbered = ours.twice & !theirs.twice & !theirs.by_pawn;

    let gains = outranked | theirs.men & !theirs.king & (hanging | ours.twice & theirs.weak);
    let dearest = gains.any()
        + (gains & theirs.pieces).any()
        + (gains & (theirs.rooks | theirs.queens)).any()
        + (gains & theirs.queens).any();

    let steps = ours.by_king & !theirs.attacked & !ours.men;
    let ahead = ours.king.forward(1);
    [
        THREATS.of([(outranked | theirs.pieces & hanging).count(), loose.count()]),
        TARGETS.of([
            (targets & !theirs.attacked).count(),
            (targets & theirs.attacked).count(),
            pushed_at.count(),
        ]),
        PINS.of([pinned.count(), (survey.to_king.shields & ours.pieces).count()]),
        harassment(survey),
        CONTROL.of([held.in_far_half().count()]),
        GAINS.of([
            dearest,
            (gains & theirs.pieces).count(),
            (gains & theirs.pawns).count(),
            pinned.any() + (pinned & ours.twice).any(),
        ]),
        forks(survey),
        WEAK_PAWNS
            .of([(theirs.pawns & !theirs.attacked).count(), (theirs.pawns & outnumbered).count()]),
        ENTRY.of([
            (ours.by_rook & safe).in_far_half().count(),
            (ours.by_queen & !theirs.attacked & !ours.men).in_far_half().count(),
            (ours.by_rook & ours.rooks).any(),
        ]),
        KING_STEPS.of([
            steps.count(),
            (steps & (ahead | ahead.beside())).count(),
            (ours.by_king & theirs.men).count(),
        ]),
    ]
}

#[inline(always)]
fn harassment<S: Simd>(Survey { ours, theirs, to_queen, .. }: &Survey<S>) -> Pair<S> {
    let backed = ours.twice & !theirs.by_pawn & !theirs.twice & !ours.men;
    let posts = backed | !theirs.attacked & !ours.men;
    let by_slider = to_queen.diagonal & ours.by_bishop | to_queen.straight & ours.by_rook;
    HARASSMENT.of([
        (to_queen.jumps & ours.by_knight & posts).count(),
        (by_slider & backed).count(),
        to_queen.snipers.count(),
    ])
}

#[inline(always)]
fn forks<S: Simd>(&Survey { ref ours, ref theirs, safe, .. }: &Survey<S>) -> Pair<S> {
    let victims = theirs.rooks | theirs.queens | theirs.bishops & !theirs.attacked;
    let moves = ours.by_knight & safe;
    let (mut once, mut twice) = (moves.all(0), moves.all(0));
    for squares in each_jump(victims | theirs.king) {
        (twice, once) = (twice | once & squares, once | squares);
    }
    FORKS.of([(moves & twice).count(), (moves & once).count()])
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_pawn_can_step_up_to_a_pinned_knight() {
        let motifs = [
            THREATS.number([1, 1]),
            TARGETS.number([0, 0, 1]),
            PINS.number([1, 0]),
            GAINS.number([2, 1, 0, 1]),
        ];
        assert_white_has("4k3/8/2n5/1B6/3P4/2N5/8/4K3 w", &motifs);
    }

    #[test]
    fn a_knight_can_fork_and_a_rook_can_enter() {
        // The pawn on a7 keeps the knight from b6, and the one on g5 is loose.
        let motifs = [
            FORKS.number([1, 2]),
            WEAK_PAWNS.number([1, 0]),
            ENTRY.number([4, 0, 0]),
            KING_STEPS.number([5, 2, 0]),
        ];
        assert_white_has("r3k3/p7/8/3N2p1/8/8/8/4K2R w", &motifs);
    }
}
