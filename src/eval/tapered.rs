//! Values that slide from the middlegame to the ending as the pieces come off.

use std::ops::{Add, AddAssign, Mul, Sub};

use shakmaty::Role;

use super::Centipawns;
use crate::board::Position;

/// From 0 with only kings and pawns to `FULL` with every piece.
#[derive(Clone, Copy)]
pub struct Phase(pub i32);

impl Phase {
    pub const FULL: i32 = 24;

    #[inline(always)]
    pub fn of(pos: &Position) -> Phase {
        let count = |role| pos.by_role(role).count() as i32;
        let minors = count(Role::Knight) + count(Role::Bishop);
        Phase(Phase::FULL.min(minors + 2 * count(Role::Rook) + 4 * count(Role::Queen)))
    }
}

/// Both values in one number, so that one addition serves the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i32);

impl Tapered {
    pub fn new(middlegame: Centipawns, ending: Centipawns) -> Tapered {
        Tapered(middlegame.wrapping_add(ending << 16))
    }

    /// The middlegame's and the ending's.
    pub fn parts(self) -> [Centipawns; 2] {
        [(self.0 as i16).into(), self.0.wrapping_add(1 << 15) >> 16]
    }

    pub fn at(self, Phase(phase): Phase) -> Centipawns {
        let [middlegame, ending] = self.parts();
        (middlegame * phase + ending * (Phase::FULL - phase)) / Phase::FULL
    }
}

impl Add for Tapered {
    type Output = Tapered;

    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0.wrapping_add(other.0))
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
        Tapered(self.0.wrapping_sub(other.0))
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    fn mul(self, times: i32) -> Tapered {
        Tapered(self.0.wrapping_mul(times))
    }
}
