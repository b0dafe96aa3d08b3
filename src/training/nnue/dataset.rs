//! The samples of files of games, parted into those to learn and those to hold out.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{labels::Labels, sample::Sample};
use crate::{
    eval::{hand_written::HandWritten, scaling},
    training::{
        archive::{ArchiveError, PlayedGame, read_games},
        outcome_fitting::OutcomeTally,
    },
};

/// Whole games are held out, since the positions of one game are alike.
const HELD_OUT_EVERY: u32 = 50;
const GAMES_AT_ONCE: usize = 4_096;

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// Of the games that are held out.
    pub outcomes: OutcomeTally,
}

impl Dataset {
    /// With no `held_out` files, a share of the others' games stands in.
    pub fn read(
        files: &[PathBuf],
        held_out: &[PathBuf],
        labels: Labels,
    ) -> Result<Dataset, ArchiveError> {
        let mut dataset = Dataset::default();
        for file in files {
            let is_due = |game: &PlayedGame| game.number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1;
            dataset.add_file(file, labels, |game| held_out.is_empty() && is_due(game))?;
        }
        for file in held_out {
            dataset.add_file(file, labels, |_| true)?;
        }
        dataset.training.shrink_to_fit();
        Ok(dataset)
    }

    fn add_file(
        &mut self,
        file: &Path,
        labels: Labels,
        is_held_out: impl Fn(&PlayedGame) -> bool,
    ) -> Result<(), ArchiveError> {
        let mut add_games = |games: &mut Vec<PlayedGame>| {
            let label = |teacher: &mut HandWritten, game: &PlayedGame| labels.of(game, teacher);
            let samples: Vec<_> = games.par_iter().map_init(HandWritten::default, label).collect();
            for (game, samples) in games.drain(..).zip(samples) {
                if is_held_out(&game) {
                    self.outcomes.add(&game, scaling::for_strong_play);
                    self.held_out.extend(samples);
                } else {
                    self.training.extend(samples);
                }
            }
        };
        let mut games = Vec::new();
        read_games(file, |game| {
            games.push(game);
            if games.len() == GAMES_AT_ONCE {
                add_games(&mut games);
            }
        })?;
        add_games(&mut games);
        Ok(())
    }
}
