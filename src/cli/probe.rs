//! `clockmate probe`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clockmate_tables::{Rule, Tablebase};
use serde_json::json;
use shakmaty::{Color, Move};

use super::{Shared, diagram, print_json, tell, text_file};
use crate::{
    analysis::{Ending, PositionReport, explain, line_as_game, words},
    fen,
    files::lines::{LONGEST_LINE, excerpt},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The position, quoted or not, or its Lichess address
    #[arg(value_name = "FEN", required_unless_present = "file", conflicts_with = "file")]
    fen: Vec<String>,
    /// Probe each line of a FEN or EPD file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The halfmove clock, in place of the FEN's
    #[arg(long, value_name = "N")]
    clock: Option<u32>,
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
    if let Some(path) = &arguments.file {
        return printer.probe_file(path);
    }
    let text = arguments.fen.join(" ");
    let answer = printer.answer(&text);
    printer.print(&text, &answer)?;
    answer.map(drop).map_err(|message| anyhow!(message))
}

/// What to print for a position, or why there is nothing.
type Answer = Result<String, String>;

impl Printer<'_> {
    fn probe_file(&self, path: &Path) -> Result<()> {
        let (mut asked, mut failed) = (0u64, 0u64);
        text_file::lines(path, |line| {
            let answer = match line.is_too_long {
                true => Err(format!("the line is longer than {LONGEST_LINE} bytes")),
                false => self.answer(&line.text),
            };
            if asked > failed && answer.is_ok() && !self.json {
                writeln!(io::stdout())?;
            }
            asked += 1;
            self.print(&line.text, &answer)?;
            if let Err(message) = answer {
                failed += 1;
                tell(format_args!("line {}: {}: {message}", line.number, excerpt(&line.text)));
            }
            Ok(())
        })?;
        ensure!(asked > 0, "{} holds no position", path.display());
        ensure!(failed == 0, "{failed} of {asked} positions got no answer");
        Ok(())
    }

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

    fn report<P: Ending>(&self, mut position: P) -> Result<(P, PositionReport), String> {
        if let Some(clock) = self.arguments.clock {
            position = position.at_clock(clock);
        }
        let report = PositionReport::new(&self.tables, &position)
            .and_then(|report| report.beside(&self.plain, &position));
        Ok((position, report.map_err(|error| explain(&self.tables, &error))?))
    }

    fn spell(&self, position: &impl Ending, report: &PositionReport) -> Answer {
        match self.json {
            true => serde_json::to_string(report)
                .map(|line| line + "\n")
                .map_err(|error| error.to_string()),
            false => Ok(in_words(position, report)),
        }
    }

    fn print(&self, text: &str, answer: &Answer) -> Result<()> {
        let out = &mut io::stdout().lock();
        match answer {
            Ok(printed) => Ok(write!(out, "{printed}")?),
            Err(message) if self.json => {
                print_json(out, &json!({ "fen": excerpt(text), "error": message }))
            }
            Err(_) => Ok(()),
        }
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
    if !report.line.is_empty() {
        row("\n  Line".to_owned());
    }
    let mut position = position.clone();
    for moves in report.line.chunks(10) {
        let write = |(at, &mv): (usize, &Move)| {
            let number = if at == 0 || position.mover() == Color::White {
                position.numbering()
            } else {
                String::new()
            };
            let written = number + &position.san(mv);
            position = position.after(mv);
            written
        };
        row(format!("  {}", moves.iter().enumerate().map(write).collect::<Vec<_>>().join(" ")));
    }
    text
}
