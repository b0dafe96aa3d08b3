//! `clockmate contrast`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use serde_json::json;

use super::{Shared, duels, print_json};
use crate::{
    search::{Tunable, params},
    training::spsa::{Contrasts, Effect},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keeps the run; if it exists, the run goes on
    file: PathBuf,
    /// NAME=NEW or NAME=OLD:NEW; commas join the numbers of one change
    #[arg(required = true, value_name = "CHANGE", value_parser = change)]
    changes: Vec<Change>,
    #[command(flatten)]
    duels: duels::Arguments,
}

#[derive(Clone)]
struct Change {
    text: String,
    tunables: Vec<&'static Tunable>,
    values: Vec<[i32; 2]>,
}

fn change(text: &str) -> Result<Change, String> {
    let (tunables, values) = text.split(',').map(setting).collect::<Result<_, _>>()?;
    Ok(Change { text: text.to_owned(), tunables, values })
}

fn setting(text: &str) -> Result<(&'static Tunable, [i32; 2]), String> {
    let (name, values) = text.split_once('=').ok_or("expected NAME=NEW or NAME=OLD:NEW")?;
    let tunable = params::ALL.iter().find(|tunable| tunable.name == name);
    let tunable = tunable.ok_or_else(|| format!("the search has no number {name:?}"))?;
    let (min, max) = (tunable.range.start(), tunable.range.end());
    let value = |text: &str| {
        let value = text.parse().ok().filter(|value| tunable.range.contains(value));
        value.ok_or_else(|| format!("{name} is a whole number from {min} to {max}"))
    };
    Ok(match values.split_once(':') {
        Some((old, new)) => (tunable, [value(old)?, value(new)?]),
        None => (tunable, [tunable.default, value(values)?]),
    })
}

pub fn run(Arguments { file, changes, duels }: &Arguments, shared: &Shared) -> Result<()> {
    let tunables: Vec<_> = changes.iter().flat_map(|change| change.tunables.clone()).collect();
    for (at, tunable @ Tunable { name, .. }) in tunables.iter().enumerate() {
        if tunables[..at].iter().any(|earlier| earlier.name == *name) {
            bail!("{name} is changed twice");
        }
        if !duels.heed(tunable) {
            bail!("games by --nodes do not use {name}");
        }
    }
    let values: Vec<_> = changes.iter().map(|change| change.values.clone()).collect();
    let (settings, mut contrasts) = (format!("{values:?}"), Contrasts::new(values));
    duels.play(file, &tunables, settings, &mut contrasts, shared)?;

    let out = &mut io::stdout().lock();
    for (Change { text, .. }, Effect { elo, error }) in changes.iter().zip(contrasts.effects()) {
        match (shared.json, error.is_finite()) {
            (true, _) => print_json(out, &json!({ "change": text, "elo": elo, "error": error }))?,
            (false, true) => writeln!(out, "{elo:+6.1} ± {error:.1}  {text}")?,
            (false, false) => writeln!(out, "too few or one-sided games  {text}")?,
        }
    }
    Ok(())
}
