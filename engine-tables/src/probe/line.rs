//! Best lines, found with as few blocks of ladders as may be: unpacking those is most of the cost.

use shakmaty::{Chess, Move, MoveList};

use super::{Tablebase, Window, moves::tie_break};
use crate::{Error, Outcome, Result, TablePosition, Value};

/// The best moves of both sides up to the mate, found one at a time. A draw has none.
pub struct Line<'a, P = Chess> {
    tables: &'a Tablebase,
    position: P,
    value: Value,
    has_begun: bool,
}

impl Tablebase {
    /// The fastest mate against the longest defence. It begins with the first ranked move.
    pub fn line<P: TablePosition>(&self, position: &P) -> Result<Line<'_, P>> {
        let value = self.probe(position)?;
        Ok(Line { tables: self, value, position: position.clone(), has_begun: false })
    }
}

impl<P: TablePosition> Line<'_, P> {
    /// A best move is most often one that hems the loser in, and is best with a fresh clock too.
    /// So those are tried first, once the line has begun as the ranked moves do.
    fn best_move(&self) -> Result<Move> {
        let (clock, rule) = (self.position.clock(), self.tables.rule());
        let (budget, fresh_budget) = (rule.budget(clock), rule.fresh_budget());
        let may_guess = self.has_begun && self.value.plies() > Some(budget.into());
        let (mut moves, mut unlikely) = (self.position.moves(), MoveList::new());
        if may_guess && self.value.outcome() == Outcome::Win {
            moves.sort_by_cached_key(|&play| self.position.after(play).moves().len());
        }
        moves.sort_by_key(|&play| tie_break(play, self.value));

        if may_guess {
            let fresh = self.tables.value(&self.position, fresh_budget, Window::FULL)?;
            for play in moves {
                if !self.attains(fresh, play, fresh_budget)? {
                    unlikely.push(play);
                } else if self.attains(self.value, play, budget)? {
                    return Ok(play);
                }
            }
            moves = unlikely;
        }
        for play in moves {
            if self.attains(self.value, play, budget)? {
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
}

impl<P: TablePosition> Iterator for Line<'_, P> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        if matches!(self.value, Value::Draw | Value::CHECKMATED) {
            return None;
        }
        let best = self.best_move();
        self.has_begun = true;
        self.value = match best {
            Ok(play) => {
                self.position = self.position.after(play);
                self.value.after_best_move()
            }
            Err(_) => Value::Draw,
        };
        Some(best)
    }
}
