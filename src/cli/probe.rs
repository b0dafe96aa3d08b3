//! `clockmate probe`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clockmate_tables::Tablebase;
use serde_json::json;
use shakmaty::{Chess, Position};

use super::{Shared, diagram, print_json, tell, text_file};
use crate::{
    analysis::{PositionReport, explain, line_as_game, words},
    fen,
    lines::{LONGEST_LINE, excerpt},
    pgn::{self, Game},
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
    /// Print the best line as a game
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

struct Prober<'a> {
    tables: Tablebase,
    arguments: &'a Arguments,
    json: bool,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let prober = Prober { tables: shared.open_tables()?, arguments, json: shared.json };
    if let Some(path) = &arguments.file {
        return prober.probe_file(path);
    }
    let text = arguments.fen.join(" ");
    let answer = prober.answer(&text);
    prober.print(&text, &answer)?;
    answer.map(drop).map_err(|message| anyhow!(message))
}

/// A position and its report, or why there is none.
type Answer = Result<(Chess, PositionReport), String>;

impl Prober<'_> {
    fn probe_file(&self, path: &Path) -> Result<()> {
        let (mut asked, mut failed) = (0u64, 0u64);
        for line in text_file::lines(path)? {
            let line = line?;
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
        }
        ensure!(asked > 0, "{} holds no position", path.display());
        ensure!(failed == 0, "{failed} of {asked} positions got no answer");
        Ok(())
    }

    fn answer(&self, text: &str) -> Answer {
        let mut position = fen::parse(text).map_err(|error| error.to_string())?;
        if let Some(clock) = self.arguments.clock {
            position = fen::with_clock(&position, clock);
        }
        let report = PositionReport::new(&self.tables, &position);
        Ok((position, report.map_err(|error| explain(&self.tables, &error))?))
    }

    fn print(&self, text: &str, answer: &Answer) -> Result<()> {
        let out = &mut io::stdout().lock();
        match answer {
            Ok((_, report)) if self.json => print_json(out, report),
            Ok((position, report)) if self.arguments.pgn => {
                Ok(write!(out, "{}", line_as_game(position, report))?)
            }
            Ok((position, report)) => Ok(print_words(out, position, report)?),
            Err(message) if self.json => {
                print_json(out, &json!({ "fen": excerpt(text), "error": message }))
            }
            Err(_) => Ok(()),
        }
    }
}

fn print_words(out: &mut impl Write, position: &Chess, report: &PositionReport) -> io::Result<()> {
    let verdict = |value| words::verdict(value, position.turn());
    let mut row = |text: String| writeln!(out, "{}", text.trim_end());
    let (headline, clock) = words::summary(position, report);
    row(format!("{}\n\n{}\n", report.fen, diagram::lines(position.board()).join("\n")))?;
    row(format!(
        "\n{} to move, at clock {}: {headline}",
        words::side(position.turn()),
        position.halfmoves()
    ))?;
    row(clock)?;

    row(format!("\n  {:<8}{:<21}Best", "Clock", "Value"))?;
    for run in &report.ladder {
        let now = if (run.from..=run.to).contains(&position.halfmoves()) { '>' } else { ' ' };
        let clocks = match run.from == run.to {
            true => run.from.to_string(),
            false => format!("{}-{}", run.from, run.to),
        };
        row(format!(
            "{now} {clocks:<8}{:<21}{}",
            verdict(run.value),
            run.best.as_deref().unwrap_or_default()
        ))?;
    }
    if !report.moves.is_empty() {
        row(format!("\n  {:<8}{:<21}Cost", "Move", "Value"))?;
    }
    for play in &report.moves {
        row(format!("  {:<8}{:<21}{}", play.san, verdict(play.value), words::cost(play.cost)))?;
    }
    if !report.line.is_empty() {
        row("\n  Line".to_owned())?;
    }
    let steps = Game::of_moves(position, &report.line).main.steps;
    for steps in steps.chunks(10) {
        row(format!("  {}", pgn::in_a_row(steps)))?;
    }
    Ok(())
}
