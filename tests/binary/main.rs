//! The executable from outside.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod client;
mod coach;
mod commands;
mod fuzz;
mod protocol;
mod reviews;
mod runner;
mod searches;
mod server;
mod tables;
mod tournaments;
mod training;

use std::{path::Path, process::Command};

/// The engine, with no tables but its own.
fn clockmate() -> Command {
    let no_tables = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-tables");
    std::fs::create_dir_all(&no_tables).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_clockmate"));
    command.env("CLOCKMATE_TABLES", no_tables);
    command
}
