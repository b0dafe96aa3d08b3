//! Best lines, found with as few blocks of ladders as may be: unpacking those is most of the cost.

use shakmaty::{Chess, Move, MoveList, Position};

use super::{Tablebase, Window, moves::tie_break};
use crate::{Clock, Error, Outcome, Result, Value, value::RULE_PLIES};

/// The best moves of both sides up to the mate, found one at a time. A draw has none.
pub struct Line<'a> {
    tables: &'a Tablebase,
    position: Chess,
    value: Value,
    has_begun: bool,
}

impl Tablebase {
    /// The fastest mate against the longest defence. It begins with the first ranked move.
    pub fn line(&self, position: &Chess) -> Result<Line<'_>> {
        let value = self.probe(position)?;
        Ok(Line { tables: self, value, position: position.clone(), has_begun: false })
    }
}

impl Line<'_> {
    /// A best move is most often one that hems the loser in, and is best with a fresh clock too.
    /// So those are tried first, once the line has begun as the ranked moves do.
    fn best_move(&self) -> Result<Move> {
        let clock = Clock::of(&self.position);
        let may_guess = self.has_begun && self.value.plies() > Some(clock.budget().into());
        let (mut moves, mut unlikely) = (self.position.legal_moves(), MoveList::new());
        if may_guess && self.value.outcome() == Outcome::Win {
            moves.sort_by_cached_key(|&play| self.replies_to(play));
        }
        moves.sort_by_key(|&play| tie_break(play, self.value));

        if may_guess {
            let fresh = self.tables.value(&self.position, RULE_PLIES, Window::FULL)?;
            for play in moves {
                if !self.attains(fresh, play, RULE_PLIES)? {
                    unlikely.push(play);
                } else if self.attains(self.value, play, clock.budget())? {
                    return Ok(play);
                }
            }
            moves = unlikely;
        }
        for play in moves {
            if self.attains(self.value, play, clock.budget())? {
                return Ok(play);
            }
        }
        Err(Error::inconsistent(&self.position, clock, self.value))
    }

    /// `best` is the position's value with this budget.
    fn attains(&self, best: Value, play: Move, budget: u8) -> Result<bool> {
        let window = Window::between(best, best);
        Ok(self.tables.move_value(&self.position, play, budget, window)? == best)
    }

    fn replies_to(&self, play: Move) -> usize {
        let mut child = self.position.clone();
        child.play_unchecked(play);
        child.legal_moves().len()
    }
}

impl Iterator for Line<'_> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        if matches!(self.value, Value::Draw | Value::CHECKMATED) {
            return None;
        }
        let best = self.best_move();
        self.has_begun = true;
        self.value = match best {
            Ok(play) => {
                self.position.play_unchecked(play);
                self.value.after_best_move()
            }
            Err(_) => Value::Draw,
        };
        Some(best)
    }
}
