//! Self-play, the training of both evaluations on its games, and the tuning of the searches.

mod archive;
pub mod mates;
pub mod nnue;
mod openings;
mod outcome_fitting;
mod pool;
mod self_play;
#[cfg(any(test, feature = "spsa"))]
pub mod spsa;
mod takebacks;
pub mod texel;

pub use self::{
    archive::ArchiveWriter,
    openings::Openings,
    pool::SelfPlay,
    self_play::{Effort, Player},
};
