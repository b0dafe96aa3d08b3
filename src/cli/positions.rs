//! The positions that `probe` and `analyse` are asked about: one, or a file of them.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use shakmaty::{Color, Move};

use super::{print_json, tell, text_file};
use crate::{
    analysis::Ending,
    files::lines::{LONGEST_LINE, excerpt},
};

#[derive(clap::Args)]
pub struct Positions {
    /// The position, quoted or not, or its Lichess address
    #[arg(value_name = "FEN", required_unless_present = "file", conflicts_with = "file")]
    fen: Vec<String>,
    /// Take each line of a FEN or EPD file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The halfmove clock, in place of the FEN's
    #[arg(long, value_name = "N")]
    clock: Option<u32>,
}

/// What to print for a position, or why there is nothing.
pub type Answer = Result<String, String>;

impl Positions {
    pub fn at_its_clock<P: Ending>(&self, position: P) -> P {
        self.clock.map(|clock| position.at_clock(clock)).unwrap_or(position)
    }

    /// Prints each one's answer. A bad line is told, and the rest are answered. An error ends it.
    pub fn answer_each(
        &self,
        json: bool,
        mut answer: impl FnMut(&str) -> Result<Answer>,
    ) -> Result<()> {
        let Some(path) = &self.file else {
            let text = self.fen.join(" ");
            let answer = answer(&text)?;
            print(&text, &answer, json)?;
            return answer.map(drop).map_err(|message| anyhow!(message));
        };
        let (mut asked, mut failed) = (0u64, 0u64);
        text_file::lines(path, |line| {
            let answer = match line.is_too_long {
                true => Err(format!("the line is longer than {LONGEST_LINE} bytes")),
                false => answer(&line.text)?,
            };
            if asked > failed && answer.is_ok() && !json {
                writeln!(io::stdout())?;
            }
            asked += 1;
            print(&line.text, &answer, json)?;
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
}

fn print(text: &str, answer: &Answer, json: bool) -> Result<()> {
    let out = &mut io::stdout().lock();
    match answer {
        Ok(printed) => Ok(write!(out, "{printed}")?),
        Err(message) if json => print_json(out, &json!({ "fen": excerpt(text), "error": message })),
        Err(_) => Ok(()),
    }
}

pub fn as_json(object: &impl serde::Serialize) -> Answer {
    serde_json::to_string(object).map(|line| line + "\n").map_err(|error| error.to_string())
}

/// Under its heading, in rows of five moves, each with the `sign` for its ply. Nothing for an
/// empty line.
pub fn line_in_rows(
    heading: &str,
    position: &impl Ending,
    line: &[Move],
    sign: impl Fn(usize) -> &'static str,
) -> String {
    let mut text = if line.is_empty() { String::new() } else { format!("\n  {heading}\n") };
    let mut position = position.clone();
    for (row, moves) in line.chunks(10).enumerate() {
        let write = |(at, &mv): (usize, &Move)| {
            let is_numbered = at == 0 || position.mover() == Color::White;
            let number = if is_numbered { position.numbering() } else { String::new() };
            let written = number + &position.san(mv) + sign(10 * row + at);
            position = position.after(mv);
            written
        };
        text +=
            &format!("  {}\n", moves.iter().enumerate().map(write).collect::<Vec<_>>().join(" "));
    }
    text
}
