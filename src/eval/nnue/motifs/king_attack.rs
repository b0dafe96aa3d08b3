//! The motifs of the attack on the enemy king.

use fearless_simd::Simd;
use shakmaty::{Bitboard, Rank};

use super::{
    kind::kinds,
    pieces,
    sets::{Pair, Sets},
    survey::Survey,
};

kinds! { pieces::END;
    /// A bit for each role that has a safe check, and the other checks but the queen's.
    CHECKS[16, 3],
    /// The squares round the king that are attacked, and those attacked twice.
    ZONE[8, 4],
    /// Those that only he or his queen guard, and his flights.
    WEAK_ZONE[4, 5],
    /// The squares that a queen in his place would reach, and whether the attacker has one.
    EXPOSURE[16, 2],
    /// His pawns there, the files that have none, and the pawns that storm him.
    SHELTER[4, 4, 3],
    /// The attacks on his wing, by twos, and its squares that are guarded twice, by threes.
    WING[12, 4],
    /// The queen's backed checks beside him; a check along his back rank, and a safe one; whether he
    /// can leave that rank; and the queen's safe checks.
    MATING[3, 3, 2, 3],
    /// His right to castle on his own wing, and whether the way is clear; the same on the other; and his
    /// minor pieces that are still at home.
    CASTLING[3, 3, 4],
}

#[inline(always)]
pub fn of<S: Simd>(survey: &Survey<S>, castling: Bitboard) -> [Pair<S>; 8] {
    let &Survey { ref ours, ref theirs, ref to_king, safe, .. } = survey;
    let (zone, lines) = (theirs.zone, to_king.diagonal | to_king.straight);
    let (knight, bishop, rook, queen) = (
        to_king.jumps & ours.by_knight,
        to_king.diagonal & ours.by_bishop,
        to_king.straight & ours.by_rook,
        lines & ours.by_queen & safe,
    );
    let roles = (knight & safe).any() + (bishop & safe).any() * 2 + (rook & safe).any() * 4;
    let risky = (knight | bishop | rook) & !safe & !ours.men;
    let (pressed, flights) = (zone & ours.attacked, theirs.by_king & !ours.attacked & !theirs.men);

    let files = zone.whole_files();
    let bare = (files & !theirs.front).on_ranks(Rank::First, Rank::First);
    let storm = ours.pawns & (zone | zone.forward(-2));
    let wing = files.on_ranks(Rank::Fourth, Rank::Eighth);
    let attacks = (wing & ours.attacked).count() + (wing & ours.twice).count();
    // A third, for numbers as small as these.
    let guards = ((wing & theirs.twice).count() * 11) >> 5;

    let contact = theirs.by_king & ours.by_queen & ours.twice & !theirs.twice & !ours.men;
    let heavy = to_king.straight & (ours.by_rook | ours.by_queen) & !ours.men;
    let back_rank = heavy.on_ranks(Rank::Eighth, Rank::Eighth);

    let rooks = theirs.rooks & castling.0;
    let (near, far) = (rooks & theirs.king.wing(), rooks & !theirs.king.wing());
    let at_home = (theirs.knights | theirs.bishops).on_ranks(Rank::Eighth, Rank::Eighth);
    [
        CHECKS.of([roles + queen.any() * 8, risky.count()]),
        ZONE.of([pressed.count(), (zone & ours.twice).count()]),
        WEAK_ZONE.of([(pressed & theirs.weak).count(), flights.count()]),
        EXPOSURE.of([(lines & !theirs.men).count(), ours.queens.any()]),
        SHELTER.of([(theirs.pawns & zone).count(), bare.count(), storm.count()]),
        WING.of([attacks >> 1, guards]),
        MATING.of([
            contact.count(),
            back_rank.any() + (back_rank & !theirs.attacked).any(),
            flights.on_ranks(Rank::First, Rank::Seventh).any(),
            queen.count(),
        ]),
        CASTLING.of([
            near.any() + (near & lines).any(),
            far.any() + (far & lines).any(),
            at_home.count(),
        ]),
    ]
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn queen_and_knight_bear_on_a_castled_king() {
        // Only the king guards h7, so the queen's check there is safe.
        let motifs = [
            CHECKS.number([8, 0]),
            ZONE.number([4, 2]),
            WEAK_ZONE.number([1, 1]),
            SHELTER.number([3, 0, 0]),
            MATING.number([1, 0, 0, 1]),
        ];
        assert_white_has("5rk1/5ppp/8/6NQ/8/8/8/6K1 w", &motifs);
    }

    #[test]
    fn a_king_may_castle_short_at_once_and_long_once_his_knight_moves() {
        let motifs = [CASTLING.number([2, 1, 1])];
        assert_white_has("rn2k2r/8/8/8/8/8/8/4K3 w kq", &motifs);
    }
}
