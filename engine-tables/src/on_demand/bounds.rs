//! What is known of a position's outcome.

use crate::{Outcome, Value};

/// The outcome for the side to move lies between these two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// What the side to move can get.
    pub at_least: Outcome,
    /// What the other side can hold it to.
    pub at_most: Outcome,
}

/// What has been found out about a position at its own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// These are certain.
    pub proved: Bounds,
    /// These lie within the proved ones, and hold if [`Finding::ASSUMPTION`] does.
    pub assumed: Bounds,
    /// For a proved win or loss: the winner needs no more moves than this. It may need far fewer.
    pub mate_within: Option<u16>,
}

impl Bounds {
    /// Nothing is known.
    pub const NONE: Bounds = Bounds { at_least: Outcome::Loss, at_most: Outcome::Win };

    /// Bounds that meet.
    pub const fn exactly(outcome: Outcome) -> Bounds {
        Bounds { at_least: outcome, at_most: outcome }
    }

    /// The outcome, if the bounds meet.
    pub fn outcome(self) -> Option<Outcome> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    pub(super) fn for_opponent(self) -> Bounds {
        Bounds { at_least: self.at_most.for_opponent(), at_most: self.at_least.for_opponent() }
    }

    /// `None` if they exclude each other.
    pub(super) fn and(self, other: Bounds) -> Option<Bounds> {
        let (at_least, at_most) =
            (self.at_least.max(other.at_least), self.at_most.min(other.at_most));
        (at_least <= at_most).then_some(Bounds { at_least, at_most })
    }

    fn or(self, other: Bounds) -> Bounds {
        Bounds {
            at_least: self.at_least.max(other.at_least),
            at_most: self.at_most.max(other.at_most),
        }
    }
}

impl Finding {
    /// What the assumed bounds rest on.
    pub const ASSUMPTION: &str = "A safe extra queen wins.";

    /// Nothing is known.
    pub const NONE: Finding = Finding::proving(Bounds::NONE);

    /// With no assumption, and no limit on a mate.
    pub const fn proving(bounds: Bounds) -> Finding {
        Finding { proved: bounds, assumed: bounds, mate_within: None }
    }

    /// What the move that led here is worth to the side that played it, counting that move.
    #[must_use]
    pub fn for_last_mover(self) -> Finding {
        let own_move = u16::from(self.proved.at_most == Outcome::Loss);
        Finding {
            proved: self.proved.for_opponent(),
            assumed: self.assumed.for_opponent(),
            mate_within: self.mate_within.map(|moves| moves.saturating_add(own_move)),
        }
    }

    /// What a choice between two moves is worth, given what each is worth to the mover.
    #[must_use]
    pub fn or(self, other: Finding) -> Finding {
        let proved = self.proved.or(other.proved);
        let mate_within = match proved.outcome() {
            Some(Outcome::Win) => {
                let wins = [self, other].into_iter().filter(|one| one.proved == proved);
                wins.filter_map(|win| win.mate_within).min()
            }
            Some(Outcome::Loss) => self.mate_within.zip(other.mate_within).map(|(a, b)| a.max(b)),
            _ => None,
        };
        Finding { proved, assumed: self.assumed.or(other.assumed), mate_within }
    }

    /// All that two findings about one position say; `None` if their proofs exclude each other.
    /// Assumptions that contradict anything are dropped.
    pub fn and(self, other: Finding) -> Option<Finding> {
        let proved = self.proved.and(other.proved)?;
        Some(Finding {
            proved,
            assumed: self.assumed.and(other.assumed).unwrap_or(proved),
            mate_within: self.mate_within.into_iter().chain(other.mate_within).min(),
        })
    }
}

impl From<Value> for Finding {
    fn from(value: Value) -> Finding {
        Finding {
            mate_within: value.mate_in(),
            ..Finding::proving(Bounds::exactly(value.outcome()))
        }
    }
}
