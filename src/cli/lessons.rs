//! `clockmate lessons`.

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};
use shakmaty::Square;

use super::{Shared, paragraph, positions::line_in_rows, print_json};
use crate::{
    analysis::{
        self, diagram,
        lessons::{Example, TOPICS},
    },
    fen,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Those to print [default: all]
    #[arg(value_name = "TOPIC", value_parser = PossibleValuesParser::new(TOPICS.map(|topic| topic.name)))]
    topics: Vec<String>,
}

pub fn run(Arguments { topics }: &Arguments, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    for topic in TOPICS
        .iter()
        .filter(|topic| topics.is_empty() || topics.iter().any(|name| name == topic.name))
    {
        if shared.json {
            let examples: Value = topic.examples.iter().map(as_json).collect();
            let (name, title, idea) = (topic.name, topic.title, topic.idea);
            print_json(
                out,
                &json!({ "name": name, "title": title, "idea": idea, "examples": examples }),
            )?;
            continue;
        }
        let idea = topic.idea.replace("shaded here", "starred here");
        writeln!(out, "{}\n\n{}\n", topic.title.to_uppercase(), paragraph(&idea, ""))?;
        for example in topic.examples {
            let start = &example.start();
            let star = |square: Square| example.shaded(start).contains(square).then_some('*');
            let line: Vec<_> = example.moves().into_iter().map(|(_, mv)| mv).collect();
            let only = example.only_moves();
            writeln!(
                out,
                "{}: {}\n\n{}\n\n{}\n\n  {}\n{}",
                example.title,
                example.claim(),
                paragraph(example.text, ""),
                diagram::marked(start, star).join("\n"),
                fen::write(start),
                line_in_rows("Line", start, &line, |ply| if only[ply] { "!" } else { "" }),
            )?;
        }
    }
    Ok(())
}

fn as_json(example: &Example) -> Value {
    let start = &example.start();
    json!({
        "title": example.title,
        "text": example.text,
        "fen": fen::write(start),
        "drill": fen::write(&example.drill_start()),
        "claim": example.claim(),
        "squares": example.shaded(start).into_iter().map(|square| square.to_string()).collect::<Value>(),
        "line": example.moves().into_iter().map(|(_, mv)| analysis::uci(mv)).collect::<Value>(),
    })
}
