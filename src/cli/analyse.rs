//! `clockmate analyse`.

use std::time::Duration;

use anyhow::{Result, ensure};
use shakmaty::Position;

use super::{
    Shared,
    means::{Means, Progress, parse_seconds},
    on_ctrl_c, paragraph,
    positions::{Positions, as_json, line_in_rows},
};
use crate::{
    analysis::{
        diagram,
        verdict::{Analyst, Effort, News, Order, Verdict, finding_in_words},
        words,
    },
    fen, pgn,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    positions: Positions,
    /// The most time for each position
    #[arg(long, value_name = "N", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    #[command(flatten)]
    means: Means,
}

pub fn run(Arguments { positions, seconds, means }: &Arguments, shared: &Shared) -> Result<()> {
    let (mut analyst, signals) =
        (Analyst::new(means.library(shared)?, means.memory()), &on_ctrl_c()?);
    positions.answer_each(shared.json, |text| {
        ensure!(!signals.is_stopped(), "cancelled before the end of the file");
        let position = match fen::parse(text) {
            Ok(position) => positions.at_its_clock(position),
            Err(error) => return Ok(Err(error.to_string())),
        };
        let progress = Progress::new()?;
        let listener = &|news: News| progress.show(news);
        let order = Order { time: *seconds, signals, effort: Effort::Estimate, listener };
        Ok(match analyst.analyse(&position, order) {
            Ok(verdict) if shared.json => as_json(&verdict),
            Ok(verdict) => Ok(in_words(&verdict)),
            Err(error) => Err(error.to_string()),
        })
    })
}

fn in_words(verdict: &Verdict) -> String {
    let position = &verdict.position;
    let mut text = format!(
        "{}\n\n{}\n\n{} to move, at clock {}: {}\n{}\n",
        fen::write(position),
        diagram::lines(position).join("\n"),
        words::side(position.turn()),
        position.halfmoves(),
        verdict.headline(),
        paragraph(&verdict.explanation(), ""),
    );
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for &(mv, worth) in &verdict.moves {
        let (worth, san) = (finding_in_words(worth), pgn::san(position, mv));
        match groups.iter_mut().find(|(other, _)| *other == worth) {
            Some((_, moves)) => moves.push(san),
            None => groups.push((worth, vec![san])),
        }
    }
    if groups.len() > 1 || verdict.outcome().is_some() && !groups.is_empty() {
        text += &format!("\n  {:<17}Moves\n", format!("For {}", words::side(position.turn())));
        for (worth, moves) in groups {
            let moves = paragraph(&moves.join(" "), &" ".repeat(19));
            text += &format!("  {worth:<17}{}\n", moves.trim_start());
        }
    }
    text + &line_in_rows("Line", position, &verdict.line, |_| "")
}
