//! The motifs of each piece. Their first measure is its role, from the knight.

use fearless_simd::prelude::*;

use super::{
    kind::kinds,
    rays::knight_jumps,
    sets::{Place, Sets, Team, by_role, for_all_roles as all, pairs, swapped, team},
    survey::{Squad, Survey, attacks_of},
};

kinds! { 0;
    /// The squares that it reaches and no enemy pawn guards, half of those where it is safe, and
    /// whether one of these checks.
    MOBILITY[4, 12, 4, 2],
    /// Its cheapest attacker; how firmly it is guarded; its safe moves; and whether it shields its
    /// queen, or its king.
    STANDING[4, 5, 4, 3, 3],
    /// Its squares near the enemy king, the loosely held men that it attacks, its distance, and
    /// whether it attacks a minor piece.
    BEARING[4, 3, 3, 4, 2],
    /// See [`among_pawns`]; and half its rank.
    AMONG_PAWNS[4, 6, 5, 4],
    /// How much it has in prospect: a slider through all men but pawns, a knight in two jumps.
    /// Whether that is near the enemy king, or is he; and the queen; and a rook or a loose piece.
    PROSPECTS[4, 7, 3, 2, 2],
    /// The attacked friends that it guards alone, and with other pieces; its squares by its own king;
    /// and whether it watches an enemy passer, its way, or both.
    DUTY[4, 3, 3, 3, 3],
}

/// Lanes without a piece hold motifs of no meaning.
#[inline(always)]
pub fn of<S: Simd>(survey: &Survey<S>, &Squad { at, attacks }: &Squad<S>) -> [Team<S>; 6] {
    let Survey { ours, theirs, to_king, .. } = survey;
    let (role, place) = (by_role(at.token(), [0, 1, 2, 3]), Place::of(at));
    let enemy_king = Place::of(all(theirs.king));

    let by_rook = theirs.by_light | theirs.by_rook;
    let by_cheaper = team([theirs.by_pawn, theirs.by_pawn, theirs.by_light, by_rook]);
    let safe = attacks & !(by_cheaper | all(theirs.attacked & !ours.twice | ours.men));
    let open = attacks & all(!(survey.stuck_pawns() | ours.king | theirs.by_pawn));
    let mobility = open.count() >> by_role(at.token(), [0, 0, 0, 1]);
    let checks = safe & team(to_king.by_role());

    let attacker = at.meets(theirs.attacked)
        + at.meets(by_rook)
        + at.meets(theirs.by_light)
        + at.meets(theirs.by_pawn);
    let guard = at.meets(ours.attacked) + at.meets(ours.twice) + at.meets(ours.by_pawn) * 2;
    let pin = at.meets(swapped(survey.to_queen.shields)) + at.meets(swapped(to_king.shields)) * 2;

    let [first, second] = among_pawns(survey, at, &place, &enemy_king);

    let [_, bishops, rooks, queens] = attacks_of(at, all(!(ours.pawns | theirs.pawns)));
    let knights = knight_jumps(pairs(safe)[0]) & !(theirs.by_pawn | ours.pawns);
    let prospects = team([knights, bishops, rooks, queens]);
    let wards = attacks & all(ours.men & theirs.attacked);
    [
        MOBILITY.of([role, mobility, (safe.count() + 1) >> 1, checks.any()]),
        STANDING.of([role, attacker, guard, safe.count(), pin]),
        BEARING.of([
            role,
            (attacks & all(theirs.zone)).count(),
            (attacks & all(theirs.men & !theirs.by_pawn)).count(),
            place.distance(&enemy_king).at_least(at.all(2)) - 2,
            attacks.meets(theirs.knights | theirs.bishops),
        ]),
        AMONG_PAWNS.of([role, first, second, place.rank >> 1]),
        PROSPECTS.of([
            role,
            prospects.count() >> by_role(at.token(), [2, 1, 1, 2]),
            prospects.meets(theirs.zone) + prospects.meets(theirs.king),
            prospects.meets(theirs.queens),
            prospects.meets(theirs.rooks | theirs.pieces & !theirs.attacked),
        ]),
        DUTY.of([
            role,
            (wards & all(!ours.twice)).count(),
            (wards & all(ours.twice & !ours.by_pawn)).count(),
            (attacks & all(ours.zone)).count(),
            attacks.meets(theirs.passers) + attacks.meets(theirs.passers.span(-1)),
        ]),
    ]
}

/// For a knight: whether a pawn could drive it off, how far its king is, and how closed the game is.
/// For a bishop: its own pawns on its colour, and those that are stuck there.
/// For the others: the pawns on its file, and how far that is from the enemy king's.
#[inline(always)]
fn among_pawns<S: Simd>(
    survey: &Survey<S>,
    at: Team<S>,
    place: &Place<S>,
    enemy_king: &Place<S>,
) -> [Team<S>; 2] {
    let (Survey { ours, theirs, .. }, simd, none) = (survey, at.token(), survey.empty.all(0));
    let (stuck, rams) = (survey.stuck_pawns(), ours.pawns & theirs.pawns.forward(-1));
    let (knights, heavy) = (by_role(simd, [!0, 0, 0, 0]), by_role(simd, [0, 0, !0, !0]));
    let (shade, file) = (at.shades(), place.whole_file() & heavy);
    let driven = at & all(theirs.front.beside().forward(-1)) & knights;
    let from_king = place.distance(&Place::of(all(ours.king)));
    let first = file.meets(ours.pawns)
        + file.meets(stuck)
        + (file & all(theirs.pawns) | driven).any() * 3
        + (from_king.at_most(at.all(5)) >> 1 & knights)
        + (shade & team([none, ours.pawns, none, none])).count();
    let blocked = (shade | knights) & team([rams, stuck, none, none]);
    [first, blocked.count() + (place.file.gap_to(enemy_king.file) & heavy)]
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_trapped_bishop_has_no_safe_square() {
        // It reaches b8, which the rook guards, and b6, which a pawn does.
        let motifs = [
            MOBILITY.number([1, 1, 0, 0]),
            STANDING.number([1, 2, 0, 0, 0]),
            AMONG_PAWNS.number([1, 1, 0, 3]),
            PROSPECTS.number([1, 1, 0, 0, 0]),
        ];
        assert_white_has("r3k3/B1p5/1p6/8/8/8/6PP/6K1 w", &motifs);
    }

    #[test]
    fn a_pinned_knight_and_a_rook_that_looks_through_its_bishop_at_the_queen() {
        let motifs = [STANDING.number([0, 3, 0, 2, 2]), PROSPECTS.number([2, 6, 1, 1, 0])];
        assert_white_has("3qk3/8/8/8/1b6/2NB4/4P3/3RK3 w", &motifs);
    }

    #[test]
    fn a_rook_watches_a_passer_and_alone_guards_a_knight() {
        let motifs = [DUTY.number([2, 1, 0, 0, 2]), BEARING.number([2, 0, 1, 3, 0])];
        assert_white_has("4k3/8/7b/8/8/p7/8/R1N1K3 w", &motifs);
    }
}
