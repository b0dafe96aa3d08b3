//! `clockmate eval`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Map, json};

use super::{Shared, print_json};
use crate::{board::State, eval, fen};

#[derive(clap::Args)]
pub struct Arguments {
    /// The position, quoted or not
    #[arg(required = true, value_name = "FEN")]
    fen: Vec<String>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let text = arguments.fen.join(" ");
    let position = match fen::parse(&text) {
        Ok(position) => position,
        Err(error) => {
            if shared.json {
                print_json(out, &json!({ "fen": text, "error": error.to_string() }))?;
            }
            return Err(error.into());
        }
    };
    let terms = eval::terms(&State::of(&position));
    let total: eval::Centipawns = terms.iter().map(|(_, worth)| worth).sum();
    if shared.json {
        let terms: Map<_, _> =
            terms.iter().map(|&(name, worth)| (name.to_owned(), worth.into())).collect();
        return print_json(out, &json!({ "total": total, "terms": terms }));
    }
    writeln!(out, "Centipawns, for White")?;
    for (name, worth) in terms.into_iter().chain([("total", total)]) {
        writeln!(out, "  {name:<16}{worth:>6}")?;
    }
    Ok(())
}
