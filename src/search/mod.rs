//! Chooses a move: by the tables where they decide, and else by alpha-beta.
//!
//! [`searcher`] sets the threads to work, [`deepening`] and [`root`] drive each of them, and
//! [`alpha_beta`] is one node from top to bottom. [`mate`] is a search of its own, for `go mate`.

mod alpha_beta;
pub mod bench;
mod correction;
mod deepening;
mod extensions;
mod handicap;
mod helpers;
mod history;
mod history_updates;
mod limits;
pub mod mate;
mod node;
pub mod params;
mod patterns;
mod picker;
mod probing;
mod pruning;
mod quiescence;
mod ranking;
mod reductions;
mod report;
mod request;
mod root;
mod score;
mod searcher;
mod stack;
mod syzygy_files;
mod table_root;
mod trend;
mod tt;
mod tunable;
mod vote;
mod worker;

#[cfg(feature = "spsa")]
pub use self::tunable::Tunable;
pub use self::{
    handicap::Handicap,
    limits::{GameClock, Limits, Signals, Timer},
    probing::{Library, Prober},
    report::{CurrentMove, Event, Pv, Report},
    request::{Request, Style},
    score::{Bound, Score},
    searcher::{STACK_BYTES, Searcher},
    syzygy_files::Syzygy,
    table_root::{best_win, most_testing},
};
