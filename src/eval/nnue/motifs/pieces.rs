//! The motifs of each piece. Their first measure is its role, from the knight.

use shakmaty::{Bitboard, Role, Square};

use super::{Motif, Side, kind::kinds};
use crate::{
    board::{ahead, distance, forward},
    eval::reach::king_zone,
};

kinds! { 0;
    /// The squares that it reaches and no enemy pawn guards, and half of those where it is safe.
    MOBILITY[4, 12, 4],
    /// Its cheapest attacker, and how firmly it is guarded.
    STANDING[4, 5, 4],
    /// Its squares near the enemy king, the loosely held men that it attacks, and its distance.
    BEARING[4, 3, 3, 4],
    /// See [`among_pawns`].
    AMONG_PAWNS[4, 6, 5],
}

#[inline(always)]
pub fn find(side: &Side, add: &mut impl FnMut(Motif)) {
    of_role(side, Role::Knight, add);
    of_role(side, Role::Bishop, add);
    of_role(side, Role::Rook, add);
    of_role(side, Role::Queen, add);
}

#[inline(always)]
fn of_role(side: &Side, role: Role, add: &mut impl FnMut(Motif)) {
    let &Side { pos, color, ours, theirs, .. } = side;
    let (piece, enemy_king) = (role as usize - Role::Knight as usize, pos.king(!color));
    let by_pawn = theirs.by(Role::Pawn);
    let by_minor = by_pawn | theirs.by(Role::Knight) | theirs.by(Role::Bishop);
    let by_rook = by_minor | theirs.by(Role::Rook);
    let stuck = pos.men(color, Role::Pawn) & forward(!color, pos.occupied());
    let open = !(stuck | pos.men(color, Role::King) | by_pawn);
    let perils = [by_pawn, by_pawn, by_minor, by_rook][piece] | theirs.all & !ours.twice;
    let (safe, targets) = (!perils & !pos.by_color(color), pos.by_color(!color) & !by_pawn);

    for at in pos.men(color, role) {
        let attacked = side.attacks[at as usize];
        let count = |squares: Bitboard| (attacked & squares).count();
        let mobility = count(open) >> u32::from(role == Role::Queen);
        add(MOBILITY.of([piece, mobility, count(safe).div_ceil(2)]));

        let on = |squares: Bitboard| usize::from(squares.contains(at));
        let attacker = on(theirs.all) + on(by_rook) + on(by_minor) + on(by_pawn);
        let guard = on(ours.all) + on(ours.twice) + 2 * on(ours.by(Role::Pawn));
        add(STANDING.of([piece, attacker, guard]));

        let steps = distance(at, enemy_king).saturating_sub(2);
        add(BEARING.of([piece, count(king_zone(enemy_king)), count(targets), steps]));

        let [first, second] = among_pawns(side, role, at, stuck);
        add(AMONG_PAWNS.of([piece, first, second]));
    }
}

#[inline(always)]
fn among_pawns(side: &Side, role: Role, at: Square, stuck: Bitboard) -> [usize; 2] {
    let &Side { pos, color, theirs, .. } = side;
    let (pawns, enemies) = (pos.men(color, Role::Pawn), pos.men(!color, Role::Pawn));
    match role {
        // Whether a pawn could drive it off, how far its king is, and how closed the game is.
        Role::Knight => {
            let may_be_driven = ahead(!color, theirs.by(Role::Pawn)).contains(at);
            let from_king = distance(pos.king(color), at).min(5) / 2;
            [3 * usize::from(may_be_driven) + from_king, (pawns & forward(!color, enemies)).count()]
        }
        // Its own pawns on its colour, and those that are stuck there.
        Role::Bishop => {
            let squares = Bitboard::DARK_SQUARES.0 ^ u64::from(at.is_light()).wrapping_neg();
            [(pawns & squares).count(), (stuck & squares).count()]
        }
        // The pawns on its file, and how far that is from the enemy king's.
        _ => {
            let has = |men: Bitboard| usize::from(men.intersects(Bitboard::from_file(at.file())));
            let files = at.file().distance(pos.king(!color).file());
            [has(pawns) + has(stuck) + 3 * has(enemies), files as usize]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn a_trapped_bishop_has_no_safe_square() {
        // It reaches b8, which the rook guards, and b6, which a pawn does.
        let motifs = [MOBILITY.of([1, 1, 0]), STANDING.of([1, 2, 0]), AMONG_PAWNS.of([1, 1, 0])];
        assert_white_has("r3k3/B1p5/1p6/8/8/8/6PP/6K1 w", &motifs);
    }
}
