//! `clockmate tables`.

mod build;
mod list;
mod plan;
mod records;
mod verify;
mod zugzwangs;

use anyhow::Result;
use clockmate_tables::{Material, Rule};

use super::{Shared, tell};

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

/// What is to be built, and on what.
#[derive(clap::Args)]
struct Wanted {
    /// Tables, such as KRBvKR, KRvKM, KBBvKNN-opposite or KQPvKQP-facing
    #[arg(value_name = "MATERIAL", required_unless_present = "men")]
    materials: Vec<Material>,
    /// Every table of up to this many men
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=Material::MAX_MEN as i64))]
    men: Option<u8>,
    /// Threads to build on [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Wanted {
    /// A table that cannot be built is an error if it is named, and else left out.
    fn materials(&self, rule: Rule) -> Result<Vec<Material>> {
        self.materials.iter().try_for_each(|&named| rule.check_mate_lengths(named))?;
        let (mut all, mut refusals) = (self.materials.clone(), Vec::new());
        for material in self.men.into_iter().flat_map(|men| Material::up_to(men.into())) {
            match rule.check_mate_lengths(material) {
                Ok(()) => all.push(material),
                Err(refusal) => refusals.push(refusal),
            }
        }
        if let [refusal, others @ ..] = &refusals[..] {
            tell(format_args!("{refusal}; it and {} that lead to it are left out", others.len()));
        }
        Ok(all)
    }
}

/// For a column of names.
fn name_width(materials: impl Iterator<Item = Material>) -> usize {
    materials.map(|material| material.to_string().len() + 1).fold(9, usize::max)
}
