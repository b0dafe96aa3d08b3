//! The AdamW optimiser.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::model::{LANES, MAX_WEIGHT, Model, Row};

/// How much of the mean gradient, and of its mean square, is kept at each step.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Times the rate, the share of each weight that a step takes away.
const WEIGHT_DECAY: f32 = 0.05;
const EPSILON: f32 = 1e-8;
/// Added to each gradient, so that an idle weight's means never sink to the slow subnormal numbers.
const TRACE: f32 = 1e-15;
const ROWS_A_TASK: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub weights: Model,
    pub mean: Model,
    pub mean_square: Model,
    pub steps: u64,
}

impl Adam {
    pub fn new(weights: Model) -> Adam {
        let zero = Model::zero(weights.width());
        Adam { weights, mean: zero.clone(), mean_square: zero, steps: 0 }
    }

    /// The `gradients` add up to that of so many `samples`.
    pub fn step(&mut self, gradients: &[&Model], samples: usize, rate: f32) {
        self.steps += 1;
        let unbias = MOMENTUM.map(|kept| (1.0 - kept.powf(self.steps as f32)).recip());
        let step = Update { scale: (samples as f32).recip(), rate, unbias };
        let [weights, means, squares] = [&mut self.weights, &mut self.mean, &mut self.mean_square]
            .map(|model| model.rows.par_chunks_mut(ROWS_A_TASK));
        (weights, means, squares).into_par_iter().enumerate().for_each(|(task, (w, m, s))| {
            dispatch!(Level::new(), _simd => step.take(gradients, task * ROWS_A_TASK, [w, m, s]));
        });
    }
}

struct Update {
    scale: f32,
    rate: f32,
    unbias: [f32; 2],
}

impl Update {
    #[inline(always)]
    fn take(&self, gradients: &[&Model], first: usize, [weights, means, squares]: [&mut [Row]; 3]) {
        for (at, ((weights, means), squares)) in
            weights.iter_mut().zip(means).zip(squares).enumerate()
        {
            let mut sums = [0.0; LANES];
            for gradient in gradients {
                for (sum, slope) in sums.iter_mut().zip(&gradient.rows[first + at].0) {
                    *sum += slope;
                }
            }
            for (lane, sum) in sums.into_iter().enumerate() {
                let slope = sum * self.scale + TRACE;
                let mean = MOMENTUM[0] * means.0[lane] + (1.0 - MOMENTUM[0]) * slope;
                let square = MOMENTUM[1] * squares.0[lane] + (1.0 - MOMENTUM[1]) * slope * slope;
                let pull = mean * self.unbias[0] / ((square * self.unbias[1]).sqrt() + EPSILON);
                let weight = weights.0[lane] * (1.0 - self.rate * WEIGHT_DECAY) - self.rate * pull;
                (means.0[lane], squares.0[lane]) = (mean, square);
                weights.0[lane] = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
    }
}
