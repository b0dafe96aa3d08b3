//! `clockmate tables plan`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::Path,
    time::Duration,
};

use anyhow::Result;
use clockmate_tables::{Estimate, Material, Rule};
use indicatif::HumanBytes;
use serde_json::json;

use super::{Wanted, name_width};
use crate::{
    analysis::words,
    cli::{Shared, print_json},
    machine,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    wanted: Wanted,
    /// Also give the time on so many machines, each building one table at a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    nodes: Option<u32>,
}

struct Job {
    estimate: Estimate,
    /// Its file is there. A build checks it; this does not.
    is_built: bool,
    time: Duration,
}

pub fn run(arguments: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let threads = arguments.wanted.threads.map_or_else(machine::cores, u32::from);
    let folders = shared.folders();
    let is_in = |folder: &Path, material| folder.join(rule.file_name(material)).exists();
    let materials: BTreeSet<Material> =
        arguments.wanted.materials().into_iter().flat_map(Material::with_dependencies).collect();
    let job = |material| {
        let estimate = Estimate::of(material);
        Job {
            estimate,
            is_built: folders.first().is_some_and(|folder| is_in(folder, material)),
            time: estimate.time() / threads,
        }
    };
    let jobs: Vec<Job> = materials.into_iter().map(job).collect();
    if !shared.json {
        print_graph(out, &jobs)?;
        return Ok(print_totals(out, &jobs, threads, arguments.nodes)?);
    }
    jobs.iter().try_for_each(|Job { estimate, is_built, time }| {
        let line = json!({
            "material": estimate.material.to_string(),
            "file": rule.file_name(estimate.material),
            "needs": needs(estimate.material),
            "built": is_built,
            "positions": estimate.work * 64,
            "seconds": time.as_secs_f64(),
            "memory": estimate.memory.max(estimate.least_memory(threads as usize)),
            "least_memory": estimate.least_memory(threads as usize),
            "disk": estimate.disk,
        });
        print_json(out, &line)
    })
}

fn needs(material: Material) -> Vec<String> {
    material.dependencies().iter().map(Material::to_string).collect()
}

fn print_graph(out: &mut impl Write, jobs: &[Job]) -> io::Result<()> {
    let width = name_width(jobs.iter().map(|job| job.estimate.material));
    writeln!(out, "{:<width$}{:>10}{:>12}{:>12}  Needs", "Table", "Time", "Memory", "Disk")?;
    for Job { estimate: Estimate { material, memory, disk, .. }, is_built, time } in jobs {
        let time = if *is_built { "built".to_owned() } else { roughly(*time) };
        let [memory, disk] = [memory, disk].map(|&bytes| HumanBytes(bytes).to_string());
        let row = format!(
            "{material:<width$}{time:>10}{memory:>12}{disk:>12}  {}",
            needs(*material).join(" ")
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

fn print_totals(
    out: &mut impl Write,
    jobs: &[Job],
    threads: u32,
    nodes: Option<u32>,
) -> io::Result<()> {
    let left = || jobs.iter().filter(|job| !job.is_built);
    let total: Duration = left().map(|job| job.time).sum();
    writeln!(
        out,
        "\n{} to build: about {} on {}, {} of disk, and up to {} of memory",
        words::count(left().count(), "table", "tables"),
        roughly(total),
        words::count(threads, "thread", "threads"),
        HumanBytes(left().map(|job| job.estimate.disk).sum()),
        HumanBytes(left().map(|job| job.estimate.memory).max().unwrap_or(0)),
    )?;
    if let Some(nodes) = nodes {
        // Graham's bounds hold for any scheduler that leaves no machine idle while a job is ready.
        let chain = longest_chain(left());
        let (least, most) = (chain.max(total / nodes), chain + (total - chain) / nodes);
        writeln!(
            out,
            "On {}: between {} and {}",
            words::count(nodes, "such machine", "such machines"),
            roughly(least),
            roughly(most)
        )?;
    }
    Ok(())
}

/// The jobs are in order.
fn longest_chain<'a>(jobs: impl Iterator<Item = &'a Job>) -> Duration {
    let mut ends = BTreeMap::<Material, Duration>::new();
    for job in jobs {
        let start = job
            .estimate
            .material
            .dependencies()
            .iter()
            .filter_map(|needed| ends.get(needed).copied())
            .max();
        ends.insert(job.estimate.material, start.unwrap_or_default() + job.time);
    }
    ends.into_values().max().unwrap_or_default()
}

fn roughly(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..100.0 => format!("{seconds:.1} s"),
        seconds @ ..6_000.0 => format!("{:.1} min", seconds / 60.0),
        seconds @ ..360_000.0 => format!("{:.1} h", seconds / 3_600.0),
        seconds => format!("{:.0} days", seconds / 86_400.0),
    }
}
