//! `clockmate tables build`.

use std::{
    collections::BTreeMap,
    io,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use clockmate_tables::{Builder, Error, Material, Plan, Progress, Rule};
use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Wanted, name_width};
use crate::{
    analysis::{forecast, words},
    cli::{Shared, parse_size, print_json, tell},
    system::machine,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    wanted: Wanted,
    /// Keep within this much memory, such as 4GiB, and put the rest on disk [default: four fifths
    /// of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Save an unfinished table's work this often
    #[arg(long, value_name = "SECONDS", default_value_t = Builder::DEFAULT_CHECKPOINT_INTERVAL.as_secs())]
    checkpoint: u64,
    /// Build only the tables named; those they depend on must be there
    #[arg(long, conflicts_with_all = ["common", "games", "prune"])]
    only: bool,
    /// Remove each table that was built only on the way to those named, once nothing needs it
    #[arg(long)]
    prune: bool,
    /// Use no instructions that some processors lack; the files are the same
    #[arg(long)]
    portable: bool,
}

pub fn run(arguments: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let folders = shared.folders();
    let folder = folders.first().context("there is no data folder; name one with --tables DIR")?;
    let memory = arguments.memory.unwrap_or_else(machine::memory_for_builds);
    let mut builder = Builder::new(folder)
        .rule(rule)
        .memory(memory)
        .checkpoint_every(Duration::from_secs(arguments.checkpoint));
    if let Some(threads) =
        arguments.wanted.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    {
        builder = builder.threads(threads);
    }
    if arguments.portable {
        builder = builder.portable();
    }
    let materials = arguments.wanted.materials(rule)?;
    let plan = match (arguments.only, arguments.prune || arguments.wanted.is_a_set()) {
        (true, _) => builder.plan_alone(&materials),
        (_, true) => builder.plan_pruned(&materials),
        _ => builder.plan(&materials),
    }?;
    if plan.to_build.is_empty() && plan.promotions.is_empty() {
        // Tables that a stopped build made on its way may have to go, or to stay after all.
        builder.carry_out(&plan, |_| {})?;
        tell(format_args!(
            "All {} tables are already in {}",
            plan.finished.len(),
            folder.display()
        ));
        return Ok(());
    }
    machine::check_disk(plan.disk(), folder)?;
    if !plan.to_build.is_empty() {
        tell(format_args!(
            "Building {} in {} ({} there already): about {} of disk and {} of memory",
            words::count(plan.to_build.len(), "table", "tables"),
            folder.display(),
            plan.finished.len(),
            HumanBytes(plan.disk()),
            HumanBytes(plan.memory().min(memory)),
        ));
    }
    if !plan.to_remove.is_empty() {
        let passing = words::count(plan.to_remove.len(), "table is", "tables are");
        tell(format_args!("{passing} needed only on the way, and will be removed"));
    }

    let threads = arguments.wanted.threads.map_or_else(machine::cores, u32::from);
    let mut display = Display::new(&plan, shared.json, threads)?;
    let built = builder.carry_out(&plan, |progress| display.show(progress));
    display.bar.finish_and_clear();
    built.map_err(|error| match error {
        Error::TooLittleMemory { .. } => anyhow!("{error}, and --memory is {}", HumanBytes(memory)),
        other => other.into(),
    })?;
    tell(format_args!(
        "Wrote {} in {:.1} s",
        HumanBytes(display.bytes.values().sum()),
        display.bar.elapsed().as_secs_f64()
    ));
    Ok(())
}

/// A bar on a terminal, and a line for each table anywhere.
struct Display<'a> {
    plan: &'a Plan,
    threads: u32,
    bar: ProgressBar,
    json: bool,
    name_width: usize,
    table_started: Instant,
    /// Of the new files that stay.
    bytes: BTreeMap<Material, u64>,
    work_done: u64,
}

impl Display<'_> {
    fn new(plan: &Plan, json: bool, threads: u32) -> Result<Display<'_>> {
        let style = ProgressStyle::with_template("{prefix:9} {wide_bar} {percent:>3}%  {msg}")?;
        Ok(Display {
            plan,
            threads,
            bar: ProgressBar::new(plan.time_of(plan.work()).as_millis() as u64).with_style(style),
            json,
            name_width: name_width(plan.to_build.iter().map(|table| table.material)),
            table_started: Instant::now(),
            bytes: BTreeMap::new(),
            work_done: 0,
        })
    }

    fn show(&mut self, progress: Progress) {
        let say = |message: String| self.bar.suspend(|| tell(message));
        match progress {
            Progress::Waiting(material) => {
                say(format!("Waiting for another build to finish {material}"))
            }
            Progress::Replacing(error) => say(format!("Replacing {error}")),
            Progress::Resumed(material) => say(format!("Resuming {material} from its checkpoint")),
            Progress::LeftOut(material) => {
                say(format!("Leaving out {material}: it has or leads to a mate past 253 moves"))
            }
            Progress::Started(material) => {
                self.table_started = Instant::now();
                self.bar.set_prefix(material.to_string());
            }
            Progress::Advanced(work) => {
                self.work_done += work;
                self.bar.set_position(self.plan.time_of(self.work_done).as_millis() as u64);
                self.bar.set_message(self.time_left());
            }
            Progress::Finished { material, bytes, solving, .. } => {
                self.bytes.insert(material, bytes);
                let seconds = self.table_started.elapsed().as_secs_f64();
                say(format!(
                    "{material:<width$}{:>12}{seconds:>8.2} s   {}",
                    HumanBytes(bytes).to_string(),
                    self.time_left(),
                    width = self.name_width
                ));
                if self.json {
                    let line = json!({
                        "material": material.to_string(),
                        "bytes": bytes,
                        "seconds": seconds,
                        "solving_seconds": solving.as_secs_f64(),
                    });
                    // Nobody reading is no reason to give up the build.
                    let _ = print_json(&mut io::stdout(), &line);
                }
            }
            Progress::Promotions { material, bytes, .. } => {
                say(format!(
                    "{material:<width$}{:>12}   of promotions",
                    HumanBytes(bytes).to_string(),
                    width = self.name_width
                ));
                *self.bytes.entry(material).or_default() += bytes;
            }
            Progress::Removed(material) => _ = self.bytes.remove(&material),
            _ => {}
        }
    }

    fn time_left(&self) -> String {
        let times =
            [self.work_done, self.plan.work()].map(|work| self.plan.time_of(work) / self.threads);
        let left = forecast::time_left(self.bar.elapsed(), times[0], times[1]);
        format!("about {} left", HumanDuration(left))
    }
}
