//! How often a search reports.
//!
//! A client reads `bestmove` only after the lines before it, and the game's clock runs meanwhile.
//! Once a mate is found, a hundred iterations can end in a few milliseconds, each with a long line.

use std::time::Duration;

use crate::search::Limits;

const GAP_ON_A_CLOCK: Duration = Duration::from_millis(50);

pub struct Pace {
    gap: Duration,
    next_due: Duration,
    /// Whether the latest report has yet to be sent.
    pub is_behind: bool,
}

impl Pace {
    pub fn new(limits: &Limits) -> Pace {
        let gap = if limits.clock.is_some() { GAP_ON_A_CLOCK } else { Duration::ZERO };
        Pace { gap, next_due: Duration::ZERO, is_behind: false }
    }

    /// Whether to send a report made so long into the search.
    pub fn admits(&mut self, elapsed: Duration) -> bool {
        self.is_behind = elapsed < self.next_due;
        if !self.is_behind {
            self.next_due = elapsed + self.gap;
        }
        !self.is_behind
    }
}
