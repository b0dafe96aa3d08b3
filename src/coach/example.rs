//! The coach's own play against the best defence.

use std::time::{Duration, Instant};

use shakmaty::{Chess, Move};

use super::{Coach, Reason, Result};
use crate::{board::Game, pgn};

pub struct Example {
    pub start: Chess,
    pub moves: Vec<Told>,
}

pub struct Told {
    pub mv: Move,
    /// `None` for the defender.
    pub reason: Option<Reason>,
    /// At each new goal, and whenever the table steps in.
    pub comment: Option<String>,
    pub thought: Duration,
}

impl Coach<'_> {
    pub fn example(&self, start: &Chess) -> Result<Example> {
        self.example_while(start, |_, _| true)
    }

    /// It goes on while `is_wanted` agrees to the attacker's next move, given the plies so far.
    pub fn example_while(
        &self,
        start: &Chess,
        is_wanted: impl Fn(usize, Reason) -> bool,
    ) -> Result<Example> {
        self.check_start(start)?;
        let (mut game, mut moves, mut last_rule) = (Game::new(start.clone()), Vec::new(), None);
        while let Some(best) = self.tables.line(game.position())?.next().transpose()? {
            let began = Instant::now();
            let advice = self.advise(&game)?;
            let mut told = Told { mv: best, reason: None, comment: None, thought: began.elapsed() };
            if let Some(advice) = advice {
                if !is_wanted(moves.len(), advice.reason) {
                    break;
                }
                let rule = advice.reason.rule();
                let is_new = rule.is_none() || rule != last_rule;
                told.comment = is_new.then(|| advice.goal());
                (told.mv, told.reason, last_rule) = (advice.mv, Some(advice.reason), rule);
            }
            game.play(told.mv);
            moves.push(told);
        }
        Ok(Example { start: start.clone(), moves })
    }
}

impl Example {
    /// Each comment stands before the move that it explains.
    pub fn as_game(&self) -> pgn::PgnGame {
        let moves: Vec<Move> = self.moves.iter().map(|told| told.mv).collect();
        let mut game = pgn::PgnGame::of_moves(&self.start, &moves);
        game.tags.push(("Event".to_owned(), "The bishop and knight mate".to_owned()));
        for (ply, told) in self.moves.iter().enumerate() {
            match ply.checked_sub(1) {
                Some(last) => {
                    game.main.steps[last].notes.extend(told.comment.clone().map(pgn::Note::Comment))
                }
                None => game.main.preface.extend(told.comment.clone()),
            }
        }
        game
    }
}
