//! Builds tables into a folder.

mod census;
mod distinct;
mod folder;
mod plan;
#[cfg(test)]
mod planted;
mod store;
mod table;
mod waves;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use fearless_simd::Level;

use self::folder::{Claim, Standing};
pub use self::plan::{Estimate, Plan};
use crate::{Error, Material, Result};

/// Solves tables and writes them to a folder.
///
/// A table appears under its own name only once it is whole, so a build can be stopped in any
/// way and started again, and several may share a folder. The bytes do not depend on the
/// threads or the instruction set.
#[derive(Clone, Debug)]
pub struct Builder {
    folder: PathBuf,
    threads: Option<NonZeroUsize>,
    level: Level,
}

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
    /// So much more of [`Plan::work`] is done.
    Advanced(u64),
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

impl Builder {
    /// Builds on all cores, with the widest vectors that the processor has.
    pub fn new(folder: impl AsRef<Path>) -> Builder {
        Builder { folder: folder.as_ref().to_owned(), threads: None, level: Level::new() }
    }

    /// Builds on so many threads.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Builder {
        self.threads = Some(threads);
        self
    }

    /// Uses only the instructions that every processor of this architecture has.
    #[must_use]
    pub fn portable(mut self) -> Builder {
        self.level = Level::baseline();
        self
    }

    /// Finds which of these tables, and of all they depend on, the folder still lacks.
    /// It reads every file that is there, so that a damaged one is built again.
    pub fn plan(&self, materials: &[Material]) -> Result<Plan> {
        let mut wanted: Vec<Material> =
            materials.iter().flat_map(|m| m.with_dependencies()).collect();
        wanted.sort();
        wanted.dedup();
        let mut plan = Plan::default();
        for material in wanted {
            match folder::standing(&self.folder, material)? {
                Standing::Finished => plan.finished.push(material),
                Standing::Absent | Standing::Damaged(_) => {
                    plan.to_build.push(Estimate::of(material))
                }
            }
        }
        Ok(plan)
    }

    /// Builds these tables and all they depend on, skipping the finished ones.
    pub fn build(&self, materials: &[Material], report: impl FnMut(Progress) + Send) -> Result<()> {
        self.carry_out(&self.plan(materials)?, report)
    }

    /// Builds what a plan lacks.
    pub fn carry_out(&self, plan: &Plan, mut report: impl FnMut(Progress) + Send) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .build()
            .map_err(|cause| Error::Resources {
                wanted: "threads".to_owned(),
                cause: cause.to_string(),
            })?;
        pool.install(|| {
            let mut store = store::Store::new(&self.folder, self.level);
            for &Estimate { material, work, .. } in &plan.to_build {
                let claim =
                    Claim::take(&self.folder, material, || report(Progress::Waiting(material)))?;
                match folder::standing(&self.folder, material)? {
                    Standing::Finished => {
                        report(Progress::Advanced(work));
                        continue;
                    }
                    Standing::Damaged(error) => report(Progress::Replacing(error)),
                    Standing::Absent => {}
                }
                report(Progress::Started(material));
                let mut solving = Duration::ZERO;
                let mut advanced = |work, time| {
                    solving += time;
                    report(Progress::Advanced(work));
                };
                let bytes = claim.write(|file, path| {
                    table::build(material, &mut store, file, path, &mut advanced)
                })?;
                report(Progress::Finished { material, bytes, solving });
            }
            Ok(())
        })
    }
}
