//! A run of Texel tuning, from files of games to weights.

use std::path::PathBuf;

use super::{samples::TexelSample, tuner::Tuner};
use crate::{
    eval::hand_written::{Feature, Weights},
    training::{
        archive::{ArchiveError, read_games},
        outcome_fitting::OutcomeTally,
    },
};

/// One game in so many is held out, to show whether the weights hold beyond the others.
const HELD_OUT_EVERY: u32 = 20;

#[derive(Default)]
pub struct TexelRun {
    pub training: Vec<TexelSample>,
    pub held_out: Vec<TexelSample>,
    outcomes: OutcomeTally,
}

impl TexelRun {
    pub fn read(files: &[PathBuf]) -> Result<TexelRun, ArchiveError> {
        let mut run = TexelRun::default();
        for file in files {
            read_games(file, |game| {
                let is_held_out = game.number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1;
                if is_held_out { &mut run.held_out } else { &mut run.training }
                    .extend(TexelSample::all_of(&game));
                run.outcomes.add(&game, |_, score| score);
            })?;
        }
        Ok(run)
    }

    /// `listener` hears each epoch's number, from 0, with its error and that of the games held out.
    pub fn tune<E>(
        mut self,
        epochs: u32,
        mut listener: impl FnMut(u32, f64, f64) -> Result<(), E>,
    ) -> Result<Weights, E> {
        let mut tuner = Tuner::new(Weights::fitted());
        for epoch in 0..=epochs {
            if epoch > 0 {
                tuner.learn(&mut self.training, 1.0 - (epoch - 1) as f32 / epochs as f32);
            }
            listener(epoch, tuner.error(&self.training), tuner.error(&self.held_out))?;
        }
        let (mut weights, model) = (tuner.weights(), self.outcomes.fit());
        weights.0[Feature::WinMargin.slots().start] = model.margin;
        weights.0[Feature::WinSpread.slots().start] = model.spread;
        Ok(weights)
    }
}
