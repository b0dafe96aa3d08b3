//! Our two repairs to the published rules. Neither reads a table.
//!
//! 1. Nothing is minimised: every move that forces the goal serves it.
//! 2. Of those, the one is chosen that leaves least to do.

pub mod measures;
mod weights;

use self::measures::{MEASURES, VALUES, measure};
pub use self::weights::WEIGHTS;
use super::{
    forcing::{Cost, Forcing},
    men::Men,
};

pub const NOTHING_TO_MINIMISE: Cost = 0;

const MOVES_AHEAD: u8 = 4;
/// Only so many are looked at to the last move, which takes most of the time.
const SHORTLIST: usize = 4;

/// For each value of each measure, in tenths of a move.
pub type Weights = [[Cost; VALUES]; MEASURES];

/// What is left after each number of moves counts, and the later the more.
pub fn most_promising(choices: &[Men], earlier: &[Men], weights: &Weights) -> Option<Men> {
    let mut forcing = Forcing::new(earlier, |men| left_to_do(men, weights));
    let mut outlook = |after, ahead: u8| -> Cost {
        (1..=ahead).map(|moves| Cost::from(moves) * forcing.cost(after, moves)).sum()
    };
    let mut ranked = choices.to_vec();
    if ranked.len() > SHORTLIST {
        ranked.sort_by_cached_key(|&after| outlook(after, MOVES_AHEAD - 1));
    }
    ranked.into_iter().take(SHORTLIST).min_by_key(|&after| outlook(after, MOVES_AHEAD))
}

pub fn left_to_do(men: Men, weights: &Weights) -> Cost {
    measure(men).into_iter().zip(weights).map(|(value, weights)| weights[value]).sum()
}
