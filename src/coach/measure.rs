//! How the rules fare over many games.

use clockmate_tables::Clock;
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::Position;

use super::{Coach, Difficulty, Reason, Result, rules::RULES};
use crate::fen;

/// The games to play.
pub struct Series {
    pub games: u32,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// A game that this clock would draw starts at its last clock that wins.
    pub clock: u32,
}

/// One game with the net. Up to the net's first move it is the game that the rules alone would play.
struct Outcome {
    is_mate: bool,
    optimum: usize,
    reasons: Vec<Reason>,
    slowest_milliseconds: f64,
}

impl Outcome {
    fn of(coach: &Coach, series: &Series, number: u64) -> Result<Outcome> {
        let fresh = coach.random_start(series.difficulty, series.seed.wrapping_add(number))?;
        let last_clock = coach.tables.last_decisive_clock(&fresh)?.map_or(0, Clock::plies);
        let mut position = fen::with_clock(&fresh, series.clock.min(last_clock));
        let optimum = coach.tables.probe(&position)?.mate_in().map_or(0, usize::from);
        let moves = coach.example(&position)?.moves;
        moves.iter().for_each(|told| position.play_unchecked(told.mv));
        let slowest = moves.iter().map(|told| told.thought).max().unwrap_or_default();
        Ok(Outcome {
            is_mate: position.is_checkmate() && position.halfmoves() <= 100,
            optimum,
            reasons: moves.iter().filter_map(|told| told.reason).collect(),
            slowest_milliseconds: 1000.0 * slowest.as_secs_f64(),
        })
    }

    fn is_by_rules_alone(&self) -> bool {
        self.is_mate && self.reasons.iter().all(|reason| reason.rule().is_some())
    }
}

#[derive(Serialize)]
pub struct Figures {
    games: u32,
    mated: usize,
    mated_by_rules_alone: usize,
    mean_moves: f64,
    mean_optimum: f64,
    moves_by_rule: Vec<usize>,
    moves_by_clock: usize,
    other_moves_by_table: usize,
    slowest_advice_ms: f64,
}

impl Coach<'_> {
    /// `listener` is called as each game ends.
    pub fn measure(&self, series: &Series, listener: impl Fn() + Sync) -> Result<Figures> {
        let games = series.games;
        let play_game = |number| Outcome::of(self, series, number).inspect(|_| listener());
        let outcomes: Vec<Outcome> =
            (0..u64::from(games)).into_par_iter().map(play_game).collect::<Result<_>>()?;

        let reasons = || outcomes.iter().flat_map(|outcome| &outcome.reasons);
        let uses =
            |counts: &dyn Fn(Reason) -> bool| reasons().filter(|&&reason| counts(reason)).count();
        let mean = |total: usize| (10.0 * total as f64 / f64::from(games)).round() / 10.0;
        let slowest =
            outcomes.iter().map(|outcome| outcome.slowest_milliseconds).fold(0.0, f64::max);
        Ok(Figures {
            games,
            mated: outcomes.iter().filter(|outcome| outcome.is_mate).count(),
            mated_by_rules_alone: outcomes
                .iter()
                .filter(|outcome| outcome.is_by_rules_alone())
                .count(),
            mean_moves: mean(reasons().count()),
            mean_optimum: mean(outcomes.iter().map(|outcome| outcome.optimum).sum()),
            moves_by_rule: RULES
                .iter()
                .map(|rule| uses(&|reason| reason == Reason::Rule(rule.number)))
                .collect(),
            moves_by_clock: uses(&|reason| matches!(reason, Reason::Clock(_))),
            other_moves_by_table: uses(&|reason| {
                matches!(reason, Reason::Repetition(_) | Reason::NoRule)
            }),
            slowest_advice_ms: slowest.ceil(),
        })
    }
}
