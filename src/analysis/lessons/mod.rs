//! Lessons on the common endings. The tests hold each claim in them to the tables.

mod squares;
#[cfg(test)]
mod tests;
mod texts;

use clockmate_tables::{Outcome, TablePosition};
use shakmaty::{Bitboard, Chess, Move, Position};

pub use self::texts::TOPICS;
use crate::{fen, pgn};

pub struct Topic {
    /// For the command line and the page's address.
    pub name: &'static str,
    pub title: &'static str,
    pub idea: &'static str,
    pub examples: &'static [Example],
}

pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
    pub fen: &'static str,
    /// For the side to move. Every move of the line keeps it.
    pub outcome: Outcome,
    /// In SAN. A `!` says that no other move keeps the outcome.
    line: &'static str,
    /// What is drawn on the board, in each position of the line.
    shading: fn(&Chess) -> Bitboard,
}

impl Example {
    pub fn start(&self) -> Chess {
        fen::parse(self.fen).expect("the tests read every lesson")
    }

    /// Each with the position before it.
    pub fn moves(&self) -> Vec<(Chess, Move)> {
        let mut position = self.start();
        let play = |word: &str| {
            let mv = pgn::typed_move(&position, word.trim_end_matches('!')).ok().flatten();
            let mv = mv.expect("the tests play every lesson's line");
            let after = position.after(mv);
            (std::mem::replace(&mut position, after), mv)
        };
        self.line.split_whitespace().map(play).collect()
    }

    /// By ply, whether that move alone keeps the outcome.
    pub fn only_moves(&self) -> Vec<bool> {
        self.line.split_whitespace().map(|word| word.ends_with('!')).collect()
    }

    /// Where to begin practising it: in a draw, with the weaker side to move.
    pub fn drill_start(&self) -> Chess {
        let start = self.start();
        let is_stronger = start.us().count() > start.them().count();
        match self.moves().first() {
            Some(&(_, mv)) if self.outcome == Outcome::Draw && is_stronger => start.after(mv),
            _ => start,
        }
    }

    pub fn shaded(&self, position: &Chess) -> Bitboard {
        (self.shading)(position)
    }

    /// `White to move wins`
    pub fn claim(&self) -> String {
        let verb = match self.outcome {
            Outcome::Win => "wins",
            Outcome::Draw => "draws",
            Outcome::Loss => "loses",
        };
        format!("{} to move {verb}", super::words::side(self.start().turn()))
    }
}
