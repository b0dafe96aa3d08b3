//! Weaker play, for `UCI_Elo`: fewer nodes, and a blurred evaluation.

use crate::{
    board::{Key, Position},
    eval::{Centipawns, winner_against_bare_king},
};

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    pub nodes: u64,
    /// The most that an evaluation is off by.
    blur: Centipawns,
    seed: u64,
}

impl Handicap {
    pub const ELO: std::ops::RangeInclusive<usize> = 1000..=2700;

    /// The same `seed` misjudges the same positions.
    pub fn new(elo: usize, seed: u64) -> Handicap {
        const FEWEST_NODES: f64 = 100.0;
        const ELO_PER_DOUBLING: f64 = 170.0;
        const CLEAR_SIGHTED_ELO: usize = 2300;
        const ELO_PER_CENTIPAWN: usize = 5;
        let doublings = elo.saturating_sub(*Handicap::ELO.start()) as f64 / ELO_PER_DOUBLING;
        Handicap {
            nodes: (FEWEST_NODES * doublings.exp2()) as u64,
            blur: (CLEAR_SIGHTED_ELO.saturating_sub(elo) / ELO_PER_CENTIPAWN) as Centipawns,
            seed,
        }
    }

    /// Players learn the mates against a bare king as a drill, and play them above their rating.
    pub fn at(self, root: &Position) -> Handicap {
        const TIMES_THE_NODES: u64 = 12;
        const FEWEST_NODES: u64 = 6_000;
        match winner_against_bare_king(root) == Some(root.turn) {
            true => {
                Handicap { nodes: FEWEST_NODES.max(TIMES_THE_NODES * self.nodes), blur: 0, ..self }
            }
            false => self,
        }
    }

    pub fn error(&self, key: Key) -> Centipawns {
        fastrand::Rng::with_seed(key ^ self.seed).i32(-self.blur..=self.blur)
    }
}
