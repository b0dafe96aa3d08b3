//! `clockmate tables records`.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clockmate_tables::{Ladder, Material, Records, Rule};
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

pub fn run(arguments: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let tables = shared.open_tables(rule)?;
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
        "\n{:<10}{:>15}{:>10}{:>10}{:>10}{:>10}",
        "To move", "Positions", "Win", "Draw", "Loss", "Ladders"
    )?;
    for color in Color::ALL {
        let shares = records.shares[color];
        let all = shares.wins + shares.draws + shares.losses;
        write!(out, "  {:<8}{all:>15}", words::side(color))?;
        for count in [shares.wins, shares.draws, shares.losses] {
            write!(out, "{:>9.3}%", 100.0 * count as f64 / all as f64)?;
        }
        writeln!(out, "{:>10}", shares.distinct_ladders)?;
    }
    for color in Color::ALL {
        if let Some(all) = &records.ladders[color] {
            writeln!(out, "\n{:>15}  Ladder, with {} to move", "Positions", words::side(color))?;
            for listed in all {
                writeln!(out, "{:>15}  {}", listed.positions, in_a_line(&listed.ladder, color))?;
            }
        }
    }
    Ok(())
}

/// `White mates in 2 up to clock 97, in 3 up to 98`. It is a draw after that.
fn in_a_line(ladder: &Ladder, turn: Color) -> String {
    let verdict = words::verdict(ladder.fresh(), turn);
    let [first, later @ ..] = ladder.runs() else { return verdict };
    if later.is_empty() {
        return verdict;
    }
    let slower = later
        .iter()
        .filter_map(|run| Some(format!(", in {} up to {}", run.value.mate_in()?, run.to)));
    format!("{verdict} up to clock {}{}", first.to, slower.collect::<String>())
}
