//! `clockmate tables plan`.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use clockmate_tables::{Estimate, Material, Rule};
use indicatif::HumanBytes;
use serde_json::json;

use super::{Wanted, name_width};
use crate::{
    analysis::{
        forecast::{self, Forecast},
        words::{self, duration},
    },
    cli::{Shared, print_json},
    system::machine,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    wanted: Wanted,
    /// Also give the time on so many machines, each building one table at a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    nodes: Option<u32>,
}

pub fn run(arguments: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let threads = arguments.wanted.threads.map_or_else(machine::cores, u32::from);
    let folders = shared.folders();
    let is_built = |material| {
        folders.first().is_some_and(|folder| folder.join(rule.file_name(material)).exists())
    };
    let jobs = forecast::of(&arguments.wanted.materials(rule)?, threads, is_built);
    if !shared.json {
        print_graph(out, &jobs)?;
        return Ok(print_totals(out, &jobs, threads, arguments.nodes)?);
    }
    jobs.iter().try_for_each(|Forecast { estimate, needs, is_built, time }| {
        let line = json!({
            "material": estimate.material.to_string(),
            "file": rule.file_name(estimate.material),
            "needs": names(needs),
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

fn names(tables: &[Material]) -> Vec<String> {
    tables.iter().map(Material::to_string).collect()
}

fn print_graph(out: &mut impl Write, jobs: &[Forecast]) -> io::Result<()> {
    let width = name_width(jobs.iter().map(|job| job.estimate.material));
    writeln!(out, "{:<width$}{:>10}{:>12}{:>12}  Needs", "Table", "Time", "Memory", "Disk")?;
    for Forecast { estimate: Estimate { material, memory, disk, .. }, needs, is_built, time } in
        jobs
    {
        let time = if *is_built { "built".to_owned() } else { duration(*time) };
        let [memory, disk] = [memory, disk].map(|&bytes| HumanBytes(bytes).to_string());
        let row = format!(
            "{material:<width$}{time:>10}{memory:>12}{disk:>12}  {}",
            names(needs).join(" ")
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

fn print_totals(
    out: &mut impl Write,
    jobs: &[Forecast],
    threads: u32,
    nodes: Option<u32>,
) -> io::Result<()> {
    let left = || jobs.iter().filter(|job| !job.is_built);
    let total: Duration = left().map(|job| job.time).sum();
    writeln!(
        out,
        "\n{} to build: about {} on {}, {} of disk, and up to {} of memory",
        words::count(left().count(), "table", "tables"),
        duration(total),
        words::count(threads, "thread", "threads"),
        HumanBytes(left().map(|job| job.estimate.disk).sum()),
        HumanBytes(left().map(|job| job.estimate.memory).max().unwrap_or(0)),
    )?;
    if let Some(nodes) = nodes {
        let (least, most) = forecast::on_cluster(jobs, nodes);
        writeln!(
            out,
            "On {}: between {} and {}",
            words::count(nodes, "such machine", "such machines"),
            duration(least),
            duration(most)
        )?;
    }
    Ok(())
}
