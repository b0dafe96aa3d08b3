//! PGN, read as people have it and written as the standard wants it.
//!
//! The `pgn-reader` crate drops words that it cannot read and `;` comments without a sign, and
//! knows no line numbers. A review must name each fault's place and lose nothing.

mod notation;
mod reader;
mod replay;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

use shakmaty::{Chess, Color, Move, Position, san::SanPlus};

pub use self::{
    notation::typed_move,
    reader::{Entry, Reader},
};
use crate::fen;

#[derive(Debug)]
pub struct Game {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    pub start: Chess,
    pub main: Variation,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
}

#[derive(Debug, Default)]
pub struct Variation {
    /// Comments before the first move.
    pub preface: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Step {
    pub before: Chess,
    /// `None` is a null move.
    pub play: Option<Move>,
    /// The numbers of signs such as `?`.
    pub glyphs: Vec<u8>,
    pub notes: Vec<Note>,
}

#[derive(Debug)]
pub enum Note {
    Comment(String),
    /// What might have been played instead.
    Variation(Variation),
}

/// Why a game cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

impl Game {
    /// The moves must be legal.
    pub fn of_moves(start: &Chess, moves: &[Move]) -> Game {
        let mut position = start.clone();
        let step = |&play: &Move| {
            let step = Step::new(position.clone(), Some(play));
            position.play_unchecked(play);
            step
        };
        let main = Variation { preface: Vec::new(), steps: moves.iter().map(step).collect() };
        let result = position.outcome().as_str();
        Game {
            tags: vec![("FEN".to_owned(), fen::write(start))],
            start: start.clone(),
            main,
            result,
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        tag(&self.tags, name)
    }
}

fn tag<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| &value[..])
}

impl Step {
    pub fn new(before: Chess, play: Option<Move>) -> Step {
        Step { before, play, glyphs: Vec::new(), notes: Vec::new() }
    }

    /// In SAN, with its number if it is White's or if `always_number`: `72.Nxc3`, `72...Ka1`.
    pub fn written(&self, always_number: bool) -> String {
        match self.before.turn() == Color::White || always_number {
            true => format!("{}{}", move_number(&self.before), self.san()),
            false => self.san(),
        }
    }

    fn san(&self) -> String {
        self.play.map_or_else(|| "--".to_owned(), |play| san(&self.before, play))
    }
}

/// `72...Ka1 73.Nd1 Ka2`
pub fn in_a_row(steps: &[Step]) -> String {
    let moves: Vec<String> =
        steps.iter().enumerate().map(|(at, step)| step.written(at == 0)).collect();
    moves.join(" ")
}

pub fn san(position: &Chess, play: Move) -> String {
    SanPlus::from_move(position.clone(), play).to_string()
}

/// `72.` or `72...`
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}
