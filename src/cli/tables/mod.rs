//! `clockmate tables`.

mod build;
mod list;
mod records;
mod verify;

use anyhow::Result;

use super::Shared;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build tables, and all that they depend on
    Build(build::Arguments),
    /// List the installed tables
    List,
    /// Check tables against their checksums, and their ladders against the rules of chess
    Verify(verify::Arguments),
    /// Show a table's longest mates and other records
    Records(records::Arguments),
}

pub fn run(command: &Command, shared: &Shared) -> Result<()> {
    match command {
        Command::Build(arguments) => build::run(arguments, shared),
        Command::List => list::run(shared),
        Command::Verify(arguments) => verify::run(arguments, shared),
        Command::Records(arguments) => records::run(arguments, shared),
    }
}
