//! Games between copies of the engine whose numbers differ: to tune those, or to measure changes.

mod contrasts;
mod design;
#[cfg(feature = "spsa")]
mod duel;
mod optimiser;
#[cfg(feature = "spsa")]
mod run;

#[cfg(feature = "spsa")]
pub use self::{
    contrasts::{Contrasts, Effect},
    design::Design,
    duel::Pace,
    optimiser::{FINAL_RATE, Optimiser, Parameter},
    run::Tuning,
};
