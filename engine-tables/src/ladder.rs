//! A position's value at every clock.

use crate::{Clock, Rule, Value};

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

/// A position's value at each clock below its [`Rule::limit`], as runs of equal value.
/// Without a rule there is one run, up to the greatest clock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ladder {
    /// Never empty.
    runs: Vec<Run>,
}

impl Ladder {
    /// A value that is left never comes back, so each run has one end.
    pub(crate) fn try_from_fn<E>(
        rule: Rule,
        mut value_at: impl FnMut(Clock) -> Result<Value, E>,
    ) -> Result<Ladder, E> {
        let Some(limit) = rule.limit().map(Clock::plies) else {
            let (from, to) = (Clock::ZERO, Clock::new(u32::MAX));
            return Ok(Ladder { runs: vec![Run { from, to, value: value_at(from)? }] });
        };
        let mut runs = Vec::new();
        let mut from = 0;
        while from < limit {
            let value = value_at(Clock::new(from))?;
            let to = last_clock_where(from, limit, |clock| Ok(value_at(clock)? == value))?;
            runs.push(Run { from: Clock::new(from), to, value });
            from = to.plies() + 1;
        }
        Ok(Ladder { runs })
    }

    /// From each run's last clock and its value. `None` unless there is one, and the clocks rise.
    pub(crate) fn of_ends(ends: Vec<(u32, Value)>) -> Option<Ladder> {
        let (mut runs, mut next) = (Vec::new(), Some(0));
        for (to, value) in ends {
            let from = next.filter(|&from| from <= to)?;
            runs.push(Run { from: Clock::new(from), to: Clock::new(to), value });
            next = to.checked_add(1);
        }
        (!runs.is_empty()).then_some(Ladder { runs })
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

/// By halving: it `holds` at `last`, and from some clock before `beyond` never again.
pub(crate) fn last_clock_where<E>(
    mut last: u32,
    mut beyond: u32,
    mut holds: impl FnMut(Clock) -> Result<bool, E>,
) -> Result<Clock, E> {
    while last + 1 < beyond {
        let middle = last.midpoint(beyond);
        if holds(Clock::new(middle))? {
            last = middle;
        } else {
            beyond = middle;
        }
    }
    Ok(Clock::new(last))
}
