//! Values by way of moves: the side that a table does not store, ranked moves, and best lines.

use std::cmp::Reverse;

use shakmaty::{Chess, Move, Position};

use super::Tablebase;
use crate::{Clock, Error, Outcome, Result, Value, value::RULE_PLIES};

/// A legal move and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// The mover's value, counting this move.
    pub value: Value,
}

/// The best moves of both sides up to the mate, found one at a time. A draw has none.
pub struct Line<'a> {
    tables: &'a Tablebase,
    position: Chess,
    value: Value,
}

impl Tablebase {
    /// Every legal move, best first. From clock 100 on the game is drawn, and so is every move.
    pub fn ranked_moves(&self, position: &Chess) -> Result<Vec<RankedMove>> {
        self.require_table(position)?;
        let mut ranked = Vec::new();
        for play in position.legal_moves() {
            let value = match Clock::of(position).budget() {
                0 => Value::Draw,
                budget => self.move_value(position, play, budget, Value::CHECKMATED)?,
            };
            ranked.push(RankedMove { play, value });
        }
        ranked.sort_by_key(|ranked| (Reverse(ranked.value), tie_break(ranked.play, ranked.value)));
        Ok(ranked)
    }

    /// The fastest mate against the longest defence. It begins with the first ranked move.
    pub fn line(&self, position: &Chess) -> Result<Line<'_>> {
        Ok(Line { tables: self, value: self.probe(position)?, position: position.clone() })
    }

    /// Exact if it is less than `enough`; otherwise the true value may be greater still.
    pub(super) fn value(&self, position: &Chess, budget: u8, mut enough: Value) -> Result<Value> {
        if budget == 0 {
            return Ok(if position.is_checkmate() { Value::CHECKMATED } else { Value::Draw });
        }
        if let Some(stored) = self.stored(position)? {
            // The clock only ever moves a value towards the draw.
            let at_least = stored.fresh.min(Value::Draw);
            if at_least >= enough {
                return Ok(at_least);
            }
            if let Some(value) = stored.value(budget)? {
                return Ok(value);
            }
            enough = enough.min(stored.fresh.max(Value::Draw));
        }
        self.value_by_moves(position, budget, Value::CHECKMATED, enough)
    }

    /// Exact if it lies between `floor` and `enough`. The budget is not 0.
    pub(crate) fn value_by_moves(
        &self,
        position: &Chess,
        budget: u8,
        floor: Value,
        enough: Value,
    ) -> Result<Value> {
        let moves = position.legal_moves();
        if moves.is_empty() && !position.is_check() {
            return Ok(Value::Draw);
        }
        let mut best = floor;
        for play in moves {
            best = best.max(self.move_value(position, play, budget, best)?);
            if best >= enough {
                break;
            }
        }
        Ok(best)
    }

    /// Exact if it is greater than `floor`; otherwise the true value may be less still.
    fn move_value(&self, position: &Chess, play: Move, budget: u8, floor: Value) -> Result<Value> {
        let mut child = position.clone();
        child.play_unchecked(play);
        let budget = if play.is_zeroing() { RULE_PLIES } else { budget - 1 };
        Ok(self.value(&child, budget, floor.after_best_move())?.for_last_mover())
    }
}

/// Among equal moves the winner resets the clock, and the others let it run.
fn tie_break(play: Move, value: Value) -> bool {
    play.is_zeroing() != (value.outcome() == Outcome::Win)
}

impl Line<'_> {
    fn best_move(&self) -> Result<Move> {
        let clock = Clock::of(&self.position);
        let mut moves = self.position.legal_moves();
        moves.sort_by_key(|&play| tie_break(play, self.value));
        for play in moves {
            if self.tables.move_value(
                &self.position,
                play,
                clock.budget(),
                self.value.just_worse(),
            )? == self.value
            {
                return Ok(play);
            }
        }
        Err(Error::inconsistent(&self.position, clock, self.value))
    }
}

impl Iterator for Line<'_> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        if matches!(self.value, Value::Draw | Value::CHECKMATED) {
            return None;
        }
        let best = self.best_move();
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
