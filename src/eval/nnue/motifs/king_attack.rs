//! The motifs of the attack on the enemy king.

use shakmaty::{Bitboard, Rank, Role};

use super::{Motif, Side, kind::kinds, pieces};
use crate::{
    board::{ahead, forward},
    eval::reach::king_zone,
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
}

#[inline(always)]
pub fn find(&Side { pos, color, ours, theirs, .. }: &Side, add: &mut impl FnMut(Motif)) {
    let (zone, lines) = (king_zone(pos.king(!color)), pos.checking_squares(color));
    let weak = ours.all & theirs.weak();
    let safe = !theirs.all | weak & ours.twice;
    let checks = |role: Role| lines[role] & ours.by(role) & !pos.by_color(color);
    let [knight, bishop, rook] = [checks(Role::Knight), checks(Role::Bishop), checks(Role::Rook)];
    let bit = |checks: Bitboard| usize::from(checks.intersects(safe));
    let roles = bit(knight) + 2 * bit(bishop) + 4 * bit(rook) + 8 * bit(checks(Role::Queen));
    add(CHECKS.of([roles, ((knight | bishop | rook) & !safe).count()]));

    let flights = theirs.by(Role::King) & !ours.all & !pos.by_color(!color);
    add(ZONE.of([(zone & ours.all).count(), (zone & ours.twice).count()]));
    add(WEAK_ZONE.of([(zone & weak).count(), flights.count()]));
    let queens = pos.men(color, Role::Queen).count();
    add(EXPOSURE.of([(lines.queen & !pos.by_color(!color)).count(), queens]));

    let (shield, files) = (pos.men(!color, Role::Pawn), zone | ahead(color, zone));
    let bare = files & !ahead(color, shield) & color.relative_rank(Rank::Eighth);
    let storm = pos.men(color, Role::Pawn) & (zone | forward(!color, forward(!color, zone)));
    add(SHELTER.of([(shield & zone).count(), bare.count(), storm.count()]));

    let camp = ahead(color, color.relative_rank(Rank::Third).into());
    let wing = camp & (files | ahead(!color, zone));
    let attacks = (wing & ours.all).count() + (wing & ours.twice).count();
    add(WING.of([attacks / 2, (wing & theirs.twice).count() / 3]));
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn queen_and_knight_bear_on_a_castled_king() {
        // Only the king guards h7, so the queen's check there is safe.
        let motifs =
            [CHECKS.of([8, 0]), ZONE.of([4, 2]), WEAK_ZONE.of([1, 1]), SHELTER.of([3, 0, 0])];
        assert_white_has("5rk1/5ppp/8/6NQ/8/8/8/6K1 w", &motifs);
    }
}
