//! Advice for the bishop and knight mate: the rules of Guid, Možina, Sadikov and Bratko, with the
//! table as a safety net.

mod areas;
mod attributes;
mod choosing;
mod example;
#[cfg(test)]
mod fitting;
mod forcing;
mod lessons;
mod measure;
mod men;
mod repairs;
mod rules;
mod starts;
#[cfg(test)]
mod tests;
mod wording;

use clockmate_tables::{TablePosition, Tablebase, Value};
use shakmaty::{Chess, Color, Move, Position};

pub use self::{
    areas::area,
    choosing::Method,
    example::{Example, Told},
    lessons::{CHAPTERS, INTRODUCTION, Lesson},
    measure::Series,
    men::Men,
    starts::Difficulty,
};
use crate::{board::Game, search::best_win};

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
    pub method: Method,
}

/// Why a move is advised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(u8),
    /// The move that this rule chose would lose the win.
    Clock(u8),
    /// After the move that this rule chose, the defender could force a third repetition.
    Repetition(u8),
    NoRule,
}

pub struct Advice {
    pub men: Men,
    pub attacker: Color,
    pub reason: Reason,
    pub mv: Move,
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
        let Some(best) = best_win(self.tables, game, &position.legal_moves())? else {
            return Ok(None);
        };

        let by_rule = choosing::choose(men, &earlier, self.method).and_then(|choice| {
            let serving = choice.serving.iter().filter_map(|&after| men.move_to(after, position));
            let mv = men.move_to(choice.chosen, position)?;
            Some((choice.rule, mv, serving.collect()))
        });
        let (reason, mv, serving) = match by_rule {
            Some((rule, mv, serving)) if self.tables.probe(&position.after(mv))? >= Value::Draw => {
                (Reason::Clock(rule), best, serving)
            }
            Some((rule, mv, serving)) if best_win(self.tables, game, &[mv])?.is_none() => {
                (Reason::Repetition(rule), best, serving)
            }
            Some((rule, mv, serving)) => (Reason::Rule(rule), mv, serving),
            None => (Reason::NoRule, best, Vec::new()),
        };
        Ok(Some(Advice { men, attacker, reason, mv, serving }))
    }
}
