//! A game as PGN has it: tags, moves, comments and variations.

use std::borrow::Cow;

use clockmate_tables::TablePosition;
use shakmaty::{Chess, Color, Move, Position, san::SanPlus};

use crate::fen;

#[derive(Debug)]
pub struct PgnGame {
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
    pub mv: Option<Move>,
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

impl PgnGame {
    /// The moves must be legal.
    pub fn of_moves(start: &Chess, moves: &[Move]) -> PgnGame {
        let mut position = start.clone();
        let step = |&mv: &Move| {
            let step = Step::new(position.clone(), Some(mv));
            position.play_unchecked(mv);
            step
        };
        let main = Variation { preface: Vec::new(), steps: moves.iter().map(step).collect() };
        let result = position.outcome().as_str();
        PgnGame {
            tags: vec![("FEN".to_owned(), fen::write(start))],
            start: start.clone(),
            main,
            result,
        }
    }

    /// Those of the main line, the last one too unless a null move leads to it.
    pub fn positions(&self) -> impl Iterator<Item = Cow<'_, Chess>> {
        let after = |step: &Step| Some(step.before.after(step.mv?));
        let last = self.main.steps.last().map_or(Some(self.start.clone()), after);
        self.main.steps.iter().map(|step| Cow::Borrowed(&step.before)).chain(last.map(Cow::Owned))
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        tag(&self.tags, name)
    }
}

pub(super) fn tag<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| &value[..])
}

impl Step {
    pub fn new(before: Chess, mv: Option<Move>) -> Step {
        Step { before, mv, glyphs: Vec::new(), notes: Vec::new() }
    }

    /// In SAN, with its number if it is White's or if `always_number`: `72.Nxc3`, `72...Ka1`.
    pub fn written(&self, always_number: bool) -> String {
        match self.before.turn() == Color::White || always_number {
            true => format!("{}{}", move_number(&self.before), self.san()),
            false => self.san(),
        }
    }

    pub(super) fn san(&self) -> String {
        self.mv.map_or_else(|| "--".to_owned(), |mv| san(&self.before, mv))
    }
}

/// `72...Ka1 73.Nd1 Ka2`
pub fn in_a_row(steps: &[Step]) -> String {
    let moves: Vec<String> =
        steps.iter().enumerate().map(|(at, step)| step.written(at == 0)).collect();
    moves.join(" ")
}

pub fn san(position: &Chess, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}

/// `72.` or `72...`
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}
