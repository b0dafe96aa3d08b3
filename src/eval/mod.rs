//! The static evaluation: what a position is worth without looking ahead.

mod evaluation;
mod evaluator;
pub mod hand_written;
mod known_endings;
pub mod nnue;
mod outcomes;
pub mod reach;
mod rule_of_square;
pub mod scaling;
mod tapered;

pub use self::{
    evaluation::Evaluation,
    evaluator::{Evaluator, EvaluatorMemory},
    known_endings::{is_known, winner_against_bare_king},
    outcomes::OutcomeModel,
    tapered::{Phase, Tapered},
};

/// The search's own unit. [`Evaluation::normalise`] gives the one that users see.
pub type Centipawns = i32;

/// So many multiply the odds of the expected result by e. Every evaluation is trained to this
/// scale, so the search's margins and the scores in files of games mean the same under all.
pub const CENTIPAWNS_PER_LOGIT: Centipawns = 170;

/// From 0 for a loss to 1 for a win.
pub fn expected_result(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT as f32).exp())
}
