//! The network from scratch, one number at a time: what the vector code must equal.

use shakmaty::ByColor;

use super::{
    buckets::Buckets,
    inputs::View,
    motifs::{self, Motif},
    network::{ACTIVATION_ONE, Lanes, MOTIF_FINE_BITS, Network},
};
use crate::{board::Position, eval::Centipawns};

fn numbers(row: &[Lanes]) -> impl Iterator<Item = i16> {
    row.iter().flat_map(|line| line.0)
}

/// As far as the shorter goes.
fn add(sums: &mut [i16], row: &[Lanes]) {
    sums.iter_mut().zip(numbers(row)).for_each(|(sum, weight)| *sum = sum.saturating_add(weight));
}

impl Network {
    /// For the side to move.
    pub fn evaluate(&self, pos: &Position) -> Centipawns {
        let (buckets, mut by_motifs) = (Buckets::of(pos), ByColor::<[Lanes; 2]>::default());
        let rows = self.motif_rows(buckets.stage);
        let add_motif = |sums: &mut [Lanes; 2], motif: Motif| {
            (0..2).for_each(|side| add(&mut sums[side].0, &[rows(motif)[side]]));
        };
        let ByColor { white, black } = &mut by_motifs;
        motifs::find(pos, |motif| add_motif(white, motif), |motif| add_motif(black, motif));

        let mut sum = 0;
        for (color, weights) in [pos.turn, !pos.turn].into_iter().zip(self.output_rows(buckets)) {
            let mut accumulator: Vec<i16> = numbers(self.biases()).collect();
            for man in pos.all_men() {
                add(&mut accumulator, self.row(View::of(pos, color).input(man)));
            }
            let mut seen = by_motifs[color][0];
            add(&mut seen.0, &[by_motifs[!color][1]]);
            let coarse =
                |sum: i16| sum.saturating_add(1 << (MOTIF_FINE_BITS - 1)) >> MOTIF_FINE_BITS;
            add(&mut accumulator, &[Lanes(seen.0.map(coarse))]);
            for (value, weight) in accumulator.into_iter().zip(numbers(weights)) {
                sum += i32::from(value.clamp(0, ACTIVATION_ONE)).pow(2) * i32::from(weight);
            }
        }
        self.centipawns(buckets, sum)
    }
}
