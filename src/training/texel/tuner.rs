//! Tunes the weights on samples by gradient descent, with Adam.

use rayon::prelude::*;

use super::samples::TexelSample;
use crate::eval::{
    Tapered,
    hand_written::{Feature, SLOTS, Weights},
};

const BATCH: usize = 8_192;
/// Summed in pieces of a fixed size, so that the result does not depend on the threads.
const PIECE: usize = 1_024;
/// In centipawns a step. It falls to nothing over the run.
const FIRST_RATE: f32 = 1.5;
/// How much of the mean gradient, and of its mean square, is kept at each step.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Each weight's square costs so much, once for all samples, so a rare feature stays modest.
const L2_PENALTY: f32 = 1e-4;
/// These are known to be large.
const UNPENALISED: [Feature; 2] = [Feature::Material, Feature::Passer];
/// The penalty on the squared difference of neighbours, so that a rare one learns from those beside it.
const SMOOTHING: f32 = 1e-3;
const MOBILITIES: [Feature; 4] = [
    Feature::KnightMobility,
    Feature::BishopMobility,
    Feature::RookMobility,
    Feature::QueenMobility,
];
/// Games cannot teach these: where they count, most are already won without them.
const HELD: [Feature; 2] = [Feature::Unstoppable, Feature::UnstoppableMoveToGo];

type Pairs = [[f32; 2]; SLOTS];

pub struct Tuner {
    weights: Pairs,
    mean: Pairs,
    mean_square: Pairs,
    steps: i32,
    random: fastrand::Rng,
}

impl Tuner {
    pub fn new(start: &Weights) -> Tuner {
        Tuner {
            weights: start.0.map(|weight| weight.parts().map(|part| part as f32)),
            mean: [[0.0; 2]; _],
            mean_square: [[0.0; 2]; _],
            steps: 0,
            random: fastrand::Rng::with_seed(1),
        }
    }

    pub fn weights(&self) -> Weights {
        Weights(self.weights.map(|[a, b]| Tapered::new(a.round() as i32, b.round() as i32)))
    }

    /// The mean of the squared errors in the expected result.
    pub fn error(&self, samples: &[TexelSample]) -> f64 {
        let errors =
            samples.par_iter().map(|sample| f64::from(sample.squared_error(&self.weights)));
        errors.sum::<f64>() / samples.len().max(1) as f64
    }

    /// One pass over the samples. `left` is the part of the run that is still to come.
    pub fn learn(&mut self, samples: &mut [TexelSample], left: f32) {
        self.random.shuffle(samples);
        for batch in samples.chunks(BATCH) {
            let mut gradient = self.gradient(batch);
            self.add_penalties(&mut gradient, samples.len() as f32);
            HELD.iter()
                .flat_map(|feature| feature.slots())
                .for_each(|slot| gradient[slot] = [0.0; 2]);
            self.step(&gradient, FIRST_RATE * left * left);
        }
    }

    fn add_penalties(&self, gradient: &mut Pairs, samples: f32) {
        let mut pull = |slot: usize, towards: [f32; 2], penalty: f32| {
            for at in [0, 1] {
                gradient[slot][at] +=
                    2.0 * penalty * (self.weights[slot][at] - towards[at]) / samples;
            }
        };
        let penalised = Feature::ALL.iter().filter(|feature| !UNPENALISED.contains(feature));
        for slot in penalised.flat_map(|feature| feature.slots()) {
            pull(slot, [0.0; 2], L2_PENALTY);
        }
        for [one, other] in neighbours() {
            pull(one, self.weights[other], SMOOTHING);
            pull(other, self.weights[one], SMOOTHING);
        }
    }

    fn gradient(&self, batch: &[TexelSample]) -> Pairs {
        let pieces = batch.par_chunks(PIECE).map(|piece| {
            let mut sum = vec![[0.0; 2]; SLOTS];
            piece.iter().for_each(|sample| sample.add_gradient(&self.weights, &mut sum));
            sum
        });
        let mut gradient = [[0.0; 2]; SLOTS];
        for piece in pieces.collect::<Vec<_>>() {
            for (all, part) in gradient.as_flattened_mut().iter_mut().zip(piece.as_flattened()) {
                *all += part / batch.len() as f32;
            }
        }
        gradient
    }

    fn step(&mut self, gradient: &Pairs, rate: f32) {
        self.steps += 1;
        let [first, second] = MOMENTUM;
        let [warmth, square_warmth] = MOMENTUM.map(|kept| 1.0 - kept.powi(self.steps));
        let moments =
            self.mean.as_flattened_mut().iter_mut().zip(self.mean_square.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (mean, mean_square)) in weights.zip(moments) {
            *mean = first * *mean + (1.0 - first) * slope;
            *mean_square = second * *mean_square + (1.0 - second) * slope * slope;
            *weight -= rate * (*mean / warmth) / ((*mean_square / square_warmth).sqrt() + 1e-10);
        }
    }
}

/// Slots that should have like weights: a man's on adjacent squares, and mobilities one apart.
fn neighbours() -> impl Iterator<Item = [usize; 2]> {
    let squares = Feature::Placement.slots().enumerate();
    let along_rank =
        squares.clone().filter(|(square, _)| square % 8 > 0).map(|(_, at)| [at - 1, at]);
    let along_file = squares.filter(|(square, _)| square % 64 >= 8).map(|(_, at)| [at - 8, at]);
    let mobilities = MOBILITIES.into_iter().flat_map(|feature| feature.slots().skip(1));
    along_rank.chain(along_file).chain(mobilities.map(|at| [at - 1, at]))
}
