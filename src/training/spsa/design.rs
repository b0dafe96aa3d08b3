//! What a run of games varies, and what it learns from them.

/// Two sets of values for a pair of games.
#[derive(Default)]
pub struct Trial {
    pub sides: [Vec<i32>; 2],
    /// What each of the design's figures moves by for a point that the first side wins.
    pub(super) gains: Vec<f64>,
}

pub trait Design: Send {
    /// They count from 0.
    fn trial(&self, number: u32, random: &mut fastrand::Rng) -> Trial;

    /// The first side won so many games more than it lost.
    fn learn(&mut self, trial: &Trial, lead: i32);

    /// All that it has learnt.
    fn figures(&mut self) -> Vec<&mut f64>;
}
