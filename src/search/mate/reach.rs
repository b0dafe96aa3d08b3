//! The squares that one side attacks.

use shakmaty::{Bitboard, ByRole, Color, Role, attacks};

use crate::board::{Position, attacks_of, forward};

/// Through the enemy king, which cannot hide behind itself.
#[derive(Default)]
pub struct Reach {
    pub by_role: ByRole<Bitboard>,
    pub all: Bitboard,
    pub twice: Bitboard,
    /// About how many moves the side has, but for the king's.
    pub mobility: usize,
}

impl Reach {
    #[inline(always)]
    pub fn of(pos: &Position, color: Color) -> Reach {
        let (occupied, own) = (pos.occupied().without(pos.king(!color)), pos.by_color(color));
        let pushes = forward(color, pos.men(color, Role::Pawn)) & !pos.occupied();
        let mut reach = Reach { mobility: pushes.count(), ..Reach::default() };
        reach.add(Role::Pawn, pos.pawn_attacks(color));
        reach.add(Role::King, attacks::king_attacks(pos.king(color)));
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            for from in pos.men(color, role) {
                let squares = attacks_of(from, role.of(color), occupied);
                reach.add(role, squares);
                reach.mobility += (squares & !own).count();
            }
        }
        reach
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }

    /// Where the side's pieces can give check.
    pub fn checks(&self, pos: &Position, color: Color) -> Bitboard {
        let (from, by) = (pos.checking_squares(color), &self.by_role);
        let by_minor = by.knight & from.knight | by.bishop & from.bishop;
        (by_minor | by.rook & from.rook | by.queen & from.queen) & !pos.by_color(color)
    }

    /// What a man other than the king attacks.
    pub fn without_king(&self) -> Bitboard {
        self.all & !self.by_role.king | self.twice
    }
}
