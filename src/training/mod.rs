//! Self-play, and the fitting of the evaluation to its games.

mod archive;
mod fitting;
mod openings;
mod outcome_fitting;
mod samples;
mod self_play;

pub use self::{
    archive::{ArchiveWriter, read_games},
    fitting::Fitter,
    openings::Openings,
    outcome_fitting::OutcomeTally,
    samples::Sample,
    self_play::play_game,
};
