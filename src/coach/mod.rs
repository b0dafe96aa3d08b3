//! Advice for the bishop and knight mate: the rules of Guid, Možina, Sadikov and Bratko, with the
//! table as a safety net.

mod areas;
mod attributes;
mod choosing;
mod example;
mod forcing;
mod lessons;
mod men;
mod repairs;
mod rules;
mod starts;
#[cfg(test)]
mod tests;
mod wording;

use clockmate_tables::{Clock, TablePosition, Tablebase, Value};
use shakmaty::{Chess, Color, Move, Position};

pub use self::{
    areas::area,
    choosing::Style,
    example::{Example, Told},
    lessons::{INTRODUCTION, Lesson, PHASES},
    men::Men,
    starts::Difficulty,
};
use crate::game::Game;

#[derive(Debug, thiserror::Error)]
pub enum CoachError {
    #[error("the coach teaches only king, bishop and knight against a lone king")]
    OtherEnding,
    #[error("this position is a draw at any clock: a piece is lost, or it is stalemate")]
    Drawn,
    #[error("this position is a draw at clock {0}: the fifty-move rule comes before the mate")]
    TooLate(u32),
    #[error(transparent)]
    Fen(#[from] crate::fen::FenError),
    #[error(transparent)]
    Table(#[from] clockmate_tables::Error),
}

pub type Result<T> = std::result::Result<T, CoachError>;

#[derive(Clone, Copy)]
pub struct Coach<'a> {
    pub tables: &'a Tablebase,
    pub style: Style,
}

/// Why a move is advised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(u8),
    /// The move that this rule chose would lose the win.
    Clock(u8),
    /// After the move that this rule chose, the way to the mate could lead to a third repetition.
    Repetition(u8),
    NoRule,
}

pub struct Advice {
    pub men: Men,
    pub attacker: Color,
    pub reason: Reason,
    pub play: Move,
    /// All that serve the goal of the first rule that applies, whether or not they win.
    pub serving: Vec<Move>,
}

impl Reason {
    /// Only if the rule chose the move.
    pub fn rule(self) -> Option<u8> {
        match self {
            Reason::Rule(number) => Some(number),
            Reason::Clock(_) | Reason::Repetition(_) | Reason::NoRule => None,
        }
    }
}

impl Coach<'_> {
    /// Whether a position is one to learn from. Returns the attacker.
    pub fn check_start(&self, position: &Chess) -> Result<Color> {
        let (_, attacker) = Men::of(position).ok_or(CoachError::OtherEnding)?;
        let ladder = self.tables.ladder(position)?;
        match self.tables.probe(position)? {
            _ if ladder.fresh() == Value::Draw => Err(CoachError::Drawn),
            Value::Draw => Err(CoachError::TooLate(position.halfmoves())),
            _ => Ok(attacker),
        }
    }

    /// `None` unless the side with bishop and knight is to move, and can still win.
    pub fn advise(&self, game: &Game) -> clockmate_tables::Result<Option<Advice>> {
        let position = game.position();
        let Some((men, attacker)) = Men::of(position).filter(|&(_, side)| side == position.turn())
        else {
            return Ok(None);
        };
        let faced = game.history().filter(|earlier| earlier.turn() == attacker);
        let earlier: Vec<Men> = faced.filter_map(|earlier| Some(Men::of(earlier)?.0)).collect();
        let winning = self.winning_moves(game)?;
        let Some(&best) = winning.first() else { return Ok(None) };

        let by_rule = choosing::choose(men, &earlier, self.style).and_then(|choice| {
            let serving = choice.serving.iter().filter_map(|&after| men.move_to(after, position));
            let play = men.move_to(choice.chosen, position)?;
            Some((choice.rule, play, serving.collect()))
        });
        let (reason, play, serving) = match by_rule {
            Some((rule, play, serving)) if !winning.contains(&play) => {
                (Reason::Clock(rule), best, serving)
            }
            Some((rule, play, serving)) if self.risks_repetition(game, play, best)? => {
                (Reason::Repetition(rule), best, serving)
            }
            Some((rule, play, serving)) => (Reason::Rule(rule), play, serving),
            None => (Reason::NoRule, best, Vec::new()),
        };
        Ok(Some(Advice { men, attacker, reason, play, serving }))
    }

    /// The fastest mate comes nearer with each ply, so it meets no position that is further off.
    fn risks_repetition(
        &self,
        game: &Game,
        play: Move,
        best: Move,
    ) -> clockmate_tables::Result<bool> {
        let distance =
            |position: &Chess| self.tables.probe_at(position, Clock::ZERO).map(Value::plies);
        let reached = distance(&game.position().after(play))?;
        for stale in game.history().filter(|&earlier| game.occurrences(earlier) >= 2) {
            if distance(stale)? <= reached {
                return Ok(distance(&game.position().after(best))? < reached);
            }
        }
        Ok(false)
    }

    /// Fastest first. None lets a position stand for the third time.
    fn winning_moves(&self, game: &Game) -> clockmate_tables::Result<Vec<Move>> {
        let is_stale = |position: &Chess| game.occurrences(position) >= 2;
        let repeats = |play: Move| {
            let child = game.position().after(play);
            let mut replies = child.legal_moves().into_iter();
            is_stale(&child) || replies.any(|reply| is_stale(&child.after(reply)))
        };
        let ranked = self.tables.ranked_moves(game.position())?.into_iter();
        let wins = ranked.filter(|ranked| ranked.value > Value::Draw).map(|ranked| ranked.play);
        Ok(wins.filter(|&play| !repeats(play)).collect())
    }
}
