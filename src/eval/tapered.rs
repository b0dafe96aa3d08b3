//! Values that slide from the middlegame to the ending as the pieces come off.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Mul, Sub},
};

use shakmaty::Board;

use super::Centipawns;

/// From 0 with only kings and pawns to `FULL` with every piece.
#[derive(Clone, Copy)]
pub struct Phase(i32);

impl Phase {
    const FULL: i32 = 24;

    pub fn of(board: &Board) -> Phase {
        let minors = (board.knights() | board.bishops()).count();
        let weight = minors + 2 * board.rooks().count() + 4 * board.queens().count();
        Phase(Phase::FULL.min(weight as i32))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tapered {
    middlegame: Centipawns,
    ending: Centipawns,
}

impl Tapered {
    pub const ZERO: Tapered = Tapered::new(0, 0);

    pub const fn new(middlegame: Centipawns, ending: Centipawns) -> Tapered {
        Tapered { middlegame, ending }
    }

    pub fn at(self, Phase(phase): Phase) -> Centipawns {
        (self.middlegame * phase + self.ending * (Phase::FULL - phase)) / Phase::FULL
    }

    pub fn when(self, condition: bool) -> Tapered {
        if condition { self } else { Tapered::ZERO }
    }
}

impl Add for Tapered {
    type Output = Tapered;

    fn add(self, other: Tapered) -> Tapered {
        Tapered::new(self.middlegame + other.middlegame, self.ending + other.ending)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Tapered) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    fn sub(self, other: Tapered) -> Tapered {
        Tapered::new(self.middlegame - other.middlegame, self.ending - other.ending)
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    fn mul(self, times: i32) -> Tapered {
        Tapered::new(self.middlegame * times, self.ending * times)
    }
}

impl Sum for Tapered {
    fn sum<I: Iterator<Item = Tapered>>(terms: I) -> Tapered {
        terms.fold(Tapered::ZERO, Add::add)
    }
}
