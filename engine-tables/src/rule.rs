//! How long a game may go on without a capture or a pawn move.

use std::{fmt, str::FromStr};

use crate::{Clock, Error, Material};

/// The rule that a table is solved under. Each has files of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A draw at clock 100.
    #[default]
    Fifty,
    /// A draw at clock 150.
    SeventyFive,
    /// The clock does not matter: plain distance to mate.
    None,
}

impl Rule {
    /// The usual one first.
    pub const ALL: &[Rule] = &[Rule::Fifty, Rule::SeventyFive, Rule::None];

    /// The name of a table's file, such as `KRBvKR.dtm50`.
    pub fn file_name(self, material: Material) -> String {
        format!("{material}.{}", self.file_extension())
    }

    fn file_extension(self) -> &'static str {
        match self {
            Rule::Fifty => "dtm50",
            Rule::SeventyFive => "dtm75",
            Rule::None => "dtm",
        }
    }

    /// From this clock on, anything but checkmate is a draw.
    pub fn limit(self) -> Option<Clock> {
        self.plies().map(|plies| Clock::new(plies.into()))
    }

    /// [`Error::MateTooLong`] if this table, or one that it leads to, is known to have a mate that
    /// its values cannot hold. Of seven men, others may turn out so in their builds.
    pub fn check_mate_lengths(self, material: Material) -> crate::Result<()> {
        /// With a mate in 262, by Thompson's and Nalimov's tables. No other of six men passes 253.
        const LONGEST: &str = "KRNvKNN";

        let needed = if self == Rule::None { material.with_dependencies() } else { Vec::new() };
        let longest = needed.into_iter().find(|table| table.to_string() == LONGEST);
        longest.map_or(Ok(()), |table| Err(Error::MateTooLong(table)))
    }

    pub(crate) const fn plies(self) -> Option<u8> {
        match self {
            Rule::Fifty => Some(100),
            Rule::SeventyFive => Some(150),
            Rule::None => None,
        }
    }

    /// The plies left before the draw. Without a rule it is a budget that is never spent.
    pub(crate) fn budget(self, clock: Clock) -> u8 {
        self.plies().map_or(u8::MAX, |plies| u32::from(plies).saturating_sub(clock.plies()) as u8)
    }

    pub(crate) fn fresh_budget(self) -> u8 {
        self.budget(Clock::ZERO)
    }

    /// What a move that is no capture or pawn move leaves of a budget above 0.
    pub(crate) fn spend(self, budget: u8) -> u8 {
        budget - u8::from(self != Rule::None)
    }
}

/// `50`, `75` or `none`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.plies().map_or("none".to_owned(), |plies| (plies / 2).to_string()))
    }
}

/// A text that names no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are 50, 75 and none")]
#[non_exhaustive]
pub struct ParseRuleError;

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Rule, ParseRuleError> {
        let is_named = |rule: &Rule| rule.to_string().eq_ignore_ascii_case(text.trim());
        Rule::ALL.iter().copied().find(is_named).ok_or(ParseRuleError)
    }
}
