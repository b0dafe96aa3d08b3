//! `clockmate tables verify`.

use std::{
    io::{self, Write},
    ops::ControlFlow,
};

use anyhow::{Result, bail, ensure};
use clockmate_tables::{Coverage, Error, Material, Rule};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::{
    analysis::explain,
    cli::{Shared, on_ctrl_c, print_json, tell},
    system::machine,
};

/// A position's grandchildren lie all over its table, so the cache should hold most of one.
const CACHE_BYTES: u64 = 6 << 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tables to check [default: all that are installed]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// Check every position, not a sample
    #[arg(long, conflicts_with_all = ["samples", "seed"])]
    full: bool,
    /// Check the positions of the records and their lines to the mate, not a sample
    #[arg(long, conflicts_with_all = ["full", "samples", "seed"])]
    records: bool,
    /// Random positions to check in each table
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    samples: u32,
    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let mut tables = shared.open_files_first(rule)?;
    let cache_bytes =
        machine::available_memory().map_or(CACHE_BYTES, |free| CACHE_BYTES.min(free / 3));
    let coverage = match arguments.full {
        true => Coverage::Full,
        false if arguments.records => Coverage::Records,
        false => Coverage::Sample { positions: arguments.samples as usize, seed: arguments.seed },
    };
    let mut materials = arguments.materials.clone();
    if materials.is_empty() {
        materials.extend(tables.tables().iter().map(|table| table.material));
    }

    let (mut failed, width) = (0, super::name_width(materials.iter().copied()));
    let signals = on_ctrl_c()?;
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%  about {eta} left")?;
    for (finished, &material) in materials.iter().enumerate() {
        tables.set_cache_bytes(usize::try_from(cache_bytes).unwrap_or(usize::MAX));
        let name = material.to_string();
        let prefix = format!("{name}, {} of {}", finished + 1, materials.len());
        let bar = ProgressBar::new(1).with_style(style.clone()).with_prefix(prefix);
        let verified = tables.verify_with(material, coverage, |done, all| {
            if bar.length() != Some(all) {
                bar.set_length(all);
            }
            bar.set_position(done);
            if signals.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        bar.finish_and_clear();
        if let Err(Error::Cancelled) = verified {
            bail!(
                "cancelled in {name}: {finished} of {} tables were checked, and {failed} of them failed",
                materials.len()
            );
        }
        match verified.map_err(|error| explain(&tables, &error)) {
            Ok(positions) if shared.json => {
                print_json(out, &json!({ "material": name, "positions": positions }))?
            }
            Ok(positions) => {
                writeln!(out, "{name:<width$} sound: checksums, and {positions} positions")?
            }
            Err(message) => {
                failed += 1;
                tell(format_args!("{name:<width$} {message}"));
                if shared.json {
                    print_json(out, &json!({ "material": name, "error": message }))?;
                }
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} tables failed", materials.len());
    Ok(())
}
