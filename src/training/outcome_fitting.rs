//! Fits the chances of a win, a draw and a loss to what followed each score in games.

use std::collections::BTreeMap;

use super::archive::PlayedGame;
use crate::{
    board::Position,
    eval::{Centipawns, OutcomeModel, Phase, Tapered},
};

/// Scores are rounded to this, and left out beyond the second.
const GRAIN: Centipawns = 10;
const GREATEST_SCORE: Centipawns = 800;

#[derive(Default)]
pub struct OutcomeTally {
    /// White's wins, draws and losses, by phase and score.
    cells: BTreeMap<(i32, Centipawns), [u64; 3]>,
    games: u64,
}

impl OutcomeTally {
    /// `in_play` turns a score of self-play into the one that the engine would give in a match.
    pub fn add(&mut self, game: &PlayedGame, in_play: fn(&Position, Centipawns) -> Centipawns) {
        let outcome = game.winner.map_or(1, |winner| winner.fold_wb(0, 2));
        for (pos, _, score) in game.searched_positions() {
            let score =
                (in_play(&pos, score.into()) as f32 / GRAIN as f32).round() as Centipawns * GRAIN;
            if score.abs() <= GREATEST_SCORE {
                self.cells.entry((Phase::of(&pos).0, score)).or_default()[outcome] += 1;
            }
        }
        self.games += 1;
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The likeliest model, found by changing one number at a time in shrinking steps.
    pub fn fit(&self) -> OutcomeModel {
        let model = |[a, b, c, d]: [Centipawns; 4]| OutcomeModel {
            margin: Tapered::new(a, b),
            spread: Tapered::new(c, d),
        };
        let mut numbers = [100; 4];
        for step in [16, 4, 1] {
            let changes = (0..4).flat_map(|at| [(at, step), (at, -step)]);
            while let Some(better) = changes.clone().find_map(|(at, change)| {
                let mut changed = numbers;
                changed[at] += change;
                let is_better = OutcomeModel::RANGE.contains(&changed[at])
                    && self.surprise(model(changed)) < self.surprise(model(numbers));
                is_better.then_some(changed)
            }) {
                numbers = better;
            }
        }
        model(numbers)
    }

    fn surprise(&self, model: OutcomeModel) -> f64 {
        let cells = self.cells.iter().flat_map(|(&(phase, score), counts)| {
            model.chances(score, Phase(phase)).into_iter().zip(counts)
        });
        cells.map(|(chance, &count)| -(count as f64) * chance.max(1e-9).ln()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_model_that_made_the_games() {
        let truth = OutcomeModel { margin: Tapered::new(70, 190), spread: Tapered::new(130, 55) };
        let mut tally = OutcomeTally::default();
        for phase in [0, Phase::FULL] {
            for score in (-500..500).step_by(20) {
                let counts = truth.chances(score, Phase(phase)).map(|chance| (chance * 1e6) as u64);
                tally.cells.insert((phase, score), counts);
            }
        }
        let found = tally.fit();
        let errors = [found.margin - truth.margin, found.spread - truth.spread].map(Tapered::parts);
        assert!(errors.as_flattened().iter().all(|error| error.abs() <= 2), "{errors:?}");
    }
}
