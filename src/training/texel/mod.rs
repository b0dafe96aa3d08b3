//! Texel tuning of the hand-written evaluation's weights.

mod run;
mod samples;
mod tuner;

pub use self::run::TexelRun;
