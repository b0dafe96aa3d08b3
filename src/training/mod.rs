//! Self-play, and the training of both evaluations on its games.

mod archive;
pub mod nnue;
mod openings;
mod outcome_fitting;
mod pool;
mod self_play;
pub mod texel;

pub use self::{archive::ArchiveWriter, openings::Openings, pool::SelfPlay, self_play::Player};
