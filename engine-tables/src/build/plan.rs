//! What a build will take.

use std::time::Duration;

use shakmaty::Color;

use super::memory;
use crate::{
    Material,
    index::{Half, Layout},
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
}

impl Estimate {
    /// Estimates from the number of positions alone.
    pub fn of(material: Material) -> Estimate {
        /// The mean to five men. One table may take a few times as much, or next to nothing.
        const DISK_PER_ROW: u64 = 10;

        let rows = |half: Half| Layout::new(half).rows() as u64;
        let work = halves(material).map(|half| rows(half) * half.slices().len() as u64).sum();
        Estimate { material, work, memory: memory::usual(material), disk: work * DISK_PER_ROW }
    }

    /// The least bound on memory within which it can be built, in bytes.
    pub fn least_memory(&self, threads: usize) -> u64 {
        memory::least(self.material, threads)
    }

    /// About how long one core takes to solve and write it.
    pub fn time(&self) -> Duration {
        /// The mean to five men, on a processor of 2021.
        const NANOSECONDS_PER_ROW: u64 = 5000;
        Duration::from_nanos(self.work.saturating_mul(NANOSECONDS_PER_ROW))
    }
}

/// The halves that need solving.
pub(super) fn halves(material: Material) -> impl Iterator<Item = Half> {
    let winners = Color::ALL.into_iter().take(if material.is_symmetric() { 1 } else { 2 });
    winners.map(move |winner| Half::new(material, winner)).filter(|half| !half.is_hopeless())
}
