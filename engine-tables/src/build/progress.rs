//! What a build tells its caller.

use std::time::Duration;

use super::costs;
use crate::{Error, Material, index::Half};

/// News from a build.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Another build is making this table, and this one waits for it.
    Waiting(Material),
    /// The table's file is damaged in this way, and will be replaced.
    Replacing(Error),
    /// Solving begins.
    Started(Material),
    /// The table goes on from the checkpoint of a build that was stopped.
    Resumed(Material),
    /// So much more of [`Plan::work`](super::Plan::work) is done.
    Advanced(u64),
    /// The table has a mate too long for its values, or needs one that has. The others go on.
    LeftOut(Material),
    /// A file of the table's best promotions is written.
    #[non_exhaustive]
    Promotions {
        /// The table.
        material: Material,
        /// The file's length.
        bytes: u64,
    },
    /// The table was built on the way to others, which no longer need it.
    Removed(Material),
    /// The table is written.
    #[non_exhaustive]
    Finished {
        /// The table.
        material: Material,
        /// Its file's length.
        bytes: u64,
        /// The part of its time that went into reading the tables it depends on and solving.
        solving: Duration,
    },
}

/// Tells a table's rows at a steady pace, though one half may take many times as long as the other.
pub(super) struct Gauge {
    /// Each half's rows, and its estimated time.
    halves: Vec<(u64, f64)>,
    done: u64,
    told: u64,
}

impl Gauge {
    pub fn new(material: Material) -> Gauge {
        let of = |half: Half| (half.rows(), costs::seconds(half));
        Gauge { halves: Half::to_solve(material).map(of).collect(), done: 0, told: 0 }
    }

    /// Given so many more rows done, how many to tell.
    pub fn advance(&mut self, rows: u64) -> u64 {
        self.done += rows;
        let (mut left, mut all, mut spent, mut whole) = (self.done, 0, 0.0, 0.0);
        for &(rows, seconds) in &self.halves {
            spent += seconds * (left.min(rows) as f64 / rows as f64);
            (left, all, whole) = (left.saturating_sub(rows), all + rows, whole + seconds);
        }
        let due = (all as f64 * (spent / whole)) as u64;
        due - std::mem::replace(&mut self.told, due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winning_half_counts_for_most_and_all_rows_are_told() {
        let (mut gauge, half) = (Gauge::new("KQvKR".parse().unwrap()), 10 * 64 * 64);
        let first = gauge.advance(half);
        assert!(first > 3 * half / 2);
        assert_eq!(first + gauge.advance(half / 2) + gauge.advance(half / 2), 2 * half);
    }
}
