//! Scores: centipawns in the middle, mates at both ends, and wins of unknown length between.

use std::ops::{Add, Neg, Sub};

use clockmate_tables::{Outcome, Value};

use crate::eval::Centipawns;

/// Plies from the root.
pub type Ply = usize;

/// For the side to move. A mate is counted from the root of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

/// How a score relates to the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The truth is this or better.
    Lower,
    /// The truth is this or worse.
    Upper,
}

const MATE: i32 = 32_000;
/// Leaves room for the deepest search with the longest mate of any table behind it.
const SLOWEST_MATE: i32 = MATE - 2_000;

/// What Syzygy tables prove, less the plies from the root.
const WIN: i32 = 20_000;
const SLOWEST_WIN: i32 = WIN - 1_000;

impl Score {
    pub const DRAW: Score = Score(0);
    pub const INFINITY: Score = Score(MATE + 1);

    pub fn centipawns(centipawns: Centipawns) -> Score {
        Score(centipawns.clamp(1 - SLOWEST_WIN, SLOWEST_WIN - 1))
    }

    pub fn win_at(ply: Ply) -> Score {
        Score(WIN - ply as i32)
    }

    pub fn mate_in(plies: Ply) -> Score {
        Score(MATE - plies as i32)
    }

    pub fn mated_in(plies: Ply) -> Score {
        -Score::mate_in(plies)
    }

    /// A table's value for a position `ply` plies from the root.
    pub fn of_value(value: Value, ply: Ply) -> Score {
        let plies = ply + value.plies().unwrap_or(0) as Ply;
        match value {
            Value::Win(_) => Score::mate_in(plies),
            Value::Draw => Score::DRAW,
            Value::Loss(_) => Score::mated_in(plies),
        }
    }

    /// For a root move whose result is known, but not its length.
    pub fn of_outcome(outcome: Outcome) -> Score {
        match outcome {
            Outcome::Win => Score::win_at(1),
            Outcome::Draw => Score::DRAW,
            Outcome::Loss => -Score::win_at(1),
        }
    }

    pub fn is_mate(self) -> bool {
        self.0.abs() >= SLOWEST_MATE
    }

    /// A mate or a proven win, for either side.
    pub fn is_decided(self) -> bool {
        self.0.abs() >= SLOWEST_WIN
    }

    pub fn is_won(self) -> bool {
        self.0 >= SLOWEST_WIN
    }

    pub fn is_lost(self) -> bool {
        self.0 <= -SLOWEST_WIN
    }

    /// A cautious value for a score that was guessed to be above `beta`. Neither is decided.
    pub fn halfway_to(self, beta: Score) -> Score {
        Score(self.0.midpoint(beta.0))
    }

    /// A shallow search's lead over `beta` is mostly luck, so less of it is claimed.
    pub fn tempered(self, beta: Score, depth: i32) -> Score {
        let is_guess = self > beta && !self.is_decided() && !beta.is_decided();
        if is_guess { Score(self.0 - (self.0 - beta.0) / (depth + 2)) } else { self }
    }

    pub fn plies_to_mate(self) -> Option<Ply> {
        self.is_mate().then(|| (MATE - self.0.abs()).max(0) as Ply)
    }

    /// Full moves to mate, negative for the side that is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| self.0.signum() * plies.div_ceil(2) as i32)
    }

    pub fn to_centipawns(self) -> Centipawns {
        self.0
    }

    /// For the transposition table, which counts a mate from the position itself.
    pub fn pack(self, ply: Ply) -> i16 {
        (self.0 + if self.is_decided() { self.0.signum() * ply as i32 } else { 0 }) as i16
    }

    pub fn unpack(packed: i16, ply: Ply) -> Score {
        let score = Score(packed.into());
        score - if score.is_decided() { score.0.signum() * ply as i32 } else { 0 }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<Centipawns> for Score {
    type Output = Score;

    fn add(self, margin: Centipawns) -> Score {
        Score(self.0 + margin)
    }
}

impl Sub<Centipawns> for Score {
    type Output = Score;

    fn sub(self, margin: Centipawns) -> Score {
        Score(self.0 - margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_mates_keep_their_length() {
        assert_eq!(Score::of_value(Value::Win(141), 0).moves_to_mate(), Some(141));
        assert_eq!(Score::of_value(Value::Loss(141), 0).moves_to_mate(), Some(-141));
        assert_eq!((-Score::of_value(Value::Loss(140), 1)).moves_to_mate(), Some(141));
        assert_eq!(Score::unpack(Score::mate_in(9).pack(4), 6), Score::mate_in(11));
    }
}
