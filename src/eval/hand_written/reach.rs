//! The squares that one side attacks.

use shakmaty::{Bitboard, Color, File, Role, attacks};

use crate::board::{Position, forward};

pub struct Reach {
    by_role: [Bitboard; 7],
    pub all: Bitboard,
    pub twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    pub fn of_king_and_pawns(pos: &Position, color: Color) -> Reach {
        let (none, stepped) = (Bitboard::EMPTY, forward(color, pos.men(color, Role::Pawn)));
        let mut reach = Reach { by_role: [none; _], all: none, twice: none };
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::A)).shift(-1));
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::H)).shift(1));
        reach.add(Role::King, attacks::king_attacks(pos.king(color)));
        reach
    }

    #[inline(always)]
    pub fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }
}
