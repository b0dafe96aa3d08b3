//! What the network sees of a position.

use shakmaty::{Color, Square};

use crate::board::{Man, Position};

/// One for each man on each square.
pub const INPUTS: usize = 768;

/// One side's perspective: he is White, and his king is on the queen's wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u16);

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> View {
        const OTHER_COLOUR_AND_RANK: u16 = 64 | 56;
        const OTHER_FILE: u16 = 7;
        View(color.fold_wb(0, OTHER_COLOUR_AND_RANK) | ((king as u16 >> 2 & 1) * OTHER_FILE))
    }

    #[inline(always)]
    pub fn of(pos: &Position, color: Color) -> View {
        View::new(color, pos.king(color))
    }

    #[inline(always)]
    pub fn input(self, man: Man) -> usize {
        usize::from(man.0 ^ self.0)
    }
}
