//! How an attack's sum grows into its worth.

use crate::eval::Tapered;

/// An attack's sum counts once over the first of these, and if positive, squared over the second.
pub const LINEAR_DIVISOR: i32 = 4;
pub const SQUARE_DIVISOR: i32 = 1024;
/// Past this the square grows no more.
pub const GREATEST_SUM: i32 = 1500;

#[inline(always)]
pub fn worth(sum: Tapered) -> Tapered {
    let grown =
        |sum: i32| sum / LINEAR_DIVISOR + sum.clamp(0, GREATEST_SUM).pow(2) / SQUARE_DIVISOR;
    let [middlegame, ending] = sum.parts();
    Tapered::new(grown(middlegame), grown(ending))
}
