//! A position's value at every clock.

use crate::{Clock, Value, value::RULE_PLIES};

/// A stretch of clocks with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The first clock.
    pub from: Clock,
    /// The last clock.
    pub to: Clock,
    /// The value at all of them.
    pub value: Value,
}

/// A position's value at clocks 0 to 99, as runs of equal value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ladder {
    /// Never empty.
    runs: Vec<Run>,
}

impl Ladder {
    /// A value that is left never comes back, so the end of each run is found by halving.
    pub(crate) fn try_from_fn<E>(
        mut value_at: impl FnMut(Clock) -> Result<Value, E>,
    ) -> Result<Ladder, E> {
        let mut runs = Vec::new();
        let mut from = 0;
        while from < RULE_PLIES.into() {
            let value = value_at(Clock::new(from))?;
            let (mut to, mut beyond) = (from, u32::from(RULE_PLIES));
            while to + 1 < beyond {
                let middle = to.midpoint(beyond);
                if value_at(Clock::new(middle))? == value {
                    to = middle;
                } else {
                    beyond = middle;
                }
            }
            runs.push(Run { from: Clock::new(from), to: Clock::new(to), value });
            from = beyond;
        }
        Ok(Ladder { runs })
    }

    /// The runs, from clock 0 up.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The value at clock 0.
    pub fn fresh(&self) -> Value {
        self.runs[0].value
    }

    /// The value at any clock, even past the limit.
    pub fn at(&self, clock: Clock) -> Value {
        match self.runs.iter().find(|run| clock <= run.to) {
            Some(run) => run.value,
            None if self.fresh() == Value::CHECKMATED => Value::CHECKMATED,
            None => Value::Draw,
        }
    }
}
