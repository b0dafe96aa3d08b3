//! The chances of a win, a draw and a loss that go with a score.

use std::ops::RangeInclusive;

use super::{Centipawns, Phase, Tapered};

/// A win's chance is a logistic curve in the score; a loss's is its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutcomeModel {
    /// The score that wins half the games.
    pub margin: Tapered,
    /// So many centipawns multiply the odds by e.
    pub spread: Tapered,
}

impl OutcomeModel {
    /// Of each of its four numbers.
    pub const RANGE: RangeInclusive<Centipawns> = 1..=800;

    /// Of a win, a draw and a loss.
    pub fn chances(self, score: Centipawns, phase: Phase) -> [f64; 3] {
        let (margin, spread) = (self.margin.at(phase).max(1), self.spread.at(phase).max(1));
        let win = |score| 1.0 / (1.0 + (f64::from(margin - score) / f64::from(spread)).exp());
        [win(score), (1.0 - win(score) - win(-score)).max(0.0), win(-score)]
    }
}
