//! `clockmate tables records`.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clockmate_tables::{Material, Records};

use shakmaty::Color;

use crate::{
    analysis::{explain, records, words},
    cli::{Shared, print_json},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Tables, such as KRBvKR; the stronger side is called White
    #[arg(value_name = "MATERIAL", required = true)]
    materials: Vec<Material>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let tables = shared.open_tables()?;
    for &material in &arguments.materials {
        let records =
            tables.records(material).map_err(|error| anyhow!(explain(&tables, &error)))?;
        if shared.json {
            print_json(out, &records::as_json(material, records))?;
        } else {
            print_words(out, material, records)?;
        }
    }
    Ok(())
}

fn print_words(out: &mut impl Write, material: Material, records: &Records) -> io::Result<()> {
    writeln!(out, "{material}")?;
    for color in Color::ALL {
        let Some(wins) = &records.winners[color] else {
            writeln!(out, "\n{} never wins", words::side(color))?;
            continue;
        };
        writeln!(out, "\n{} wins", words::side(color))?;
        for (_, label, record) in records::named(wins) {
            writeln!(out, "  {label:<26}{:>4}  {}", record.value, record.fen)?;
        }
    }
    writeln!(
        out,
        "\n{:<10}{:>14}{:>10}{:>10}{:>10}{:>10}",
        "To move", "Positions", "Win", "Draw", "Loss", "Ladders"
    )?;
    for color in Color::ALL {
        let shares = records.shares[color];
        let all = shares.wins + shares.draws + shares.losses;
        write!(out, "  {:<8}{all:>14}", words::side(color))?;
        for count in [shares.wins, shares.draws, shares.losses] {
            write!(out, "{:>9.3}%", 100.0 * count as f64 / all as f64)?;
        }
        writeln!(out, "{:>10}", shares.distinct_ladders)?;
    }
    Ok(())
}
