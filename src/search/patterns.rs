//! What a quiet move does to the attacks on the board, whatever its squares are.

use std::num::NonZeroU16;

use fearless_simd::{prelude::*, u64x8};
use shakmaty::{Bitboard, Role, attacks};

use crate::{
    board::{Checks, Move, Position, Threats, beside, bishop_attacks, forward, rook_attacks},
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
    pub fn is_check(self) -> bool {
        self.0.get() >> (2 + TARGET_BITS) & 1 == 1
    }

    /// Twice whether the enemy attacks the origin, plus whether he attacks the target.
    #[inline(always)]
    pub fn attacked_ends(self) -> usize {
        static ENDS: [u8; 16] = [0, 1, 1, 1, 2, 3, 3, 3, 2, 3, 3, 3, 2, 3, 3, 3];
        ENDS[self.standings()].into()
    }

    /// 1 for a move out of a cheaper man's reach, and -1 for one into it.
    #[inline(always)]
    pub fn escapes(self) -> i32 {
        static ESCAPES: [i32; 16] = [0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1, 1, 1, 1, 0];
        ESCAPES[self.standings()]
    }

    /// Two bits for the origin, and below them two for the target.
    #[inline(always)]
    fn standings(self) -> usize {
        self.index() >> (TARGET_BITS - 2) & 15
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) % PATTERNS
    }
}

/// The squares that decide the patterns of one position's moves.
#[repr(align(64))]
pub struct Patterns {
    /// By role, and from the lowest bit: whether at its target it guards the square of a friend that
    /// hangs, which may be itself; attacks a loose man; and attacks a dearer one. Then two bits for how
    /// it stands there: safe, attacked, hanging, or attacked by a cheaper man. The same two for its
    /// origin, and last the checks.
    squares: [[u64; 8]; 7],
    is_in_danger: bool,
}

/// By role, the squares from which the mover would attack one of `men`.
#[inline(always)]
fn attacking(pos: &Position, men: Bitboard) -> [Bitboard; 7] {
    let [mut knight, mut bishop, mut rook, mut king] = [Bitboard::EMPTY; _];
    for at in men {
        knight |= attacks::knight_attacks(at);
        bishop |= bishop_attacks(at, pos.occupied());
        rook |= rook_attacks(at, pos.occupied());
        king |= attacks::king_attacks(at);
    }
    [Bitboard::EMPTY, beside(forward(!pos.turn, men)), knight, bishop, rook, bishop | rook, king]
}

impl Patterns {
    #[inline(always)]
    pub fn of(pos: &Position, threats: &Threats, checks: &Checks) -> Patterns {
        let (us, ours, attacked) = (pos.turn, Reach::of(pos, pos.turn), threats.all);
        let men = |color| pos.by_color(color) & !pos.by_role(Role::King);
        let (outranked, hanging) = (threats.outranked(pos), men(us) & attacked & !ours.all);
        let loose = attacking(pos, men(!us) & !attacked & !ours.all);
        let guarding = attacking(pos, hanging);

        let mut dearer = [Bitboard::EMPTY; 7];
        dearer[Role::Pawn as usize] = beside(forward(!us, pos.pieces(!us)));
        for at in pos.straight_sliders() & men(!us) {
            dearer[Role::Knight as usize] |= attacks::knight_attacks(at);
            dearer[Role::Bishop as usize] |= bishop_attacks(at, pos.occupied());
        }
        for at in pos.men(!us, Role::Queen) {
            dearer[Role::Rook as usize] |= rook_attacks(at, pos.occupied());
        }

        let bits = |hanging: Bitboard, outranked: Bitboard| {
            [attacked & !hanging | outranked, hanging | outranked]
        };
        let ([origin_high, origin_low], mut squares) = (bits(hanging, outranked), [[0; _]; _]);
        for role in Role::ALL {
            // A piece attacks the square that it goes to, and a pawn does not.
            let guarded = if role == Role::Pawn { ours.all } else { ours.twice };
            let [high, low] = bits(attacked & !guarded, threats.against(role));
            let (at, checks) = (role as usize, checks.direct(role));
            let sets =
                [guarding[at], loose[at], dearer[at], low, high, origin_low, origin_high, checks];
            squares[at] = sets.map(|set| set.0);
        }
        Patterns { squares, is_in_danger: pos.pieces(us).intersects(hanging | outranked) }
    }

    #[inline(always)]
    pub fn of_move<S: Simd>(&self, simd: S, role: Role, mv: Move, is_discovery: bool) -> Pattern {
        let (from, to) = (1 << mv.from() as u32, 1 << mv.to() as u32);
        let ends = u64x8::simd_from(simd, [to, to, to, to, to, from, from, to]);
        let squares = u64x8::load_array_ref(simd, &self.squares[role as usize]);
        let kind = 4 * role as u16 + 2 * u16::from(self.is_in_danger) + u16::from(is_discovery);
        let number = kind << (2 + TARGET_BITS) | (squares & ends).simd_eq(ends).to_bitmask() as u16;
        // Roles count from 1.
        Pattern(NonZeroU16::new(number).unwrap_or(NonZeroU16::MIN))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use shakmaty::uci::UciMove;

    use super::*;

    #[test]
    fn a_pattern_says_what_a_move_flees_risks_attacks_and_guards() {
        // The knight and the h-pawn hang, and all of Black's men are loose.
        let position = crate::fen::parse("2r1k2r/8/8/8/1p5P/2N5/8/R3K3 w").unwrap();
        let pos = &Position::of(&position);
        let patterns = Patterns::of(pos, &Threats::of(pos), &Checks::of(pos));
        for (mv, role, origin, target) in [
            ("c3d5", Role::Knight, 0b11, 0b00_011),
            ("a1a3", Role::Rook, 0b00, 0b11_001),
            ("a1a8", Role::Rook, 0b00, 0b01_010),
            ("h4h5", Role::Pawn, 0b01, 0b01_000),
            ("e1f2", Role::King, 0b00, 0b00_000),
        ] {
            let played = Move::of(mv.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let expected = ((4 * role as usize + 2) << 2 | origin) << TARGET_BITS | target;
            let pattern =
                dispatch!(Level::new(), simd => patterns.of_move(simd, role, played, false));
            assert_eq!(pattern.index(), expected, "{mv}");
        }
    }

    #[test]
    fn a_pattern_holds_the_checks_and_threats_that_it_was_made_from() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let mut pos = Position::of(&shakmaty::Chess::new());
            while let Some(next) = random.choice(pos.legal_moves()).filter(|_| pos.clock < 50) {
                let (threats, checks) = (Threats::of(&pos), Checks::of(&pos));
                let patterns = Patterns::of(&pos, &threats, &checks);
                let mut checking = Vec::new();
                pos.quiet_moves_to(|from| checks.targets(&pos, from), |mv| checking.push(mv));
                for mv in pos.legal_moves().into_iter().filter(|&mv| !pos.is_noisy(mv)) {
                    let (role, is_discovery) = (pos.mover(mv), checks.is_discovery(mv));
                    let pattern = dispatch!(Level::new(), simd => {
                        patterns.of_move(simd, role, mv, is_discovery)
                    });
                    let ends =
                        |set: Bitboard| [mv.from(), mv.to()].map(|at| i32::from(set.contains(at)));
                    let (attacked, outranked) = (ends(threats.all), ends(threats.against(role)));
                    assert_eq!(pattern.attacked_ends() as i32, 2 * attacked[0] + attacked[1]);
                    assert_eq!(pattern.escapes(), outranked[0] - outranked[1]);
                    assert_eq!(pattern.is_check(), checks.include(&pos, mv));
                    assert_eq!(pattern.is_check(), checking.contains(&mv));
                }
                pos.make(next);
            }
        }
    }
}
