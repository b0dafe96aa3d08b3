//! The loss of a model on samples, and its gradient: the trainer's vector code.

use std::ops::{Add, Range};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{
    model::{BIAS_ROW, LANES, Model, Parts, Row, STAGE_ROWS, Strip, output_row},
    sample::{MOST_MEN, Sample},
};
use crate::eval::nnue::{
    Buckets, View,
    motifs::{self, MotifList, OF_WHITE},
};

/// So many samples go through one strip before the next strip is fetched.
const BLOCK: usize = 2_048;

const _: () = assert!(STAGE_ROWS <= u16::MAX as usize);

/// Sums of squared errors in the expected result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    pub to_target: f64,
    pub to_result: f64,
    pub samples: u64,
}

impl Add for Loss {
    type Output = Loss;

    fn add(self, other: Loss) -> Loss {
        Loss {
            to_target: self.to_target + other.to_target,
            to_result: self.to_result + other.to_result,
            samples: self.samples + other.samples,
        }
    }
}

impl Loss {
    /// To the targets and to the results; `None` of no samples.
    pub fn means(self) -> Option<[f64; 2]> {
        (self.samples > 0)
            .then(|| [self.to_target, self.to_result].map(|sum| sum / self.samples as f64))
    }
}

#[derive(Default)]
struct Unpacked {
    /// The rows that each perspective adds up.
    rows: [[u16; 2]; MOST_MEN],
    men: usize,
    /// Where its motifs are.
    motifs: Range<usize>,
    buckets: Buckets,
    output: f32,
    /// Of the loss, in the output.
    slope: f32,
}

impl Unpacked {
    #[inline(always)]
    fn input_rows(&self) -> impl Iterator<Item = [u16; 2]> {
        self.rows[..self.men].iter().copied()
    }

    #[inline(always)]
    fn motif_rows(&self, all: &[u16]) -> impl Iterator<Item = [u16; 2]> {
        all[self.motifs.clone()].iter().map(|&row| [row, row ^ 1])
    }
}

/// One thread's working memory.
#[derive(Default)]
pub struct Backprop {
    unpacked: Vec<Unpacked>,
    /// Within a stage, the rows of the mover's perspective. The other's differ in the lowest bit.
    motifs: Vec<u16>,
    /// Clipped, not yet squared: by strip, sample and perspective.
    hidden: Vec<[Row; 2]>,
}

impl Backprop {
    /// Adds the loss's slope in each weight to `gradient`, if there is one.
    pub fn run(
        &mut self,
        model: &Model,
        samples: &[Sample],
        mut gradient: Option<&mut Model>,
    ) -> Loss {
        let mut loss = Loss::default();
        // One stage's motifs then stay in the cache, and the loops over the men are predicted.
        let mut sorted = samples.to_vec();
        sorted.sort_by_cached_key(|sample| (sample.stage(), sample.men() as u8));
        for block in sorted.chunks(BLOCK) {
            loss = loss + dispatch!(Level::new(), simd => self.forward(simd, model, block));
            if let Some(gradient) = gradient.as_deref_mut() {
                dispatch!(Level::new(), simd => self.backward(simd, model, gradient));
            }
        }
        loss
    }

    #[inline(always)]
    fn unpack<S: Simd>(&mut self, simd: S, block: &[Sample], biases: &Row) {
        self.unpacked.resize_with(block.len(), Unpacked::default);
        self.motifs.clear();
        let list = &mut MotifList::default();
        for (unpacked, sample) in self.unpacked.iter_mut().zip(block) {
            let (pos, first) = (&sample.position(), self.motifs.len());
            let (buckets, rows) = (Buckets::of(pos), &mut self.motifs);
            motifs::find_structure(simd, pos, list, |_| {});
            let side = |number| u16::from(number >= OF_WHITE) ^ pos.turn as u16;
            rows.extend(list.numbers().iter().map(|&at| 2 * (at % OF_WHITE) + side(at)));
            motifs::find_the_rest(simd, pos, list, |_| {});
            rows.extend(list.numbers().iter().map(|&at| 2 * at));
            unpacked.motifs = first..rows.len();
            let views = [View::of(pos, pos.turn), View::of(pos, !pos.turn)];
            for (rows, man) in unpacked.rows.iter_mut().zip(sample.all_men()) {
                *rows = views.map(|view| view.input(man) as u16);
            }
            (unpacked.men, unpacked.buckets) = (sample.men(), buckets);
            unpacked.output = biases.0[buckets.size];
        }
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, model: &Model, block: &[Sample]) -> Loss {
        let Parts { strips, biases, motifs } = model.parts();
        self.unpack(simd, block, biases);
        self.hidden.resize(strips.len() * BLOCK, Default::default());
        for (at, (strip, hidden)) in strips.iter().zip(self.hidden.chunks_mut(BLOCK)).enumerate() {
            for (sample, hidden) in self.unpacked.iter_mut().zip(hidden) {
                let biases = &strip[BIAS_ROW];
                let mut sums = [[load(simd, biases, 0), load(simd, biases, 1)]; 2];
                if at == 0 {
                    let stage = &motifs[sample.buckets.stage * STAGE_ROWS..];
                    gather(simd, &mut sums, stage, sample.motif_rows(&self.motifs));
                }
                gather(simd, &mut sums, strip, sample.input_rows());
                sample.output += activate(simd, strip, sample, sums, hidden);
            }
        }
        let mut loss = Loss { samples: block.len() as u64, ..Loss::default() };
        for (unpacked, sample) in self.unpacked.iter_mut().zip(block) {
            let expected = 1.0 / (1.0 + (-unpacked.output * sample.fade()).exp());
            let error = expected - sample.target();
            unpacked.slope = 2.0 * error * expected * (1.0 - expected) * sample.fade();
            loss.to_target += f64::from(error).powi(2);
            loss.to_result += f64::from(expected - sample.result()).powi(2);
        }
        loss
    }

    #[inline(always)]
    fn backward<S: Simd>(&self, simd: S, model: &Model, gradient: &mut Model) {
        let Parts { strips: slopes, biases, motifs } = gradient.parts_mut();
        for sample in &self.unpacked {
            biases.0[sample.buckets.size] += sample.slope;
        }
        let strips = model.parts().strips.iter().zip(slopes).zip(self.hidden.chunks(BLOCK));
        for (at, ((strip, slopes), hidden)) in strips.enumerate() {
            for (sample, hidden) in self.unpacked.iter().zip(hidden) {
                let pulls = pull_back(simd, strip, sample, hidden, slopes);
                scatter(simd, pulls, slopes, sample.input_rows());
                if at == 0 {
                    let stage = &mut motifs[sample.buckets.stage * STAGE_ROWS..];
                    scatter(simd, pulls, stage, sample.motif_rows(&self.motifs));
                }
            }
        }
    }
}

/// A row is two vectors.
const HALF: usize = LANES / 2;

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row, half: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &row.0.as_chunks::<HALF>().0[half])
}

#[inline(always)]
fn store<S: Simd>(vector: f32x16<S>, row: &mut Row, half: usize) {
    vector.store_array(&mut row.0.as_chunks_mut::<HALF>().0[half]);
}

/// A row for each perspective.
type Pair<S> = [[f32x16<S>; 2]; 2];

#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    sums: &mut Pair<S>,
    weights: &[Row],
    rows: impl Iterator<Item = [u16; 2]>,
) {
    for rows in rows {
        for side in 0..2 {
            let row = &weights[usize::from(rows[side])];
            sums[side][0] += load(simd, row, 0);
            sums[side][1] += load(simd, row, 1);
        }
    }
}

#[inline(always)]
fn scatter<S: Simd>(
    simd: S,
    pulls: Pair<S>,
    slopes: &mut [Row],
    rows: impl Iterator<Item = [u16; 2]>,
) {
    for rows in rows {
        for side in 0..2 {
            let row = &mut slopes[usize::from(rows[side])];
            store(load(simd, row, 0) + pulls[side][0], row, 0);
            store(load(simd, row, 1) + pulls[side][1], row, 1);
        }
    }
}

/// The strip's part of the output.
#[inline(always)]
fn activate<S: Simd>(
    simd: S,
    strip: &Strip,
    sample: &Unpacked,
    sums: Pair<S>,
    hidden: &mut [Row; 2],
) -> f32 {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let mut output = zero;
    for side in 0..2 {
        let weights = &strip[output_row(sample.buckets.output) + side];
        for (half, sum) in sums[side].into_iter().enumerate() {
            let clipped = sum.max(zero).min(one);
            store(clipped, &mut hidden[side], half);
            output = (clipped * clipped).mul_add(load(simd, weights, half), output);
        }
    }
    output.reduce_sum()
}

/// Adds the slopes in the output weights and the biases, and returns those in the sums.
#[inline(always)]
fn pull_back<S: Simd>(
    simd: S,
    strip: &Strip,
    sample: &Unpacked,
    hidden: &[Row; 2],
    slopes: &mut Strip,
) -> Pair<S> {
    let zero = f32x16::splat(simd, 0.0);
    let mut pulls = [[zero; 2]; 2];
    for side in 0..2 {
        let at = output_row(sample.buckets.output) + side;
        for (half, pull) in pulls[side].iter_mut().enumerate() {
            let clipped = load(simd, &hidden[side], half);
            let scaled = clipped * sample.slope;
            store(scaled.mul_add(clipped, load(simd, &slopes[at], half)), &mut slopes[at], half);
            *pull =
                clipped.simd_lt(1.0).select((scaled + scaled) * load(simd, &strip[at], half), zero);
        }
    }
    let biases = &mut slopes[BIAS_ROW];
    store(load(simd, biases, 0) + (pulls[0][0] + pulls[1][0]), biases, 0);
    store(load(simd, biases, 1) + (pulls[0][1] + pulls[1][1]), biases, 1);
    pulls
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::{super::model::MOTIF_ROWS, *};
    use crate::{
        board::Position,
        eval::{
            expected_result,
            nnue::{Network, Width},
            scaling,
        },
    };

    fn random_positions(seed: u64) -> Vec<Position> {
        let (mut random, mut pos) = (fastrand::Rng::with_seed(seed), Position::of(&Chess::new()));
        let next = |_| {
            pos.make(random.choice(pos.legal_moves())?);
            Some(pos.clone())
        };
        (0..300).map_while(next).collect()
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let positions = (1..5).flat_map(random_positions);
        let samples: Vec<_> = positions.map(|pos| Sample::new(&pos, random.f32(), 0.5)).collect();
        // Large enough that neurons are clipped at both ends.
        let mut model = Model::random(Width::new(64).unwrap(), 1);
        model.numbers_mut().for_each(|weight| *weight *= 2.5);
        let (mut backprop, mut gradient) = (Backprop::default(), Model::zero(model.width()));
        backprop.run(&model, &samples, Some(&mut gradient));
        assert!(backprop.hidden.as_flattened().iter().any(|row| row.0.contains(&1.0)));

        let rows = model.rows.len();
        let (first, second) = (MOTIF_ROWS, MOTIF_ROWS + (rows - MOTIF_ROWS) / 2);
        let outputs = first + output_row(0);
        // So few samples leave most motifs and buckets unused.
        let mut chosen = vec![first + BIAS_ROW, rows - 1, rows - 1, rows - 1];
        for part in [0..first, first..outputs, outputs..second, second..rows] {
            let used: Vec<_> = part.filter(|&row| gradient.rows[row] != Row::default()).collect();
            chosen.extend((0..30).map(|_| random.choice(&used).unwrap()));
        }
        let (mut steep, mut errors) = (0, Vec::new());
        for row in chosen {
            const STEP: f32 = 1.0 / 512.0;
            let lane =
                fastrand::Rng::with_seed(steep).usize(..if row == rows - 1 { 8 } else { LANES });
            let mut loss_at = |change: f32| {
                let mut changed = model.clone();
                changed.rows[row].0[lane] += change;
                backprop.run(&changed, &samples, None).to_target
            };
            let measured = (loss_at(STEP) - loss_at(-STEP)) as f32 / (2.0 * STEP);
            let known = gradient.rows[row].0[lane];
            errors.push((measured - known).abs() / (0.1 + known.abs()));
            steep += u64::from(known.abs() > 0.05);
        }
        // A step that takes a neuron across its upper clip measures a mix of two slopes.
        errors.sort_by(f32::total_cmp);
        let (most, worst) = (errors[errors.len() * 4 / 5], errors[errors.len() - 1]);
        assert!(steep > 20 && most < 0.01 && worst < 0.15, "{steep}, {errors:?}");
    }

    #[test]
    fn a_model_evaluates_as_the_engine_does_however_it_is_widened() {
        let (network, mut backprop) = (Network::built_in(), Backprop::default());
        let wider = Width::new(network.width().get() + 64).unwrap();
        let same = Model::going_on_from(&network.layers(), network.width(), 1).unwrap();
        assert!(same.quantise() == network.layers());
        let engines = |pos: &Position| {
            let value = scaling::for_clock(network.evaluate(pos), pos.clock);
            Sample::new(pos, expected_result(pos.turn.fold_wb(value, -value) as f32), 0.5)
        };
        let samples: Vec<_> = random_positions(1).iter().map(engines).collect();
        for model in [same, Model::going_on_from(&network.layers(), wider, 1).unwrap()] {
            let [loss, _] = backprop.run(&model, &samples, None).means().unwrap();
            assert!(loss.sqrt() < 0.002, "{loss}");
        }
    }
}
