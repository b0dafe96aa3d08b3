//! `clockmate probe`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clockmate_tables::{Tablebase, Value};
use serde_json::json;
use shakmaty::{Chess, Color, Move, Position, san::SanPlus};

use super::{Shared, print_json, tell, text_file, with_advice};
use crate::{
    analysis::PositionReport,
    fen,
    lines::{LONGEST_LINE, excerpt},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The position, quoted or not
    #[arg(value_name = "FEN", required_unless_present = "file", conflicts_with = "file")]
    fen: Vec<String>,
    /// Probe each line of a FEN or EPD file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

/// A position and its report, or why there is none.
type Answer = Result<(Chess, PositionReport), String>;

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let tables = shared.open_tables()?;
    if let Some(path) = &arguments.file {
        return probe_file(&tables, path, shared);
    }
    let text = arguments.fen.join(" ");
    let answer = answer(&tables, &text);
    print(&text, &answer, shared)?;
    answer.map(drop).map_err(|message| anyhow!(message))
}

fn probe_file(tables: &Tablebase, path: &Path, shared: &Shared) -> Result<()> {
    let (mut asked, mut failed) = (0u64, 0u64);
    for line in text_file::lines(path)? {
        let line = line?;
        let text = line.text.as_str();
        if asked > 0 && !shared.json {
            writeln!(io::stdout())?;
        }
        asked += 1;
        let answer = match line.is_too_long {
            true => Err(format!("the line is longer than {LONGEST_LINE} bytes")),
            false => answer(tables, text),
        };
        print(text, &answer, shared)?;
        if let Err(message) = answer {
            failed += 1;
            tell(format_args!("line {}: {}: {message}", line.number, excerpt(text)));
        }
    }
    ensure!(failed == 0, "{failed} of {asked} positions got no answer");
    Ok(())
}

fn answer(tables: &Tablebase, text: &str) -> Answer {
    let position = fen::parse(text).map_err(|error| error.to_string())?;
    let report = PositionReport::new(tables, &position).map_err(|error| with_advice(&error))?;
    Ok((position, report))
}

fn print(text: &str, answer: &Answer, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    match answer {
        Ok((_, report)) if shared.json => print_json(out, report),
        Ok((position, report)) => Ok(print_words(out, position, report)?),
        Err(message) if shared.json => {
            print_json(out, &json!({ "fen": excerpt(text), "error": message }))
        }
        Err(_) => Ok(()),
    }
}

fn print_words(out: &mut impl Write, position: &Chess, report: &PositionReport) -> io::Result<()> {
    let verdict = |value| verdict(value, position.turn());
    writeln!(out, "{}\n{} at clock {}", report.fen, verdict(report.value), position.halfmoves())?;
    writeln!(out, "\nClock")?;
    for run in &report.ladder {
        let clocks = if run.from == run.to {
            run.from.to_string()
        } else {
            format!("{}-{}", run.from, run.to)
        };
        writeln!(out, "  {clocks:<8}{}", verdict(run.value))?;
    }
    if !report.moves.is_empty() {
        writeln!(out, "\nMoves")?;
    }
    for play in &report.moves {
        writeln!(out, "  {:<8}{}", play.san, verdict(play.value))?;
    }
    if !report.line.is_empty() {
        writeln!(out, "\nLine")?;
    }
    for moves in numbered(position, &report.line).chunks(10) {
        writeln!(out, "  {}", moves.join(" "))?;
    }
    Ok(())
}

fn verdict(value: Value, turn: Color) -> String {
    let name = |color: Color| color.fold_wb("White", "Black");
    match value {
        Value::Draw => "Draw".to_owned(),
        Value::CHECKMATED => format!("{} is checkmated", name(turn)),
        Value::Win(moves) => format!("{} mates in {moves}", name(turn)),
        Value::Loss(moves) => format!("{} mates in {moves}", name(!turn)),
    }
}

fn numbered(start: &Chess, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let write = |(ply, &play): (usize, &Move)| {
        let number = match position.turn() {
            Color::White => format!("{}.", position.fullmoves()),
            Color::Black if ply == 0 => format!("{}...", position.fullmoves()),
            Color::Black => String::new(),
        };
        format!("{number}{}", SanPlus::from_move_and_play_unchecked(&mut position, play))
    };
    line.iter().enumerate().map(write).collect()
}
