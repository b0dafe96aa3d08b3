//! The winner and the loser.

use std::ops::{Index, IndexMut, Not};

use shakmaty::Color;

use crate::{Value, row::NO_MATE};

/// A side in a half of a table, where only one of the two is trying to mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Winner,
    Loser,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Winner, Side::Loser];

    /// The colour whose way its pawns move.
    #[inline(always)]
    pub fn color(self) -> Color {
        Color::from_white(self == Side::Winner)
    }

    /// What illegal positions hold with this side to move: the cell that the other side,
    /// choosing among moves, never prefers.
    #[inline(always)]
    pub fn illegal_cell(self) -> u8 {
        match self {
            Side::Winner => 0,
            Side::Loser => NO_MATE,
        }
    }

    /// What a cell means with this side to move.
    pub fn value(self, cell: u8) -> Value {
        match (self, cell) {
            (_, NO_MATE) => Value::Draw,
            (Side::Winner, moves) => Value::Win(moves.into()),
            (Side::Loser, moves) => Value::Loss(moves.into()),
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::Winner => Side::Loser,
            Side::Loser => Side::Winner,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
