//! What a quiet move does to the attacks on the board, whatever its squares are.

use std::num::NonZeroU16;

use shakmaty::{Bitboard, Role, attacks};

use crate::{
    board::{Move, Position, Threats, beside, forward},
    eval::reach::Reach,
};

/// A role, whether a piece of the mover is in danger, a check, and a bit for each set of squares in
/// [`Patterns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(NonZeroU16);

pub const PATTERNS: usize = 8 << (2 + 2 + TARGET_BITS);
const TARGET_BITS: usize = 5;

impl Pattern {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) % PATTERNS
    }
}

/// The squares that decide the patterns of one position's moves.
pub struct Patterns {
    /// Two bits for how a man stands: safe, attacked, hanging, or attacked by a cheaper one.
    origins: [Bitboard; 2],
    /// By role: the same two for where it goes, and whether it there attacks a dearer man, attacks a loose
    /// one, and guards the square of a friend that hangs, which may be itself.
    targets: [[Bitboard; TARGET_BITS]; 7],
    is_in_danger: bool,
}

/// By role, the squares from which the mover would attack one of `men`.
#[inline(always)]
fn attacking(pos: &Position, men: Bitboard) -> [Bitboard; 7] {
    let [mut knight, mut bishop, mut rook, mut king] = [Bitboard::EMPTY; _];
    for at in men {
        knight |= attacks::knight_attacks(at);
        bishop |= attacks::bishop_attacks(at, pos.occupied());
        rook |= attacks::rook_attacks(at, pos.occupied());
        king |= attacks::king_attacks(at);
    }
    [Bitboard::EMPTY, beside(forward(!pos.turn, men)), knight, bishop, rook, bishop | rook, king]
}

impl Patterns {
    #[inline(always)]
    pub fn of(pos: &Position, threats: &Threats) -> Patterns {
        let (us, ours, attacked) = (pos.turn, Reach::of(pos, pos.turn), threats.all);
        let men = |color| pos.by_color(color) & !pos.by_role(Role::King);
        let (outranked, hanging) = (threats.outranked(pos), men(us) & attacked & !ours.all);
        let loose = attacking(pos, men(!us) & !attacked & !ours.all);
        let guarding = attacking(pos, hanging);

        let mut dearer = [Bitboard::EMPTY; 7];
        dearer[Role::Pawn as usize] = beside(forward(!us, pos.pieces(!us)));
        for at in pos.straight_sliders() & men(!us) {
            dearer[Role::Knight as usize] |= attacks::knight_attacks(at);
            dearer[Role::Bishop as usize] |= attacks::bishop_attacks(at, pos.occupied());
        }
        for at in pos.men(!us, Role::Queen) {
            dearer[Role::Rook as usize] |= attacks::rook_attacks(at, pos.occupied());
        }

        let bits = |hanging: Bitboard, outranked: Bitboard| {
            [attacked & !hanging | outranked, hanging | outranked]
        };
        let mut targets = [[Bitboard::EMPTY; _]; _];
        for role in Role::ALL {
            // A piece attacks the square that it goes to, and a pawn does not.
            let guarded = if role == Role::Pawn { ours.all } else { ours.twice };
            let ([low, high], at) =
                (bits(attacked & !guarded, threats.against(role)), role as usize);
            targets[at] = [low, high, dearer[at], loose[at], guarding[at]];
        }
        let is_in_danger = pos.pieces(us).intersects(hanging | outranked);
        Patterns { origins: bits(hanging, outranked), targets, is_in_danger }
    }

    #[inline(always)]
    pub fn of_move(&self, pos: &Position, mv: Move, is_check: bool) -> Pattern {
        let role = pos.mover(mv);
        let mut number = 4 * role as u16 + 2 * u16::from(self.is_in_danger) + u16::from(is_check);
        for squares in self.origins {
            number = 2 * number + u16::from(squares.contains(mv.from()));
        }
        for squares in self.targets[role as usize] {
            number = 2 * number + u16::from(squares.contains(mv.to()));
        }
        // Roles count from 1.
        Pattern(NonZeroU16::new(number).unwrap_or(NonZeroU16::MIN))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;

    #[test]
    fn a_pattern_says_what_a_move_flees_risks_attacks_and_guards() {
        // The knight and the h-pawn hang, and all of Black's men are loose.
        let position = crate::fen::parse("2r1k2r/8/8/8/1p5P/2N5/8/R3K3 w").unwrap();
        let pos = &Position::of(&position);
        let patterns = Patterns::of(pos, &Threats::of(pos));
        for (mv, role, origin, target) in [
            ("c3d5", Role::Knight, 0b11, 0b00_011),
            ("a1a3", Role::Rook, 0b00, 0b11_001),
            ("a1a8", Role::Rook, 0b00, 0b01_010),
            ("h4h5", Role::Pawn, 0b01, 0b01_000),
            ("e1f2", Role::King, 0b00, 0b00_000),
        ] {
            let played = Move::of(mv.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let expected = ((4 * role as usize + 2) << 2 | origin) << TARGET_BITS | target;
            assert_eq!(patterns.of_move(pos, played, false).index(), expected, "{mv}");
        }
    }
}
