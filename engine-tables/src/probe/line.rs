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
    /// Where it needs a table that is not installed, it ends with [`Error::Missing`].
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
            moves.sort_by_cached_key(|&mv| self.position.after(mv).moves().len());
        }
        moves.sort_by_key(|&mv| tie_break(mv, self.value));

        // Another move may do as well as a promotion whose table is missing.
        let mut missing = None;
        let mut attains = |best, mv: Move, budget| match self.attains(best, mv, budget) {
            Err(error @ Error::Missing(_)) if mv.is_promotion() => {
                missing.get_or_insert(error);
                Ok(false)
            }
            answer => answer,
        };
        if may_guess {
            let fresh = self.tables.value(&self.position, fresh_budget, Window::FULL)?;
            for mv in moves {
                if !attains(fresh, mv, fresh_budget)? {
                    unlikely.push(mv);
                } else if attains(self.value, mv, budget)? {
                    return Ok(mv);
                }
            }
            moves = unlikely;
        }
        for mv in moves {
            if attains(self.value, mv, budget)? {
                return Ok(mv);
            }
        }
        Err(missing.unwrap_or_else(|| Error::inconsistent(&self.position, clock, self.value)))
    }

    /// `best` is the position's value with this budget.
    fn attains(&self, best: Value, mv: Move, budget: u8) -> Result<bool> {
        let window = Window::between(best, best);
        Ok(self.tables.move_value(&self.position, mv, budget, window)? == best)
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
            Ok(mv) => {
                self.position = self.position.after(mv);
                self.value.after_best_move()
            }
            Err(_) => Value::Draw,
        };
        Some(best)
    }
}
