//! `clockmate probe`.

use anyhow::Result;
use clockmate_tables::{Rule, Tablebase};

use super::{
    Shared, diagram,
    positions::{Answer, Positions, as_json, line_in_rows},
};
use crate::{
    analysis::{Ending, PositionReport, explain, is_out_of_reach, line_as_game, words},
    fen,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    positions: Positions,
    /// The rule whose tables answer: 50, 75 or none
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Print the best line as a game
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

struct Printer<'a> {
    tables: Tablebase,
    plain: Tablebase,
    arguments: &'a Arguments,
    json: bool,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let (tables, plain) = (shared.open_tables(arguments.rule)?, shared.open_tables(Rule::None)?);
    let printer = Printer { tables, plain, arguments, json: shared.json };
    arguments.positions.answer_each(shared.json, |text| Ok(printer.answer(text)))
}

impl Printer<'_> {
    fn answer(&self, text: &str) -> Answer {
        let as_pgn = self.arguments.pgn && !self.json;
        if let Some(parsed) = fen::parse_with_commoners(text) {
            let (position, report) = self.report(parsed.map_err(|error| error.to_string())?)?;
            return match as_pgn {
                true => Err("PGN has no commoner".to_owned()),
                false => self.spell(&position, &report),
            };
        }
        let (position, report) =
            self.report(fen::parse(text).map_err(|error| error.to_string())?)?;
        match as_pgn {
            true => Ok(line_as_game(&position, &report).to_string()),
            false => self.spell(&position, &report),
        }
    }

    fn report<P: Ending>(&self, position: P) -> Result<(P, PositionReport), String> {
        let position = self.arguments.positions.at_its_clock(position);
        let report = PositionReport::new(&self.tables, &position)
            .and_then(|report| report.beside(&self.plain, &position));
        let can_analyse =
            self.arguments.rule == Rule::Fifty && position.commoner_squares().is_empty();
        let why = |error| match explain(&self.tables, &error) {
            cause if can_analyse && is_out_of_reach(&error) => {
                format!("{cause}; `clockmate analyse` gives a verdict without a table")
            }
            cause => cause,
        };
        Ok((position, report.map_err(why)?))
    }

    fn spell(&self, position: &impl Ending, report: &PositionReport) -> Answer {
        if self.json { as_json(report) } else { Ok(in_words(position, report)) }
    }
}

fn in_words(position: &impl Ending, report: &PositionReport) -> String {
    let (turn, clock) = (position.mover(), position.clock().plies());
    let verdict = |value| words::verdict(value, turn);
    let mut text = String::new();
    let mut row = |row: String| text.extend([row.trim_end(), "\n"]);
    let (headline, explanation) = words::summary(position, report);
    row(format!("{}\n\n{}\n", report.fen, diagram::lines(position).join("\n")));
    row(format!("\n{} to move, at clock {clock}: {headline}", words::side(turn)));
    row(explanation);

    if report.rule != Rule::None {
        row(format!("\n  {:<8}{:<21}Best", "Clock", "Value"));
        for run in &report.ladder {
            let now = if (run.from..=run.to).contains(&clock) { '>' } else { ' ' };
            let clocks = match run.from == run.to {
                true => run.from.to_string(),
                false => format!("{}-{}", run.from, run.to),
            };
            let best = run.best.as_deref().unwrap_or_default();
            row(format!("{now} {clocks:<8}{:<21}{best}", verdict(run.value)));
        }
    }
    if !report.moves.is_empty() {
        row(format!("\n  {:<8}{:<21}Cost", "Move", "Value"));
    }
    for mv in &report.moves {
        row(format!("  {:<8}{:<21}{}", mv.san, verdict(mv.value), words::cost(mv.cost)));
    }
    text + &line_in_rows(position, &report.line)
}
