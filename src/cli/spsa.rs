//! `clockmate spsa`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail};
use clap::value_parser;
use clockmate_tables::Rule;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Shared, print_json, tell, text_file};
use crate::{
    search::{Library, Tunable, params},
    training::{
        Openings,
        spsa::{FINAL_RATE, Pace, Tuning},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keeps the run; if it exists, the run goes on [default: print OpenBench's input instead]
    file: Option<PathBuf>,
    /// Only the numbers whose names begin so; may be repeated
    #[arg(long, value_name = "PREFIX")]
    only: Vec<String>,
    /// Pairs of games in the whole run
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "file", value_parser = value_parser!(u32).range(1..=100_000_000))]
    pairs: u32,
    /// Seconds for each side's game, and for each move
    #[arg(long, value_name = "START+INCREMENT", default_value = "1+0.01", requires = "file", value_parser = time_control)]
    tc: Pace,
    /// Play by nodes a move, not by the clock, and leave the time manager alone
    #[arg(long, value_name = "N", conflicts_with = "tc", requires = "file", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Nudge and move so many times as far, which a short run needs
    #[arg(long, value_name = "N", default_value_t = 1, requires = "file", value_parser = value_parser!(u8).range(1..=8))]
    boldness: u8,
    /// Start near the positions of this FEN or EPD file
    #[arg(long, value_name = "FILE", requires = "file")]
    book: Option<PathBuf>,
    /// Chooses the openings and the nudges
    #[arg(long, value_name = "N", default_value_t = 1, requires = "file")]
    seed: u32,
    /// Games to play at once [default: one a core]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn time_control(text: &str) -> Result<Pace, &'static str> {
    const DAY: f64 = 86_400.0;
    let seconds = |text: &str| {
        text.parse()
            .ok()
            .filter(|seconds| (0.0..=DAY).contains(seconds))
            .map(Duration::from_secs_f64)
    };
    let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
    match seconds(start).zip(seconds(increment)) {
        Some((start, increment)) if !start.is_zero() => Ok(Pace::Clock { start, increment }),
        _ => Err("expected seconds, up to a day, such as 5+0.05"),
    }
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let Arguments { only, nodes, .. } = arguments;
    let mut tunables: Vec<&Tunable> = params::ALL.iter().collect();
    tunables.retain(|tunable| nodes.is_none() || !tunable.name.starts_with("time_"));
    let begins = |tunable: &Tunable, prefix: &String| tunable.name.starts_with(prefix);
    if let Some(prefix) = only.iter().find(|prefix| !tunables.iter().any(|t| begins(t, prefix))) {
        bail!("no number that these games can tune begins with {prefix:?}");
    }
    tunables.retain(|tunable| only.is_empty() || only.iter().any(|prefix| begins(tunable, prefix)));
    if let Some(file) = &arguments.file {
        return tune(file, tunables, arguments, shared);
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
    tunables: Vec<&'static Tunable>,
    arguments: &Arguments,
    shared: &Shared,
) -> Result<()> {
    let book = arguments.book.as_deref().map(text_file::positions).transpose()?;
    let tuning = Tuning {
        file,
        library: Arc::new(Library::from(shared.open_tables(Rule::Fifty)?)),
        tunables,
        openings: Openings { book: book.unwrap_or_default(), chess960_percent: 0 },
        pace: arguments.nodes.map_or(arguments.tc, Pace::Nodes),
        pairs: arguments.pairs,
        boldness: arguments.boldness.into(),
        seed: arguments.seed,
        threads: arguments.threads.map_or(0, usize::from),
    };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  about {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let values = tuning.run(|played| {
        bar.set_position(played.into());
        if bar.length().is_none() {
            let left = tuning.pairs.saturating_sub(played);
            bar.suspend(|| {
                tell(format_args!("Playing {left} pairs ({played} are played already)"))
            });
            bar.set_length(tuning.pairs.into());
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();

    let out = &mut io::stdout().lock();
    for (Tunable { name, default, .. }, value) in tuning.tunables.iter().zip(values?) {
        match shared.json {
            true => print_json(out, &json!({ "name": name, "default": default, "value": value }))?,
            false => writeln!(out, "{name} = {}, from {default}", value.round() as i32)?,
        }
    }
    Ok(())
}
