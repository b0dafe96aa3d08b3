//! The AdamW optimiser.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::model::{
    LANES, MOTIF_ROWS, Model, Row, STAGE_ROWS, family_of, max_weight, rows_of_family,
};

/// How much of the mean gradient, and of its mean square, is kept at each step.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Times the rate, the share of each weight that a step takes away.
const WEIGHT_DECAY: f32 = 0.05;
const EPSILON: f32 = 1e-8;
/// Added to each gradient, so that an idle weight's means never sink to the slow subnormal numbers.
const TRACE: f32 = 1e-15;
/// The share of a motif row's step that follows its family's gradient, not its own. One stage and one
/// side alone see a rare motif too seldom.
const FAMILY_SHARE: f32 = 0.6;
const ROWS_A_TASK: usize = 256;

/// The mean gradient, and its mean square.
type Moments = [Row; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub weights: Model,
    /// Of each row, and then of each family.
    moments: Vec<Moments>,
    pub steps: u64,
}

impl Adam {
    pub fn new(weights: Model) -> Adam {
        let moments = vec![Moments::default(); weights.rows.len() + STAGE_ROWS];
        Adam { weights, moments, steps: 0 }
    }

    /// All that a checkpoint keeps, but for the steps.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.weights.rows.iter().chain(self.moments.as_flattened())
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.weights.rows.iter_mut().chain(self.moments.as_flattened_mut())
    }

    /// The `gradients` add up to that of so many `samples`.
    pub fn step(&mut self, gradients: &[&Model], samples: usize, rate: f32) {
        self.steps += 1;
        let unbias = MOMENTUM.map(|kept| (1.0 - kept.powf(self.steps as f32)).recip());
        let update = Update { gradients, scale: (samples as f32).recip(), rate, unbias };
        let (moments, families) = self.moments.split_at_mut(self.weights.rows.len());

        let pull = |(family, moments)| dispatch!(Level::new(), _simd => update.pull(rows_of_family(family), moments));
        let pulls: Vec<Row> = families.par_iter_mut().enumerate().map(pull).collect();

        let weights = self.weights.rows.par_chunks_mut(ROWS_A_TASK);
        weights.zip(moments.par_chunks_mut(ROWS_A_TASK)).enumerate().for_each(|(task, (w, m))| {
            dispatch!(Level::new(), _simd => update.apply(task * ROWS_A_TASK, w, m, &pulls));
        });
    }
}

struct Update<'a> {
    gradients: &'a [&'a Model],
    scale: f32,
    rate: f32,
    unbias: [f32; 2],
}

impl Update<'_> {
    /// Takes in the sum of these rows' gradients, and returns the step for a rate of 1.
    #[inline(always)]
    fn pull(&self, rows: impl Iterator<Item = usize>, [means, squares]: &mut Moments) -> Row {
        let mut sums = [0.0; LANES];
        for row in rows {
            for gradient in self.gradients {
                for (sum, slope) in sums.iter_mut().zip(&gradient.rows[row].0) {
                    *sum += slope;
                }
            }
        }
        let mut pulls = Row::default();
        for (lane, sum) in sums.into_iter().enumerate() {
            let slope = sum * self.scale + TRACE;
            let mean = MOMENTUM[0] * means.0[lane] + (1.0 - MOMENTUM[0]) * slope;
            let square = MOMENTUM[1] * squares.0[lane] + (1.0 - MOMENTUM[1]) * slope * slope;
            (means.0[lane], squares.0[lane]) = (mean, square);
            pulls.0[lane] = mean * self.unbias[0] / ((square * self.unbias[1]).sqrt() + EPSILON);
        }
        pulls
    }

    #[inline(always)]
    fn apply(&self, first: usize, weights: &mut [Row], moments: &mut [Moments], families: &[Row]) {
        for (row, (weights, moments)) in (first..).zip(weights.iter_mut().zip(moments)) {
            let (own, most) = (self.pull(std::iter::once(row), moments), max_weight(row));
            let family = if row < MOTIF_ROWS { &families[family_of(row)] } else { &own };
            for (lane, weight) in weights.0.iter_mut().enumerate() {
                let pull = own.0[lane] + FAMILY_SHARE * (family.0[lane] - own.0[lane]);
                *weight -= self.rate * (pull + WEIGHT_DECAY * *weight);
                *weight = weight.clamp(-most, most);
            }
        }
    }
}
