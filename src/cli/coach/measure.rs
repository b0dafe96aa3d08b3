//! `clockmate coach --measure`.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;
use shakmaty::Position;

use crate::{
    analysis::last_decisive_clock,
    cli::print_json,
    coach::{Coach, Difficulty, Reason},
    fen,
};

/// The games to play.
pub struct Trial {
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
    fn of(coach: &Coach, trial: &Trial, number: u64) -> Result<Outcome> {
        let fresh = coach.random_start(trial.difficulty, trial.seed.wrapping_add(number))?;
        let last_clock = last_decisive_clock(coach.tables, &fresh)?.unwrap_or(0);
        let mut position = fen::with_clock(&fresh, trial.clock.min(last_clock));
        let optimum = coach.tables.probe(&position)?.mate_in().map_or(0, usize::from);
        let moves = coach.example(&position)?.moves;
        moves.iter().for_each(|told| position.play_unchecked(told.play));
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

pub fn print(coach: &Coach, trial: &Trial, json: bool) -> Result<()> {
    let games = trial.games;
    let bar = ProgressBar::new(games.into());
    let play = |number| Outcome::of(coach, trial, number).inspect(|_| bar.inc(1));
    let outcomes: Vec<Outcome> =
        (0..u64::from(games)).into_par_iter().map(play).collect::<Result<_>>()?;
    bar.finish_and_clear();

    let reasons = || outcomes.iter().flat_map(|outcome| &outcome.reasons);
    let uses =
        |counts: &dyn Fn(Reason) -> bool| reasons().filter(|&&reason| counts(reason)).count();
    let mean = |total: usize| (10.0 * total as f64 / f64::from(games)).round() / 10.0;
    let figures = json!({
        "games": games,
        "mated": outcomes.iter().filter(|outcome| outcome.is_mate).count(),
        "mated_by_rules_alone": outcomes.iter().filter(|outcome| outcome.is_by_rules_alone()).count(),
        "mean_moves": mean(reasons().count()),
        "mean_optimum": mean(outcomes.iter().map(|outcome| outcome.optimum).sum()),
        "moves_by_rule": (1..=11).map(|rule| uses(&|reason| reason == Reason::Rule(rule))).collect::<Vec<_>>(),
        "moves_by_clock": uses(&|reason| matches!(reason, Reason::Clock(_))),
        "other_moves_by_table": uses(&|reason| matches!(reason, Reason::Repetition(_) | Reason::NoRule)),
        "slowest_advice_ms": outcomes.iter().map(|outcome| outcome.slowest_milliseconds).fold(0.0, f64::max).ceil(),
    });
    let out = &mut io::stdout().lock();
    if json {
        return print_json(out, &figures);
    }
    for (name, figure) in figures.as_object().into_iter().flatten() {
        writeln!(out, "{:<24}{figure}", name.replace('_', " "))?;
    }
    Ok(())
}
