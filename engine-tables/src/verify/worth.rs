//! A position's value at every budget at once.

use crate::{Clock, Error, Result, TablePosition, Value, format::LEAST_BUDGET, probe::Stored};

/// From this budget up, the ladders two plies on are stored. Below it they are searched for.
pub(super) const FROM_LADDERS: usize = LEAST_BUDGET as usize + 2;

/// The length of a [`Worth`] without a rule, where all its numbers are the same.
pub(super) const CLOCKLESS: usize = FROM_LADDERS + 1;

/// A value at each budget, as a number that grows with the side to move's prospects:
/// 0 for a draw, and `MATE` less the plies to mate, or its negative.
#[derive(Clone)]
pub(super) struct Worth<const BUDGETS: usize>([i16; BUDGETS]);

const MATE: i16 = 10_000;

impl<const BUDGETS: usize> Worth<BUDGETS> {
    fn number(value: Value) -> i16 {
        match value {
            Value::Win(moves) => MATE - (2 * moves as i16 - 1),
            Value::Draw => 0,
            Value::Loss(moves) => 2 * moves as i16 - MATE,
        }
    }

    pub fn at(&self, budget: usize) -> Value {
        let number = self.0[budget];
        match number {
            1.. => Value::Win((MATE - number + 1) as u16 / 2),
            0 => Value::Draw,
            _ => Value::Loss((MATE + number) as u16 / 2),
        }
    }

    pub fn constant(value: Value) -> Self {
        Worth([Self::number(value); _])
    }

    /// Reads the ladder, and holds it against the shortcut that probes take past it.
    pub fn stored(stored: &Stored, position: &impl TablePosition) -> Result<Self> {
        if BUDGETS == CLOCKLESS {
            return Ok(Self::constant(stored.fresh));
        }
        let mut worth = Self::constant(Value::Draw);
        stored.read_ladder(|turn, steps| {
            let mut end = worth.0.len();
            for step in steps {
                let start = end.min(step.budget.into());
                worth.0[start..end].fill(Self::number(turn.value(step.moves)));
                end = start;
            }
        })?;
        match worth.0.get(usize::from(stored.settled.max(LEAST_BUDGET))) {
            Some(&number) if number == Self::number(stored.fresh) => Ok(worth),
            _ => Err(Error::inconsistent(position, Clock::ZERO, stored.fresh)),
        }
    }

    /// The worst there is, unless it is stalemate.
    pub fn before_any_move(position: &impl TablePosition, has_no_move: bool) -> Self {
        Self::constant(if has_no_move && !position.is_in_check() {
            Value::Draw
        } else {
            Value::CHECKMATED
        })
    }

    pub fn raise(&mut self, other: &Self) {
        for (mine, &theirs) in self.0.iter_mut().zip(&other.0) {
            *mine = theirs.max(*mine);
        }
    }

    pub fn for_last_mover(&self, zeroing: bool) -> Self {
        let earlier = |number: i16| number.signum() - number;
        let mut worth = Worth([earlier(self.0[BUDGETS - 1]); _]);
        if !zeroing && BUDGETS != CLOCKLESS {
            for (mine, &theirs) in worth.0[1..].iter_mut().zip(&self.0) {
                *mine = earlier(theirs);
            }
        }
        worth
    }

    /// The greatest budget, of those that ladders prove, at which the two differ.
    pub fn differs_at(&self, other: &Self) -> Option<usize> {
        (FROM_LADDERS..BUDGETS).rfind(|&budget| self.0[budget] != other.0[budget])
    }

    /// Whether a move worth at most this is below the claim, or no better than `best`, everywhere.
    pub fn is_idle(&self, claim: &Self, best: &Self) -> bool {
        let numbers = self.0[FROM_LADDERS..]
            .iter()
            .zip(&claim.0[FROM_LADDERS..])
            .zip(&best.0[FROM_LADDERS..]);
        numbers.fold(true, |idle, ((most, claim), best)| idle & ((most < claim) | (most <= best)))
    }
}
