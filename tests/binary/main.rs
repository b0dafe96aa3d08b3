//! The executable from outside.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod books;
mod client;
mod clock;
mod coach;
mod commands;
mod digests;
mod drills;
mod files;
mod fuzz;
mod handicap;
mod network;
mod problems;
mod prompt;
mod protocol;
mod reviews;
mod runner;
mod searches;
mod server;
#[cfg(feature = "spsa")]
mod spsa;
mod tables;
mod tournaments;
mod training;
mod verdicts;

use std::{path::Path, process::Command};

/// The engine, with no tables but its own.
fn clockmate() -> Command {
    let no_tables = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-tables");
    std::fs::create_dir_all(&no_tables).unwrap();
    let mut command = started(Path::new(env!("CARGO_BIN_EXE_clockmate")));
    command.env("CLOCKMATE_TABLES", no_tables);
    command
}

/// A program under QEMU cannot start another of its own kind by itself, as one under Wine can.
fn started(executable: &Path) -> Command {
    let emulator = std::env::var("EMULATOR").ok().filter(|_| cfg!(unix)).unwrap_or_default();
    let mut words = emulator.split_whitespace().map(Path::new).chain([executable]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}
