//! `clockmate probe`.

use anyhow::Result;
use clockmate_tables::{Rule, Tablebase, Value};
use serde_json::json;
use shakmaty::Square;

use super::{
    Shared, paragraph,
    positions::{Answer, Positions, as_json, line_in_rows},
};
use crate::{
    analysis::{Ending, Map, PositionReport, diagram, explain, line_as_game, words},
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
    /// Also show the result with the man of this square on each of the others
    #[arg(long, value_name = "SQUARE", conflicts_with = "pgn")]
    map: Option<Square>,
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
            cause if can_analyse && error.is_out_of_reach() => {
                format!("{cause}; `clockmate analyse` gives a verdict without a table")
            }
            cause => cause,
        };
        Ok((position, report.map_err(why)?))
    }

    fn spell(&self, position: &impl Ending, report: &PositionReport) -> Answer {
        let Some(square) = self.arguments.map else {
            return if self.json { as_json(report) } else { Ok(in_words(position, report)) };
        };
        let map = Map::of(&self.tables, position, square)
            .map_err(|error| explain(&self.tables, &error))?;
        let map = map.ok_or_else(|| format!("there is no man on {square} to map"))?;
        if !self.json {
            return Ok(in_words(position, report) + &map_in_words(position, square, &map));
        }
        let mut object = json!(report);
        object["map"] = json!(map);
        as_json(&object)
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
    row(paragraph(&explanation, ""));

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
        row(format!("  {:<8}{:<21}{}", mv.san, verdict(mv.value), mv.remark()));
    }
    let sign = |ply| match (report.resets.contains(&ply), report.zugzwangs.contains(&ply)) {
        (true, true) => "(0,z)",
        (true, false) => "(0)",
        (false, true) => "(z)",
        (false, false) => "",
    };
    let has_signs = !report.resets.is_empty() || !report.zugzwangs.is_empty();
    let heading =
        if has_signs { "Line, where (0) resets the clock and (z) gives zugzwang" } else { "Line" };
    text += &line_in_rows(heading, position, &report.line, sign);
    if let Some(effect) = &report.clock_effect {
        let sign = |ply| if ply + 1 == effect.plies_left as usize { "(clock up)" } else { "" };
        text += &line_in_rows("The way at clock 0", position, &effect.fresh_line, sign);
    }
    text
}

fn map_in_words(position: &impl Ending, from: Square, map: &Map) -> String {
    let sign = |square| {
        let &(_, value) = map.0.iter().find(|(other, _)| *other == square)?;
        let is_whites = (value > Value::Draw) == position.mover().is_white();
        Some(if value == Value::Draw {
            '='
        } else if is_whites {
            '+'
        } else {
            '-'
        })
    };
    let lines = diagram::marked(position, sign).join("\n");
    format!("\n  With the man of {from} elsewhere: + White wins, = draw, - Black wins\n\n{lines}\n")
}
