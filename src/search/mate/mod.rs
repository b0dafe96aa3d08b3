//! `go mate N`: an AND/OR search that is bounded by the mate's length and by a budget.
//!
//! Each move of the attacker costs what a [`policy`] thinks of its chances, and the budget grows
//! until there is a mate or nothing was left out. So the policy decides how soon an answer comes,
//! and never what it is. [`proof`] is the search, [`solver`] its root, and [`turns`] shares the
//! thread with alpha-beta.

mod defences;
mod examples;
mod features;
mod forcing;
mod line;
mod notes;
mod params;
mod policy;
mod proof;
mod reach;
mod solver;
#[cfg(test)]
mod tests;
mod turns;

pub use self::{
    examples::{Example, Problem},
    features::{Features, Scene},
    policy::{Perceptron, Policy, Row},
};

/// The attacker's moves.
pub type Moves = i32;

/// No longer mate is looked for, or ruled out.
pub const LONGEST_MATE: Moves = 127;

/// Minus the logarithm of a chance, in eighths.
type Cost = i32;

/// Of one move.
const HIGHEST_COST: Cost = 127;

/// More than any line costs.
const NEVER: Cost = HIGHEST_COST * (LONGEST_MATE + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finding {
    /// In so many moves at most.
    Mate(Moves),
    /// A smaller budget than this would find nothing new.
    Needs(Cost),
}

const NO_MATE: Finding = Finding::Needs(NEVER);
