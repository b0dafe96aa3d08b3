//! `clockmate tune`.

use std::{io, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Shared, print_json, tell};
use crate::{eval::hand_written::Weights, files, training::texel::TexelRun};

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
    let name = || output.display().to_string();
    files::check_output(output, "a file of weights", Weights::begins).with_context(name)?;
    let run = TexelRun::read(&arguments.files)?;
    let (training, held_out) = (run.training.len(), run.held_out.len());
    ensure!(training > 0, "the files hold no position to fit");
    tell(format_args!("Fitting {training} positions, with {held_out} held out"));

    let weights = run.tune(arguments.epochs, |epoch, error, held_out_error| {
        tell(format_args!("Epoch {epoch:>3}: error {error:.6}, held out {held_out_error:.6}"));
        let line = json!({ "epoch": epoch, "error": error, "held_out_error": held_out_error });
        if shared.json { print_json(&mut io::stdout(), &line) } else { Ok(()) }
    })?;
    files::replace(output, weights.to_string().as_bytes()).with_context(name)
}
