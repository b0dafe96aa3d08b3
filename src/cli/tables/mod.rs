//! `clockmate tables`.

mod build;
mod list;
mod plan;
mod records;
mod verify;
mod wanted;
mod zugzwangs;

use anyhow::Result;
use clockmate_tables::{Material, Rule};

use self::wanted::Wanted;
use super::Shared;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: TablesCommand,
    /// The rule that the tables are solved under: 50, 75, or none for plain distance to mate
    #[arg(long, global = true, default_value_t)]
    rule: Rule,
}

#[derive(clap::Subcommand)]
enum TablesCommand {
    /// Show what tables depend on, and about what each takes to build
    Plan(plan::Arguments),
    /// Build tables, and all that they depend on
    Build(build::Arguments),
    /// List the installed tables
    List,
    /// Check tables against their checksums, and their ladders against the rules of chess
    Verify(verify::Arguments),
    /// Show a table's longest mates and other records
    Records(records::Arguments),
    /// List a table's mutual zugzwangs
    Zugzwangs(zugzwangs::Arguments),
}

pub fn run(&Arguments { ref command, rule }: &Arguments, shared: &Shared) -> Result<()> {
    match command {
        TablesCommand::Plan(arguments) => plan::run(arguments, rule, shared),
        TablesCommand::Build(arguments) => build::run(arguments, rule, shared),
        TablesCommand::List => list::run(rule, shared),
        TablesCommand::Verify(arguments) => verify::run(arguments, rule, shared),
        TablesCommand::Records(arguments) => records::run(arguments, rule, shared),
        TablesCommand::Zugzwangs(arguments) => zugzwangs::run(arguments, rule, shared),
    }
}

/// For a column of names.
fn name_width(materials: impl Iterator<Item = Material>) -> usize {
    materials.map(|material| material.to_string().len() + 1).fold(9, usize::max)
}
