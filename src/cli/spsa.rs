//! `clockmate spsa`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::value_parser;
use serde_json::json;

use super::{Shared, duels, print_json};
use crate::{
    search::{Tunable, params},
    training::spsa::{FINAL_RATE, Optimiser, Parameter},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keeps the run; if it exists, the run goes on [default: print OpenBench's input instead]
    file: Option<PathBuf>,
    /// Only the numbers whose names begin so; may be repeated
    #[arg(long, value_name = "PREFIX")]
    only: Vec<String>,
    /// Nudge and move so many times as far, which a short run needs
    #[arg(long, value_name = "N", default_value_t = 1, requires = "file", value_parser = value_parser!(u8).range(1..=8))]
    boldness: u8,
    #[command(flatten)]
    duels: duels::Arguments,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let Arguments { only, duels, .. } = arguments;
    let mut tunables: Vec<&Tunable> = params::ALL.iter().collect();
    tunables.retain(|tunable| duels.heed(tunable));
    let begins = |tunable: &Tunable, prefix: &String| tunable.name.starts_with(prefix);
    if let Some(prefix) = only.iter().find(|prefix| !tunables.iter().any(|t| begins(t, prefix))) {
        bail!("no number that these games can tune begins with {prefix:?}");
    }
    tunables.retain(|tunable| only.is_empty() || only.iter().any(|prefix| begins(tunable, prefix)));
    if let Some(file) = &arguments.file {
        return tune(file, &tunables, arguments, shared);
    }
    let out = &mut io::stdout().lock();
    for Tunable { name, default, range, step, .. } in tunables {
        let (min, max) = (range.start(), range.end());
        writeln!(out, "{name}, int, {default}, {min}, {max}, {step}, {FINAL_RATE}")?;
    }
    Ok(())
}

fn tune(
    file: &Path,
    tunables: &[&'static Tunable],
    &Arguments { boldness, ref duels, .. }: &Arguments,
    shared: &Shared,
) -> Result<()> {
    let at_default = |&&Tunable { default, ref range, step, .. }: &&Tunable| Parameter {
        value: default.into(),
        range: range.clone(),
        // A step of 1 counts plies or the like.
        step: if step > 1 { step * i32::from(boldness) } else { step },
    };
    let parameters = tunables.iter().map(at_default).collect();
    let mut optimiser = Optimiser { parameters, trials: duels.pairs };
    let settings = format!("{} pairs, boldness {boldness}", duels.pairs);
    duels.play(file, tunables, settings, &mut optimiser, shared)?;

    let out = &mut io::stdout().lock();
    for (Tunable { name, default, .. }, Parameter { value, .. }) in
        tunables.iter().zip(optimiser.parameters)
    {
        match shared.json {
            true => print_json(out, &json!({ "name": name, "default": default, "value": value }))?,
            false => writeln!(out, "{name} = {}, from {default}", value.round() as i32)?,
        }
    }
    Ok(())
}
