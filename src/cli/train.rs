//! `clockmate train`.

use std::{io, path::PathBuf};

use anyhow::Result;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Shared, print_json, tell};
use crate::{
    eval::nnue::Width,
    training::nnue::{Labels, Progress, Schedule, TrainingRun},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files that `selfplay` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where to write the network; a run that was stopped goes on from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Start from this network, not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Hidden neurons, a multiple of 32 [default: those of --from, or 256]
    #[arg(long, value_name = "N")]
    width: Option<Width>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(0..=10_000))]
    epochs: u32,
    /// Positions a step
    #[arg(long, value_name = "N", default_value_t = 32_768, value_parser = value_parser!(u32).range(256..=1 << 20))]
    batch: u32,
    /// The highest learning rate
    #[arg(long, value_name = "X", default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// Keep so much of the change to --from; less than 1 spares what its earlier games taught it
    #[arg(long, value_name = "X", default_value_t = 1.0, requires = "from", value_parser = fraction)]
    blend: f32,
    /// In a position's label, each later score counts so much of the one before it
    #[arg(long, value_name = "X", default_value_t = 0.7, value_parser = fraction)]
    lambda: f32,
    /// The game's result is so much of a position's label
    #[arg(long, value_name = "X", default_value_t = 0.05, value_parser = fraction)]
    result_share: f32,
    /// Learn the hand-written evaluation instead, of N positions near each one in the games
    #[arg(long, value_name = "N", conflicts_with_all = ["lambda", "result_share"], value_parser = value_parser!(u32).range(1..=64))]
    teach: Option<u32>,
    /// Hold out this file of games, not one game in fifty; may be repeated
    #[arg(long, value_name = "GAMES")]
    held_out: Vec<PathBuf>,
    /// Decides the first weights and the shuffles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to train on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("expected a number from 0 to 1")
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let Arguments { epochs, rate, blend, lambda, result_share, seed, .. } = *arguments;
    let by_games = Labels::Game { lambda, result_share };
    let run = TrainingRun {
        files: &arguments.files,
        held_out: &arguments.held_out,
        output: &arguments.output,
        from: arguments.from.as_deref(),
        width: arguments.width,
        labels: arguments.teach.map_or(by_games, |neighbours| Labels::HandWritten { neighbours }),
        schedule: Schedule { epochs, batch: arguments.batch as usize, rate, blend, seed },
        threads: arguments.threads.map_or(0, usize::from),
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  about {eta} left")?;
    let (bar, mut resumed_at) = (ProgressBar::no_length().with_style(style), 0);
    let trained = run.train(|progress| show(progress, epochs, &bar, &mut resumed_at, shared));
    bar.finish_and_clear();
    trained
}

/// `resumed_at` samples were done before the bar began.
fn show(
    progress: Progress,
    epochs: u32,
    bar: &ProgressBar,
    resumed_at: &mut u64,
    shared: &Shared,
) -> Result<()> {
    let (epoch, training, held_out) = match progress {
        Progress::Started { training, held_out, done } => {
            tell(format_args!("Training on {training} positions, with {held_out} held out"));
            let all = training as u64 * u64::from(epochs);
            if done > 0 {
                tell(format_args!("Going on from the checkpoint, at {}%", 100 * done / all));
            }
            *resumed_at = done;
            bar.set_length(all);
            bar.set_position(done);
            bar.reset_elapsed();
            bar.reset_eta();
            return Ok(());
        }
        Progress::Samples(done) => {
            bar.set_position(done);
            return Ok(());
        }
        Progress::Epoch { epoch, training, held_out } => {
            (epoch, training.means(), held_out.means())
        }
    };
    let [loss, held_out, to_results] =
        [(training, 0), (held_out, 0), (held_out, 1)].map(|(means, at)| Some(means?[at]));
    let speed = ((bar.position() - *resumed_at) as f64 / bar.elapsed().as_secs_f64()) as u64;
    let figure = |loss: Option<f64>| loss.map_or("-".to_owned(), |loss| format!("{loss:.6}"));
    bar.suspend(|| {
        let [loss, held_out, to_results] = [loss, held_out, to_results].map(figure);
        tell(format_args!("Epoch {epoch:>3}: loss {loss:>8}, held out {held_out}, to their results {to_results}; {speed} positions a second"));
    });
    if shared.json {
        let line = json!({
            "epoch": epoch,
            "loss": loss,
            "held_out_loss": held_out,
            "held_out_result_loss": to_results,
            "positions_per_second": speed,
        });
        print_json(&mut io::stdout(), &line)?;
    }
    Ok(())
}
