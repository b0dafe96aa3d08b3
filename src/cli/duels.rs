//! The games of `spsa` and `contrast`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use clap::value_parser;
use clockmate_tables::Rule;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Shared, tell, text_file};
use crate::{
    search::{Library, Tunable},
    training::{
        Openings,
        spsa::{Design, Pace, Tuning},
    },
};

#[derive(clap::Args)]
#[group(id = "duels")]
pub struct Arguments {
    /// Pairs of games in the whole run
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "file", value_parser = value_parser!(u32).range(1..=100_000_000))]
    pub pairs: u32,
    /// Seconds for each side's game, and for each move
    #[arg(long, value_name = "START+INCREMENT", default_value = "1+0.01", requires = "file", value_parser = time_control)]
    tc: Pace,
    /// Play by nodes a move, not by the clock, and leave the time manager alone
    #[arg(long, value_name = "N", conflicts_with = "tc", requires = "file", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Start near the positions of this FEN or EPD file
    #[arg(long, value_name = "FILE", requires = "file")]
    book: Option<PathBuf>,
    /// Chooses the openings and each side's numbers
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

impl Arguments {
    /// Whether the number can bear on these games.
    pub fn heed(&self, tunable: &Tunable) -> bool {
        self.nodes.is_none() || !tunable.name.starts_with("time_")
    }

    /// `settings` tell the design from others over the same `tunables`.
    pub fn play(
        &self,
        file: &Path,
        tunables: &[&'static Tunable],
        settings: String,
        design: &mut dyn Design,
        shared: &Shared,
    ) -> Result<()> {
        let book = self.book.as_deref().map(text_file::positions).transpose()?;
        let tuning = Tuning {
            file,
            library: Arc::new(Library::from(shared.open_tables(Rule::Fifty)?)),
            tunables,
            openings: Openings { book: book.unwrap_or_default(), chess960_percent: 0 },
            pace: self.nodes.map_or(self.tc, Pace::Nodes),
            pairs: self.pairs,
            settings,
            seed: self.seed,
            threads: self.threads.map_or(0, usize::from),
        };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  about {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style);
        let ended = tuning.run(design, |played| {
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

        Ok(ended?)
    }
}
