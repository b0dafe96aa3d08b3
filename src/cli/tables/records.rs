//! `clockmate tables records`.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clockmate_tables::{Material, Record, Records, WinnerRecords};
use serde_json::{Map, Value, json};
use shakmaty::Color;

use crate::cli::{Shared, print_json, with_advice};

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
        let records = tables.records(material).map_err(|error| anyhow!(with_advice(&error)))?;
        if shared.json {
            print_json(out, &as_json(material, records))?;
        } else {
            print_words(out, material, records)?;
        }
    }
    Ok(())
}

/// Each with its key in JSON and its label.
fn named(records: &WinnerRecords) -> [(&'static str, &'static str, &Record); 4] {
    [
        ("longest_fresh", "Longest mate at clock 0", &records.longest_fresh),
        ("longest", "Longest at any clock", &records.longest),
        ("most_outcomes", "Most outcomes", &records.most_outcomes),
        ("highest_cost", "Highest cost of the clock", &records.highest_cost),
    ]
}

fn as_json(material: Material, records: &Records) -> Value {
    let [white, black] = Color::ALL.map(|color| {
        let all = records.winners[color].as_ref().map(named)?;
        let entries = all.map(|(key, _, record)| {
            (key.to_owned(), json!({ "value": record.value, "fen": record.fen }))
        });
        Some(Map::from_iter(entries))
    });
    let [white_to_move, black_to_move] = Color::ALL.map(|color| {
        let shares = records.shares[color];
        json!({ "wins": shares.wins, "draws": shares.draws, "losses": shares.losses, "distinct_ladders": shares.distinct_ladders })
    });
    json!({
        "material": material.to_string(),
        "white": white,
        "black": black,
        "white_to_move": white_to_move,
        "black_to_move": black_to_move,
    })
}

fn print_words(out: &mut impl Write, material: Material, records: &Records) -> io::Result<()> {
    let name = |color: Color| color.fold_wb("White", "Black");
    writeln!(out, "{material}")?;
    for color in Color::ALL {
        let Some(wins) = &records.winners[color] else {
            writeln!(out, "\n{} never wins", name(color))?;
            continue;
        };
        writeln!(out, "\n{} wins", name(color))?;
        for (_, label, record) in named(wins) {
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
        write!(out, "  {:<8}{all:>14}", name(color))?;
        for count in [shares.wins, shares.draws, shares.losses] {
            write!(out, "{:>9.3}%", 100.0 * count as f64 / all as f64)?;
        }
        writeln!(out, "{:>10}", shares.distinct_ladders)?;
    }
    Ok(())
}
