//! Builds tables into a folder.

mod census;
mod checkpoint;
mod costs;
mod counts;
mod distinct;
mod folder;
mod listing;
mod memory;
mod packing;
mod plan;
#[cfg(test)]
mod planted;
mod progress;
mod promotions;
mod pruning;
pub(crate) mod reading;
mod state;
mod store;
mod table;
mod waves;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use fearless_simd::Level;

use self::{
    folder::{Claim, Standing},
    store::Store,
    table::TableBuild,
};
pub use self::{
    plan::{Estimate, Plan},
    progress::Progress,
};
use crate::{
    Error, Material, Result, Rule,
    format::{Info, table_path},
    space::Room,
};

/// Solves tables and writes them to a folder.
///
/// A table appears under its own name only once it is whole, so a build can be stopped in any
/// way and started again, and several may share a folder. The bytes do not depend on the
/// threads, the memory, the instruction set, or where a build was stopped.
#[derive(Clone, Debug)]
pub struct Builder {
    folder: PathBuf,
    threads: Option<NonZeroUsize>,
    level: Level,
    rule: Rule,
    memory: u64,
    checkpoint_interval: Duration,
    cancel: Arc<AtomicBool>,
}

impl Builder {
    /// The time between checkpoints, unless [`Builder::checkpoint_every`] sets another.
    pub const DEFAULT_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

    /// Builds fifty-move tables on all cores, with the widest vectors that the processor has,
    /// and with no bound on memory.
    pub fn new(folder: impl AsRef<Path>) -> Builder {
        Builder {
            folder: folder.as_ref().to_owned(),
            threads: None,
            level: Level::new(),
            rule: Rule::Fifty,
            memory: u64::MAX / 2,
            checkpoint_interval: Builder::DEFAULT_CHECKPOINT_INTERVAL,
            cancel: Arc::default(),
        }
    }

    /// Builds the tables of this rule.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Builder {
        self.rule = rule;
        self
    }

    /// Keeps within so many bytes of memory. What does not fit goes to files in the folder.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Builder {
        self.memory = bytes.min(u64::MAX / 2);
        self
    }

    /// Saves an unfinished table's work this often, or less often if saving is slow.
    /// Zero means at every chance.
    #[must_use]
    pub fn checkpoint_every(mut self, interval: Duration) -> Builder {
        self.checkpoint_interval = interval;
        self
    }

    /// Once this flag is set, a build soon ends with [`Error::Cancelled`]. Its finished tables and
    /// its last checkpoint stay.
    #[must_use]
    pub fn cancelled_by(mut self, flag: Arc<AtomicBool>) -> Builder {
        self.cancel = flag;
        self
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
        let is_there = |table| table_path(&self.folder, table, self.rule).exists();
        self.plan_alone(&Material::needed_for(materials, is_there))
    }

    /// Like [`Builder::plan`], but leaves the dependencies to somebody else.
    pub fn plan_alone(&self, materials: &[Material]) -> Result<Plan> {
        let mut wanted = materials.to_vec();
        wanted.sort();
        wanted.dedup();
        let mut plan = Plan::default();
        wanted.iter().try_for_each(|&material| self.rule.check_mate_lengths(material))?;
        for material in wanted {
            match folder::standing(&self.folder, material, self.rule)? {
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

    /// Builds what a plan lacks. A table that proves to have too long a mate is left out, with
    /// those that need it; its error comes once all the others are built.
    pub fn carry_out(&self, plan: &Plan, mut report: impl FnMut(Progress) + Send) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .build()
            .map_err(|cause| Error::Resources {
                wanted: "threads".to_owned(),
                cause: cause.to_string(),
            })?;
        let room = self.room(plan, pool.current_num_threads())?;
        let staying = plan.finished.iter().copied().chain(plan.jobs());
        staying
            .filter(|table| !plan.to_remove.contains(table))
            .try_for_each(|table| self.unmark(table))?;
        pool.install(|| {
            let mut store = Store::new(&self.folder, self.rule, self.level, room, &self.cancel);
            let mut left_out: Vec<Material> = Vec::new();
            for (material, spent) in plan.schedule() {
                let is_left_out = |table| left_out.contains(&table);
                let mut needed = material.dependencies().into_iter();
                let built = match needed.any(|table| is_left_out(table.or_wider(is_left_out))) {
                    true => Err(Error::MateTooLong(material)),
                    false => self.do_job(plan, material, &mut store, &mut report),
                };
                if let Err(Error::MateTooLong(_)) = built {
                    left_out.push(material);
                    report(Progress::LeftOut(material));
                } else {
                    built?;
                }
                self.remove_all(&spent, &mut report)?;
            }
            self.remove_all(&plan.to_remove, &mut report)?;
            left_out.first().map_or(Ok(()), |&material| Err(Error::MateTooLong(material)))
        })
    }

    fn do_job(
        &self,
        plan: &Plan,
        material: Material,
        store: &mut Store,
        report: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        if let Some(table) = plan.to_build.iter().find(|table| table.material == material)
            && self.build_table(material, table.work, store, report)?
            && plan.to_remove.contains(&material)
        {
            self.mark(material)?;
        }
        let files = Info::of_promotions(material, self.rule)
            .filter(|_| plan.promotions.contains(&material));
        files.into_iter().try_for_each(|info| self.build_promotions(info, store, report))
    }

    /// Returns whether it was this build that made it.
    fn build_table(
        &self,
        material: Material,
        work: u64,
        store: &mut Store,
        report: &mut dyn FnMut(Progress),
    ) -> Result<bool> {
        let claim = self.claim(material, &self.rule.file_name(material), report)?;
        if !is_to_write(folder::standing(&self.folder, material, self.rule)?, report) {
            report(Progress::Advanced(work));
            return Ok(false);
        }
        report(Progress::Started(material));
        let (bytes, solving) = claim.write(|file| {
            TableBuild::new(store, &claim, file, self.checkpoint_interval, report)?.finish()
        })?;
        report(Progress::Finished { material, bytes, solving });
        Ok(true)
    }

    fn build_promotions(
        &self,
        info: Info,
        store: &mut Store,
        report: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let claim = self.claim(info.material, &info.file_name(), report)?;
        if is_to_write(folder::standing_of_promotions(&self.folder, info)?, report) {
            let (bytes, ()) =
                claim.write(|file| Ok((promotions::write(info, store, &claim, file)?, ())))?;
            report(Progress::Promotions { material: info.material, bytes });
        }
        Ok(())
    }

    fn claim(
        &self,
        material: Material,
        file_name: &str,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Claim> {
        Claim::take(&self.folder, material, file_name, || report(Progress::Waiting(material)))
    }

    fn room(&self, plan: &Plan, threads: usize) -> Result<Arc<Room>> {
        let needs = plan.jobs().map(|table| (memory::least(table, threads), table));
        let least = match needs.max() {
            Some((least, material)) if least > self.memory => {
                return Err(Error::TooLittleMemory { material, least, threads });
            }
            greatest => greatest.map_or(0, |(least, _)| least),
        };
        Ok(Room::new(memory::for_data(self.memory, least), &self.folder.join(folder::WORK_FOLDER)))
    }
}

fn is_to_write(standing: Standing, report: &mut dyn FnMut(Progress)) -> bool {
    match standing {
        Standing::Finished => return false,
        Standing::Damaged(error) => report(Progress::Replacing(error)),
        Standing::Absent => {}
    }
    true
}
