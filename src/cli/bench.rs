//! `clockmate bench`.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use serde_json::json;

use super::{Shared, evaluation, print_json};
use crate::{eval::Evaluation, search::bench};

#[derive(clap::Args)]
pub struct Arguments {
    /// How deep to search each position
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    #[command(flatten)]
    evaluation: evaluation::Arguments,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let network = arguments.evaluation.network()?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for searched in bench::searches(arguments.depth, Evaluation::of(network.as_deref())) {
        let (text, report) = searched?;
        nodes += report.nodes;
        elapsed += report.elapsed;
        if !shared.json {
            writeln!(out, "{:>10}  {text}", report.nodes)?;
        }
    }
    let nps = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    if shared.json {
        return print_json(out, &json!({ "nodes": nodes, "nps": nps }));
    }
    Ok(writeln!(out, "{nodes} nodes {nps} nps")?)
}
