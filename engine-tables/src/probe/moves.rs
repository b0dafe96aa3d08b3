//! Values by way of moves: the side that a table does not store, and ranked moves.

use std::cmp::Reverse;

use shakmaty::Move;

use super::Tablebase;
use crate::{Error, Material, Outcome, Result, TablePosition, Value, format::LEAST_BUDGET};

/// A legal move and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// The mover's value, counting this move.
    pub value: Value,
    /// Only from [`Tablebase::bounded_moves`]: the table that this promotion lacks. Its value is then
    /// that of the best promotion that takes nothing, which may be another.
    pub lacks: Option<Material>,
}

impl Tablebase {
    /// Every legal move, best first. From the rule's limit on the game is drawn, and so is every move.
    pub fn ranked_moves(&self, position: &impl TablePosition) -> Result<Vec<RankedMove>> {
        let ranked = self.bounded_moves(position)?;
        let lacking = ranked.iter().find_map(|ranked| ranked.lacks);
        lacking.map_or(Ok(ranked), |table| Err(Error::Missing(table)))
    }

    /// Like [`Tablebase::ranked_moves`], but where a table has a file of its best promotions, one
    /// whose own table is missing is no error. It comes after the exact moves of its value.
    pub fn bounded_moves(&self, position: &impl TablePosition) -> Result<Vec<RankedMove>> {
        self.require_table(position)?;
        let mut ranked = Vec::new();
        for mv in position.moves() {
            let exact = match self.rule().budget(position.clock()) {
                0 => Ok(Value::Draw),
                budget => self.move_value(position, mv, budget, Window::FULL),
            };
            let lacks = if let Err(Error::Missing(table)) = exact { Some(table) } else { None };
            let value = exact.or_else(|error| self.best_promotion(position, mv, error))?;
            ranked.push(RankedMove { play: mv, value, lacks });
        }
        ranked.sort_by_key(|&RankedMove { play, value, lacks }| {
            (Reverse(value), lacks.is_some(), tie_break(play, value))
        });
        Ok(ranked)
    }

    pub(super) fn value(
        &self,
        position: &impl TablePosition,
        budget: u8,
        mut window: Window,
    ) -> Result<Value> {
        if budget == 0 {
            let is_checkmate = position.is_in_check() && position.moves().is_empty();
            return Ok(if is_checkmate { Value::CHECKMATED } else { Value::Draw });
        }
        let Some(stored) = self.stored(position)? else {
            return self.value_by_moves(position, budget, window);
        };
        if let Some(value) = stored.value_if_settled(budget).or_else(|| window.narrow(stored.fresh))
        {
            return Ok(value);
        }
        let laddered = stored.value(budget.max(LEAST_BUDGET))?;
        if budget >= LEAST_BUDGET {
            return Ok(laddered);
        }
        if let Some(value) = window.narrow(laddered) {
            return Ok(value);
        }
        if budget > 1 {
            return self.value_by_moves(position, budget, window);
        }
        // A mate in one would have been settled, so every quiet move draws.
        let mut moves = position.moves();
        if moves.iter().any(|mv| !mv.is_zeroing()) {
            window.floor = window.floor.max(Value::Draw);
        }
        moves.retain(|mv| mv.is_zeroing());
        self.best_of(position, &moves, budget, window)
    }

    /// The budget is not 0.
    pub(crate) fn value_by_moves(
        &self,
        position: &impl TablePosition,
        budget: u8,
        window: Window,
    ) -> Result<Value> {
        let moves = position.moves();
        if moves.is_empty() && !position.is_in_check() {
            return Ok(Value::Draw);
        }
        self.best_of(position, &moves, budget, window)
    }

    fn best_of(
        &self,
        position: &impl TablePosition,
        moves: &[Move],
        budget: u8,
        mut window: Window,
    ) -> Result<Value> {
        for &mv in moves {
            if window.floor >= window.ceiling {
                break;
            }
            let value = self.move_value(position, mv, budget, window);
            let value = value.or_else(|error| self.best_promotion(position, mv, error))?;
            window.floor = window.floor.max(value);
        }
        Ok(window.floor)
    }

    pub(crate) fn move_value(
        &self,
        position: &impl TablePosition,
        mv: Move,
        budget: u8,
        window: Window,
    ) -> Result<Value> {
        let rule = self.rule();
        let budget = if mv.is_zeroing() { rule.fresh_budget() } else { rule.spend(budget) };
        let window = Window {
            floor: window.ceiling.after_best_move(),
            ceiling: window.floor.after_best_move(),
        };
        Ok(self.value(&position.after(mv), budget, window)?.for_last_mover())
    }
}

/// As in alpha-beta: an answer strictly inside is exact, and one at or beyond an edge is a bound.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    floor: Value,
    ceiling: Value,
}

impl Window {
    /// No value lies beyond it.
    pub const FULL: Window = Window { floor: Value::CHECKMATED, ceiling: Value::Win(0) };

    /// For a value known to be at most `ceiling`: is it `at_least` this, and if so what?
    pub fn between(at_least: Value, ceiling: Value) -> Window {
        Window { floor: at_least.just_worse(), ceiling }
    }

    /// Takes in the value with more plies left: fewer can only move it towards the draw.
    /// Returns an answer if that settles it.
    fn narrow(&mut self, with_more_plies: Value) -> Option<Value> {
        let (least, most) = (with_more_plies.min(Value::Draw), with_more_plies.max(Value::Draw));
        if most <= self.floor || most == least {
            return Some(most);
        }
        if least >= self.ceiling {
            return Some(least);
        }
        self.ceiling = self.ceiling.min(most);
        None
    }
}

/// Among equal moves the winner resets the clock, and the others let it run.
pub(super) fn tie_break(mv: Move, value: Value) -> bool {
    mv.is_zeroing() != (value.outcome() == Outcome::Win)
}
