//! Clockmate, a UCI chess engine with built-in DTM50 tablebases.
//!
//! Programs talk to it over UCI or its command line. The tables are a library of their own,
//! [`clockmate_tables`].

mod analysis;
mod board;
mod cli;
mod coach;
mod eval;
mod fen;
mod files;
mod pgn;
mod search;
mod system;
mod training;
mod uci;
mod web;

pub use cli::run;
