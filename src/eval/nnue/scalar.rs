//! The network from scratch, one number at a time: what the vector code must equal.

use fearless_simd::{Level, dispatch};
use shakmaty::{ByColor, Color};

use super::{
    buckets::Buckets,
    inputs::View,
    motif_sums::unpack,
    motifs::{self, MotifList, OF_WHITE},
    network::{ACTIVATION_ONE, Lanes, Network},
};
use crate::{board::Position, eval::Centipawns};

fn numbers(row: &[Lanes]) -> impl Iterator<Item = i16> {
    row.iter().flat_map(|line| line.0)
}

/// As far as the shorter goes.
fn add(sums: &mut [i16], weights: impl Iterator<Item = i16>) {
    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum = sum.wrapping_add(weight));
}

impl Network {
    /// For the side to move.
    pub fn evaluate(&self, pos: &Position) -> Centipawns {
        let (buckets, mut by_motifs) = (Buckets::of(pos), ByColor::<Lanes>::default());
        let [mut structure, mut rest] = [MotifList::default(), MotifList::default()];
        dispatch!(Level::baseline(), simd => {
            motifs::find_structure(simd, pos, &mut structure, |_| {});
            motifs::find_the_rest(simd, pos, &mut rest, |_| {});
        });
        let owned = structure.numbers().iter().map(|&at| (Color::from_white(at >= OF_WHITE), at));
        for (first, at) in owned.chain(rest.numbers().iter().map(|&at| (pos.turn, at))) {
            let row = self.motif_rows(buckets.stage)[usize::from(at % OF_WHITE)];
            for (side, color) in [first, !first].into_iter().enumerate() {
                add(
                    &mut by_motifs[color].0,
                    row.0.into_iter().map(|word| unpack(word)[side].into()),
                );
            }
        }

        let mut sum = 0;
        for (color, weights) in [pos.turn, !pos.turn].into_iter().zip(self.output_rows(buckets)) {
            let mut accumulator: Vec<i16> = numbers(self.biases()).collect();
            for man in pos.all_men() {
                add(&mut accumulator, numbers(self.row(View::of(pos, color).input(man))));
            }
            for (value, more) in accumulator.iter_mut().zip(by_motifs[color].0) {
                *value = value.saturating_add(more);
            }
            for (value, weight) in accumulator.into_iter().zip(numbers(weights)) {
                sum += i32::from(value.clamp(0, ACTIVATION_ONE)).pow(2) * i32::from(weight);
            }
        }
        self.centipawns(buckets, sum)
    }
}
