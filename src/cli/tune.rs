//! `clockmate tune`.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Shared, print_json, tell};
use crate::{
    eval::{Feature, Weights},
    training::{self, Fitter, OutcomeTally, Sample},
};

/// One game in so many is kept out of the fit, to show whether the weights hold beyond it.
const HELD_OUT_EVERY: u32 = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files that `selfplay` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where to write the weights; the engine is built with src/eval/weights.txt
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let output = &arguments.output;
    let is_output = |file: &Path| fs::canonicalize(file).ok() == fs::canonicalize(output).ok();
    let (mut fitted, mut held_out, mut outcomes) =
        (Vec::new(), Vec::new(), OutcomeTally::default());
    for file in &arguments.files {
        training::read_games(file, |game| {
            let is_held_out = game.number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1;
            if is_held_out { &mut held_out } else { &mut fitted }.extend(Sample::all_of(&game));
            outcomes.add(&game);
        })?;
        ensure!(!is_output(file), "the weights would overwrite the games in {}", file.display());
    }
    ensure!(!fitted.is_empty(), "the files hold no position to fit");
    tell(format_args!("Fitting {} positions, with {} held out", fitted.len(), held_out.len()));

    let mut fitter = Fitter::new(Weights::fitted());
    for epoch in 0..=arguments.epochs {
        if epoch > 0 {
            fitter.learn(&mut fitted, 1.0 - (epoch - 1) as f32 / arguments.epochs as f32);
        }
        let (error, held_out_error) = (fitter.error(&fitted), fitter.error(&held_out));
        tell(format_args!("Epoch {epoch:>3}: error {error:.6}, held out {held_out_error:.6}"));
        if shared.json {
            let line = json!({ "epoch": epoch, "error": error, "held_out_error": held_out_error });
            print_json(&mut io::stdout(), &line)?;
        }
    }
    let (mut weights, model) = (fitter.weights(), outcomes.fit());
    weights.0[Feature::WinMargin.slots().start] = model.margin;
    weights.0[Feature::WinSpread.slots().start] = model.spread;
    fs::write(output, weights.to_string()).with_context(|| output.display().to_string())
}
