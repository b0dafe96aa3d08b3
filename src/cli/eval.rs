//! `clockmate eval`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Map, json};

use super::{Shared, evaluation, print_json};
use crate::{
    analysis::words,
    board::Position,
    eval::{Centipawns, Evaluation},
    fen,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The position, quoted or not
    #[arg(required = true, value_name = "FEN")]
    fen: Vec<String>,
    #[command(flatten)]
    evaluation: evaluation::Arguments,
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
    let (network, pos) = (arguments.evaluation.network()?, &Position::of(&position));
    let terms = Evaluation::of(network.as_deref()).terms(pos);
    if shared.json {
        let total: Centipawns = terms.iter().map(|(_, worth)| worth).sum();
        // Scripts may look for any of the hand-written terms.
        let idle = Evaluation::HandWritten.terms(pos).into_iter().map(|(name, _)| (name, 0));
        let terms: Map<_, _> =
            idle.chain(terms).map(|(name, worth)| (name.to_owned(), worth.into())).collect();
        return print_json(out, &json!({ "total": total, "terms": terms }));
    }
    Ok(writeln!(out, "{}", words::terms(&terms).join("\n"))?)
}
