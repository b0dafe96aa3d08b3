//! The network from scratch, one number at a time: what the vector code must equal.

use super::{
    inputs::{View, bucket},
    network::{ACTIVATION_ONE, Lanes, Network},
};
use crate::{board::Position, eval::Centipawns};

fn numbers(row: &[Lanes]) -> impl Iterator<Item = i32> {
    row.iter().flat_map(|line| line.0).map(i32::from)
}

impl Network {
    /// For the side to move.
    pub fn evaluate(&self, pos: &Position) -> Centipawns {
        let (bucket, mut sum) = (bucket(pos.occupied().count()), 0);
        for (color, weights) in [pos.turn, !pos.turn].into_iter().zip(self.output_rows(bucket)) {
            let mut accumulator: Vec<i32> = numbers(self.biases()).collect();
            for man in pos.all_men() {
                let row = numbers(self.row(View::of(pos, color).input(man)));
                accumulator.iter_mut().zip(row).for_each(|(value, weight)| *value += weight);
            }
            for (value, weight) in accumulator.into_iter().zip(numbers(weights)) {
                sum += value.clamp(0, ACTIVATION_ONE.into()).pow(2) * weight;
            }
        }
        self.centipawns(bucket, sum)
    }
}
