//! Which men a move displaces, for whatever follows the board incrementally.

use shakmaty::{Color, Role, Square};

/// A man on a square, as a number below 768: `128 × role + 64 × colour + square`, counting roles
/// from the pawn and White as 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man(pub u16);

impl Man {
    #[inline(always)]
    pub fn new(color: Color, role: Role, square: Square) -> Man {
        Man((role as u16 - 1) << 7 | (color as u16) << 6 | square as u16)
    }

    #[inline(always)]
    pub fn parts(self) -> (Color, Role, Square) {
        let role = Role::ALL[usize::from(self.0 >> 7)];
        (Color::from_white(self.0 & 64 != 0), role, Square::new(u32::from(self.0 % 64)))
    }
}

/// A promoted pawn arrives as another man than it left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Pass,
    Quiet { from: Man, to: Man },
    Capture { from: Man, to: Man, victim: Man },
    Castling { from: [Man; 2], to: [Man; 2] },
}
