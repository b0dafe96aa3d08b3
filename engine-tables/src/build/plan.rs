//! What a build will take.

use std::time::Duration;

use super::{costs, memory};
use crate::{Material, index::Half};

/// The tables that a build needs, split by whether the folder has them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Those that are there and sound.
    pub finished: Vec<Material>,
    /// The others, each after all that it depends on.
    pub to_build: Vec<Estimate>,
    /// Those that need a file of their best promotions, in order.
    pub promotions: Vec<Material>,
    /// Those that go as soon as nothing needs them.
    pub to_remove: Vec<Material>,
}

impl Plan {
    /// The rows left to solve.
    pub fn work(&self) -> u64 {
        self.to_build.iter().map(|table| table.work).sum()
    }

    /// About how long one core takes for the first so much of [`Plan::work`].
    pub fn time_of(&self, mut work: u64) -> Duration {
        let share = |table: &Estimate| {
            let own = work.min(table.work);
            work -= own;
            table.time.mul_f64(own as f64 / table.work.max(1) as f64)
        };
        self.to_build.iter().map(share).sum()
    }

    /// About the most memory in use at one time, in bytes.
    pub fn memory(&self) -> u64 {
        self.to_build.iter().map(|table| table.memory).max().unwrap_or(0)
    }

    /// About the most space that the new files take at one time, in bytes.
    pub fn disk(&self) -> u64 {
        let bytes = |table: &Material| {
            self.to_build
                .iter()
                .find(|built| built.material == *table)
                .map_or(0, |built| built.disk)
        };
        let (mut now, mut most) = (0, 0);
        for (job, spent) in self.schedule() {
            now += bytes(&job);
            most = most.max(now);
            now -= spent.iter().map(bytes).sum::<u64>();
        }
        most
    }

    /// The tables that have a file to be written, in order.
    pub(super) fn jobs(&self) -> impl Iterator<Item = Material> + use<> {
        let mut jobs: Vec<Material> = self.to_build.iter().map(|table| table.material).collect();
        if !self.promotions.is_empty() {
            jobs.extend(&self.promotions);
            jobs.sort();
            jobs.dedup();
        }
        jobs.into_iter()
    }

    /// Each job, with the tables to remove that it is the last to need. A table's build reads all
    /// below it, since the side to move that a file leaves out is found from that table's children.
    pub(super) fn schedule(&self) -> Vec<(Material, Vec<Material>)> {
        let mut schedule: Vec<_> = self.jobs().map(|job| (job, Vec::new())).collect();
        let mut left = self.to_remove.clone();
        for (job, spent) in schedule.iter_mut().rev() {
            if !left.is_empty() {
                let needed = job.with_dependencies();
                // A whole table may stand in for a partial one.
                let is_needed = |table: &mut Material| {
                    needed.iter().any(|needed| needed.or_wider(|wider| wider == *table) == *table)
                };
                spent.extend(left.extract_if(.., is_needed));
            }
        }
        schedule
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
        let halves = || Half::to_solve(material);
        Estimate {
            material,
            work: halves().map(Half::rows).sum(),
            memory: memory::usual(material),
            disk: halves().map(costs::bytes).sum::<f64>() as u64,
            time: Duration::from_secs_f64(
                halves().map(costs::seconds).fold(0.0, |sum, half| sum + half),
            ),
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
