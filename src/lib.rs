//! Clockmate, a UCI chess engine with built-in DTM50 tablebases.
//!
//! Programs talk to it over UCI or its command line. The tables are a library of their own,
//! [`clockmate_tables`].

mod analysis;
mod board;
mod cli;
mod eval;
mod fen;
mod game;
mod installed;
mod lines;
mod machine;
mod search;
mod training;
mod uci;

pub use cli::run;
