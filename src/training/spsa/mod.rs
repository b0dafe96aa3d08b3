//! Tunes the search's numbers by games between two nudged copies of the engine.

#[cfg(feature = "spsa")]
mod duel;
mod optimiser;
#[cfg(feature = "spsa")]
mod run;

#[cfg(feature = "spsa")]
pub use self::{duel::Pace, optimiser::FINAL_RATE, run::Tuning};
