//! `clockmate tables build`.

use std::{
    io,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use clockmate_tables::{Builder, Error, Plan, Progress, Rule};
use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Wanted, name_width};
use crate::{
    analysis::words,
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
    #[arg(long)]
    only: bool,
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
    let plan =
        if arguments.only { builder.plan_alone(&materials) } else { builder.plan(&materials) }?;
    if plan.to_build.is_empty() {
        tell(format_args!(
            "All {} tables are already in {}",
            plan.finished.len(),
            folder.display()
        ));
        return Ok(());
    }
    machine::check_disk(plan.disk(), folder)?;
    tell(format_args!(
        "Building {} in {} ({} there already): about {} of disk and {} of memory",
        words::count(plan.to_build.len(), "table", "tables"),
        folder.display(),
        plan.finished.len(),
        HumanBytes(plan.disk()),
        HumanBytes(plan.memory().min(memory)),
    ));

    let mut display = Display::new(&plan, shared.json)?;
    let built = builder.carry_out(&plan, |progress| display.show(progress));
    display.bar.finish_and_clear();
    built.map_err(|error| match error {
        Error::TooLittleMemory { .. } => anyhow!("{error}, and --memory is {}", HumanBytes(memory)),
        other => other.into(),
    })?;
    tell(format_args!(
        "Wrote {} in {:.1} s",
        HumanBytes(display.bytes),
        display.bar.elapsed().as_secs_f64()
    ));
    Ok(())
}

/// A bar on a terminal, and a line for each table anywhere.
struct Display {
    bar: ProgressBar,
    json: bool,
    name_width: usize,
    table_started: Instant,
    bytes: u64,
}

impl Display {
    fn new(plan: &Plan, json: bool) -> Result<Display> {
        let style = ProgressStyle::with_template("{prefix:9} {wide_bar} {percent:>3}%  {msg}")?;
        Ok(Display {
            bar: ProgressBar::new(plan.work()).with_style(style),
            json,
            name_width: name_width(plan.to_build.iter().map(|table| table.material)),
            table_started: Instant::now(),
            bytes: 0,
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
                self.bar.inc(work);
                self.bar.set_message(self.time_left());
            }
            Progress::Finished { material, bytes, solving, .. } => {
                self.bytes += bytes;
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
            _ => {}
        }
    }

    /// From the whole build's pace, which is steadier than the last few seconds'.
    fn time_left(&self) -> String {
        let (done, all) = (self.bar.position().max(1), self.bar.length().unwrap_or(0));
        let seconds =
            self.bar.elapsed().as_secs_f64() * all.saturating_sub(done) as f64 / done as f64;
        format!("about {} left", HumanDuration(Duration::from_secs(seconds as u64)))
    }
}
