//! What a build will take.

use std::time::Duration;

use super::memory;
use crate::{
    Material,
    index::{Half, Layout, Side},
};

/// The tables that a build needs, split by whether the folder has them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Those that are there and sound.
    pub finished: Vec<Material>,
    /// The others, each after all that it depends on.
    pub to_build: Vec<Estimate>,
}

impl Plan {
    /// The rows left to solve.
    pub fn work(&self) -> u64 {
        self.to_build.iter().map(|table| table.work).sum()
    }

    /// About the most memory in use at one time, in bytes.
    pub fn memory(&self) -> u64 {
        self.to_build.iter().map(|table| table.memory).max().unwrap_or(0)
    }

    /// About the space that the new files take, in bytes.
    pub fn disk(&self) -> u64 {
        self.to_build.iter().map(|table| table.disk).sum()
    }
}

/// What one table takes, its dependencies aside.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The table.
    pub material: Material,
    /// The rows of 64 positions to solve.
    pub work: u64,
    /// About the most memory in use at one time, in bytes.
    pub memory: u64,
    /// About the file's length, in bytes.
    pub disk: u64,
    time: Duration,
}

impl Estimate {
    /// Estimates from the men and the number of their positions.
    pub fn of(material: Material) -> Estimate {
        /// The mean to five men. One table may take a few times as much, or next to nothing.
        const DISK_PER_ROW: u64 = 10;

        let (mut work, mut time) = (0, Duration::ZERO);
        for half in Half::to_solve(material) {
            let rows = Layout::new(half).rows() as u64 * half.slices().len() as u64;
            work += rows;
            time += Duration::from_nanos(rows.saturating_mul(nanoseconds_per_row(half)));
        }
        Estimate {
            material,
            work,
            memory: memory::usual(material),
            disk: work * DISK_PER_ROW,
            time,
        }
    }

    /// The least bound on memory within which it can be built, in bytes.
    pub fn least_memory(&self, threads: usize) -> u64 {
        memory::least(self.material, threads)
    }

    /// About how long one core takes to solve and write it.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// Fitted to the five-man tables on a Zen 4. A drawn ending takes far less, but the men alone do
/// not tell which those are.
fn nanoseconds_per_row(half: Half) -> u64 {
    const USUAL: u64 = 4_000;
    /// Nearly every row falls, in many layers.
    const AGAINST_A_BARE_KING: u64 = 10_000;
    /// Each pawn makes the slices smaller, and adds to those that each must read.
    const BY_PAWNS_SQUARED: u64 = 1_500;

    let pawns = half.table().pawns() as u64;
    let is_bare = half.force(Side::Loser).men() == 0;
    let solving = if is_bare && pawns == 0 { AGAINST_A_BARE_KING } else { USUAL };
    solving + BY_PAWNS_SQUARED * pawns * pawns
}
