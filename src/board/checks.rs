//! Which moves give check, without making them.

use shakmaty::{Bitboard, ByRole, Color, Role, Square, attacks};

use super::{Move, Position, bishop_attacks, rook_attacks};

/// The ways in which the side to move can give check. One that only castling, a promotion or a
/// pawn taken en passant brings about is not seen.
#[derive(Clone, Copy)]
pub struct Checks {
    king: Square,
    squares: ByRole<Bitboard>,
    /// Men that alone stand between a slider of their own and the king.
    screens: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn of(pos: &Position) -> Checks {
        let (king, screens) = (pos.king(!pos.turn), pos.shields(!pos.turn));
        Checks { king, squares: pos.checking_squares(pos.turn), screens }
    }

    #[inline(always)]
    pub fn include(&self, pos: &Position, mv: Move) -> bool {
        self.direct(pos.mover(mv)).contains(mv.to()) || self.is_discovery(mv)
    }

    /// Where such a man would attack the king.
    #[inline(always)]
    pub fn direct(&self, role: Role) -> Bitboard {
        self.squares[role]
    }

    #[inline(always)]
    pub fn is_discovery(&self, mv: Move) -> bool {
        self.screens.contains(mv.from()) && !attacks::aligned(self.king, mv.from(), mv.to())
    }

    /// Where the mover's man on `from` would give check.
    #[inline(always)]
    pub fn targets(&self, pos: &Position, from: Square) -> Bitboard {
        let direct = self.direct(pos.role_of(from));
        if self.screens.contains(from) { direct | !attacks::ray(self.king, from) } else { direct }
    }
}

impl Position {
    /// The men of either side that alone stand between this side's king and an enemy slider.
    #[inline(always)]
    pub fn shields(&self, color: Color) -> Bitboard {
        let (king, mut shields) = (self.king(color), Bitboard::EMPTY);
        for slider in self.snipers(color) {
            let between = attacks::between(king, slider) & self.occupied();
            if !between.more_than_one() {
                shields |= between;
            }
        }
        shields
    }

    /// The enemy sliders that would check a side's king on an empty board.
    #[inline(always)]
    pub fn snipers(&self, color: Color) -> Bitboard {
        let king = self.king(color);
        let sliders = bishop_attacks(king, Bitboard::EMPTY) & self.diagonal_sliders()
            | rook_attacks(king, Bitboard::EMPTY) & self.straight_sliders();
        sliders & self.by_color(!color)
    }

    /// For each of a side's men, the squares from which it would give check.
    #[inline(always)]
    pub fn checking_squares(&self, color: Color) -> ByRole<Bitboard> {
        let king = self.king(!color);
        let bishop = bishop_attacks(king, self.occupied());
        let rook = rook_attacks(king, self.occupied());
        let (pawn, knight) = (attacks::pawn_attacks(!color, king), attacks::knight_attacks(king));
        ByRole { pawn, knight, bishop, rook, queen: bishop | rook, king: Bitboard::EMPTY }
    }

    /// Whether the enemy king would have no empty square to flee to from this check.
    pub fn leaves_no_flight(&self, mv: Move) -> bool {
        let child = self.after(mv);
        let king = child.king(child.turn);
        let is_guarded = |square| child.is_attacked(square, child.occupied().without(king));
        (attacks::king_attacks(king) & !child.occupied()).into_iter().all(is_guarded)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, uci::UciMove};

    use super::*;

    #[test]
    fn a_check_is_foreseen_exactly_when_the_move_gives_one() {
        let (mut random, mut discovered) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..60 {
            let mut pos = Position::of(&Chess::new());
            while let Some(next) = random.choice(pos.legal_moves()).filter(|_| pos.clock < 50) {
                let checks = Checks::of(&pos);
                for mv in pos.legal_moves().into_iter().filter(|mv| mv.is_plain()) {
                    let mut child = pos.clone();
                    child.make(mv);
                    assert_eq!(checks.include(&pos, mv), child.is_check(), "{pos:?}");
                    discovered += usize::from(child.checkers.without(mv.to()).any());
                }
                pos.make(next);
            }
        }
        assert!(discovered > 100);
    }

    #[test]
    fn a_square_behind_the_king_is_no_flight() {
        for (fen, is_trapped) in
            [("6k1/5ppp/8/8/8/8/8/R5K1 w", true), ("6k1/5pp1/7p/8/8/8/8/R5K1 w", false)]
        {
            let position = crate::fen::parse(fen).unwrap();
            let mv = Move::of("a1a8".parse::<UciMove>().unwrap().to_move(&position).unwrap());
            assert_eq!(Position::of(&position).leaves_no_flight(mv), is_trapped, "{fen}");
        }
    }
}
