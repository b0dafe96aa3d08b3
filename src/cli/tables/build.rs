//! `clockmate tables build`.

use std::{
    io,
    num::NonZeroUsize,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clockmate_tables::{Builder, Material, Plan, Progress};
use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};
use serde_json::json;

use crate::{
    cli::{Shared, print_json, tell},
    machine,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Tables to build, such as KRBvKR
    #[arg(value_name = "MATERIAL", required_unless_present = "men")]
    materials: Vec<Material>,
    /// Build every table of up to this many men
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=Material::MAX_MEN as i64))]
    men: Option<u8>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Refuse to start if the build would need more than this, such as 4GiB [default: the free memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Use no instructions that some processors lack; the files are the same
    #[arg(long)]
    portable: bool,
}

fn parse_size(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let folders = shared.folders();
    let folder = folders.first().context("there is no data folder; name one with --tables DIR")?;
    let mut builder = Builder::new(folder);
    if let Some(threads) = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        builder = builder.threads(threads);
    }
    if arguments.portable {
        builder = builder.portable();
    }
    let mut materials = arguments.materials.clone();
    materials.extend(arguments.men.into_iter().flat_map(|men| Material::up_to(men.into())));

    let plan = builder.plan(&materials)?;
    if plan.to_build.is_empty() {
        tell(format_args!(
            "All {} tables are already in {}",
            plan.finished.len(),
            folder.display()
        ));
        return Ok(());
    }
    check_room(&plan, folder, arguments.memory)?;
    tell(format_args!(
        "Building {} tables in {} ({} are there already): about {} of disk and {} of memory",
        plan.to_build.len(),
        folder.display(),
        plan.finished.len(),
        HumanBytes(plan.disk()),
        HumanBytes(plan.memory()),
    ));

    let mut display = Display::new(&plan, shared.json)?;
    let built = builder.carry_out(&plan, |progress| display.show(progress));
    display.bar.finish_and_clear();
    built?;
    tell(format_args!(
        "Wrote {} in {:.1} s",
        HumanBytes(display.bytes),
        display.bar.elapsed().as_secs_f64()
    ));
    Ok(())
}

fn check_room(plan: &Plan, folder: &Path, memory_limit: Option<u64>) -> Result<()> {
    if let Some(limit) = memory_limit.or_else(machine::available_memory)
        && let Some(table) = plan.to_build.iter().find(|table| table.memory > limit)
    {
        let room = if memory_limit.is_some() { "--memory allows" } else { "the system has free" };
        anyhow::bail!(
            "{} needs about {} of memory, and {room} {}",
            table.material,
            HumanBytes(table.memory),
            HumanBytes(limit)
        );
    }
    let free = machine::free_disk(folder).unwrap_or(u64::MAX);
    ensure!(
        plan.disk() <= free,
        "the tables need about {} of disk, and {} has {} free",
        HumanBytes(plan.disk()),
        folder.display(),
        HumanBytes(free)
    );
    Ok(())
}

/// A bar on a terminal, and a line for each table anywhere.
struct Display {
    bar: ProgressBar,
    json: bool,
    table_started: Instant,
    bytes: u64,
}

impl Display {
    fn new(plan: &Plan, json: bool) -> Result<Display> {
        let style = ProgressStyle::with_template("{prefix:9} {wide_bar} {percent:>3}%  {msg}")?;
        Ok(Display {
            bar: ProgressBar::new(plan.work()).with_style(style),
            json,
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
                    "{material:<9}{:>12}{seconds:>8.2} s   {}",
                    HumanBytes(bytes).to_string(),
                    self.time_left()
                ));
                if self.json {
                    let line = json!({ "material": material.to_string(), "bytes": bytes, "seconds": seconds, "solving_seconds": solving.as_secs_f64() });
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
