//! What the enemy attacks, as the side to move sees it.

use shakmaty::{Bitboard, Role, attacks};

use super::{Position, attacks_of};

#[derive(Clone, Copy, Default)]
pub struct Threats {
    pub all: Bitboard,
    /// By the role's number.
    by_cheaper: [Bitboard; 7],
    /// Where the king can step.
    pub flights: Bitboard,
    /// The enemy has a check, and of his men two or more bear on the king's neighbouring squares:
    /// more than it has flights. His pawns and king count as one.
    pub presses_king: bool,
}

impl Threats {
    #[inline(always)]
    pub fn of(pos: &Position) -> Threats {
        let (us, them) = (pos.turn, !pos.turn);
        let (by_pawn, by_king) = (pos.pawn_attacks(them), attacks::king_attacks(pos.king(them)));
        let ring = attacks::king_attacks(pos.king(us));
        let mut attackers = usize::from(ring.intersects(by_pawn | by_king));
        let knight = reach(pos, Role::Knight, ring, &mut attackers);
        let bishop = reach(pos, Role::Bishop, ring, &mut attackers);
        let rook = reach(pos, Role::Rook, ring, &mut attackers);
        let queen = reach(pos, Role::Queen, ring, &mut attackers);
        let by_minor = by_pawn | knight | bishop;
        let all = by_minor | rook | queen | by_king;

        let none = Bitboard::EMPTY;
        let flights = ring & !all & !pos.by_color(us);
        let has_check = || {
            let from = pos.checking_squares(them);
            let by_minor = knight & from.knight | bishop & from.bishop;
            !(by_minor | rook & from.rook | queen & from.queen).is_subset(pos.by_color(them))
        };
        Threats {
            all,
            by_cheaper: [none, none, by_pawn, by_pawn, by_minor, by_minor | rook, none],
            flights,
            presses_king: attackers > 1 && attackers > flights.count() && has_check(),
        }
    }

    /// The pieces of the side to move that a cheaper man attacks.
    #[inline(always)]
    pub fn outranked(&self, pos: &Position) -> Bitboard {
        let attacked = |role| self.against(role) & pos.men(pos.turn, role);
        attacked(Role::Knight)
            | attacked(Role::Bishop)
            | attacked(Role::Rook)
            | attacked(Role::Queen)
    }

    /// Where such a man could be taken by a cheaper one.
    #[inline(always)]
    pub fn against(&self, role: Role) -> Bitboard {
        self.by_cheaper[role as usize]
    }
}

/// What the enemy's men of one role attack, through the king too. Counts those that reach the `ring`.
#[inline(always)]
fn reach(pos: &Position, role: Role, ring: Bitboard, attackers: &mut usize) -> Bitboard {
    let (them, mut reach) = (!pos.turn, Bitboard::EMPTY);
    let occupied = pos.occupied().without(pos.king(pos.turn));
    for from in pos.men(them, role) {
        let attacked = attacks_of(from, role.of(them), occupied);
        *attackers += usize::from(attacked.intersects(ring));
        reach |= attacked;
    }
    reach
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;

    fn threats(fen: &str) -> Threats {
        Threats::of(&Position::of(&crate::fen::parse(fen).unwrap()))
    }

    #[test]
    fn a_king_is_pressed_by_two_men_with_a_check_when_it_lacks_room() {
        for (fen, is_pressed) in [
            ("5rk1/5ppp/8/6NQ/8/8/8/6K1 b", true),
            ("5rk1/5ppp/8/7Q/8/8/8/6K1 b", false),
            ("8/8/8/4k3/8/8/3R1P2/3BK3 b", false),
            ("5rk1/5ppp/8/8/8/8/8/5RKR b", false),
        ] {
            assert_eq!(threats(fen).presses_king, is_pressed, "{fen}");
        }
    }

    #[test]
    fn only_a_cheaper_man_is_a_peril() {
        let threats = threats("r3k3/8/8/8/8/8/8/4K3 w");
        assert!(threats.against(Role::Queen).contains(Square::A4));
        assert!(threats.all.contains(Square::A4) && threats.against(Role::Rook).is_empty());
    }
}
