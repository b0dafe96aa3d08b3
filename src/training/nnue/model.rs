//! A network in floating point, laid out for training.

use crate::eval::nnue::{
    ACTIVATION_ONE, INPUTS, Layers, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, OUTPUT_BUCKETS,
    OUTPUT_ONE, STAGES, Width,
    motifs::{EACH_SIDE, MOTIFS},
};

/// The neurons of a strip.
pub const LANES: usize = 32;
pub const BIAS_ROW: usize = INPUTS;
const FIRST_OUTPUT_ROW: usize = INPUTS + 1;
const ROWS: usize = FIRST_OUTPUT_ROW + 2 * OUTPUT_BUCKETS;
pub const STAGE_ROWS: usize = 2 * MOTIFS;
pub const MOTIF_ROWS: usize = STAGES * STAGE_ROWS;

const INPUT_SCALE: f32 = ACTIVATION_ONE as f32;
const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// The greatest weight that quantises, in a model's row of this number.
#[inline(always)]
pub fn max_weight(row: usize) -> f32 {
    match row < MOTIF_ROWS {
        true => f32::from(i8::MAX) / INPUT_SCALE,
        false => {
            (MAX_INPUT_WEIGHT as f32 / INPUT_SCALE).min(MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; LANES]);

/// All the weights of a few neurons. Worked through alone, they stay in the nearest caches.
pub type Strip = [Row; ROWS];

/// The mover's; the other side's is the next.
pub fn output_row(bucket: usize) -> usize {
    FIRST_OUTPUT_ROW + 2 * bucket
}

/// Where the rows of the side that is not to move begin, and how many there are.
const SIDE_ROWS: usize = 2 * EACH_SIDE;

/// A family holds a motif's rows for one perspective, at every stage and whoever is to move. It is
/// numbered as the first of them.
#[inline(always)]
pub fn family_of(row: usize) -> usize {
    let row = row % STAGE_ROWS;
    if (SIDE_ROWS..2 * SIDE_ROWS).contains(&row) { (row - SIDE_ROWS) ^ 1 } else { row }
}

#[inline(always)]
pub fn rows_of_family(family: usize) -> impl Iterator<Item = usize> {
    let sides = match family / SIDE_ROWS {
        0 => 2,
        1 => 0,
        _ => 1,
    };
    let firsts = [family, (family + SIDE_ROWS) ^ 1];
    (0..sides * STAGES).map(move |at| firsts[at / STAGES] + at % STAGES * STAGE_ROWS)
}

/// A model's rows by their use.
pub struct Parts<Strips, One, Motifs> {
    pub strips: Strips,
    /// It begins with the output biases.
    pub biases: One,
    /// They add to the first strip: by stage and motif, a row for each perspective.
    pub motifs: Motifs,
}

/// The weights, or one number for each of them. The output is in logits.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    width: Width,
    /// The motifs, the strips, and then the output biases.
    pub(super) rows: Vec<Row>,
}

impl Model {
    pub fn zero(width: Width) -> Model {
        Model { width, rows: vec![Row::default(); MOTIF_ROWS + width.get() / LANES * ROWS + 1] }
    }

    pub fn random(width: Width, seed: u64) -> Model {
        const INPUT_SPREAD: f32 = 0.1;
        let (mut model, mut random) = (Model::zero(width), fastrand::Rng::with_seed(seed));
        let mut row = |spread: f32| Row([(); LANES].map(|()| spread * (2.0 * random.f32() - 1.0)));
        for strip in model.parts_mut().strips {
            strip[..BIAS_ROW].fill_with(|| row(INPUT_SPREAD));
            strip[BIAS_ROW] = Row([INPUT_SPREAD; LANES]);
            // Buckets that start alike teach a neuron one meaning.
            let ours = row((width.get() as f32).sqrt().recip());
            for bucket in 0..OUTPUT_BUCKETS {
                strip[output_row(bucket)] = ours;
                strip[output_row(bucket) + 1] = Row(ours.0.map(|weight| -weight));
            }
        }
        model
    }

    /// Evaluates as `earlier` does. Neurons beyond its width start with no say. `None` if it is wider.
    pub fn going_on_from(earlier: &Layers, width: Width, seed: u64) -> Option<Model> {
        let (old, mut model) = (earlier.width.get(), Model::random(width, seed));
        if old > width.get() {
            return None;
        }
        let Parts { strips, biases, motifs } = model.parts_mut();
        for (row, weights) in motifs.iter_mut().zip(earlier.motifs.as_chunks().0) {
            row.0 = weights.map(|weight| f32::from(weight) / INPUT_SCALE);
        }
        for (strip, first) in strips.iter_mut().zip((0..).step_by(LANES)) {
            let (inputs, outputs) = strip.split_at_mut(FIRST_OUTPUT_ROW);
            outputs.fill(Row::default());
            let layers =
                [(inputs, &earlier.input, INPUT_SCALE), (outputs, &earlier.output, OUTPUT_SCALE)];
            for (rows, weights, scale) in layers.into_iter().filter(|_| first < old) {
                for (row, weights) in rows.iter_mut().zip(weights.chunks(old)) {
                    row.0 = std::array::from_fn(|lane| f32::from(weights[first + lane]) / scale);
                }
            }
        }
        for (bias, &old) in biases.0.iter_mut().zip(&earlier.output_biases) {
            *bias = old as f32 / (INPUT_SCALE * OUTPUT_SCALE);
        }
        Some(model)
    }

    /// So much of the way from this model to another of its width.
    pub fn towards(&self, other: &Model, share: f32) -> Model {
        let between = |(Row(from), Row(to)): (&Row, &Row)| {
            Row(std::array::from_fn(|lane| from[lane] + share * (to[lane] - from[lane])))
        };
        Model { width: self.width, rows: self.rows.iter().zip(&other.rows).map(between).collect() }
    }

    /// With each weight on a step that a network's file can hold. The output weights' steps are so
    /// coarse that rounding to the nearest would undo most of a gentle run, so those are dithered.
    pub fn rounded(mut self) -> Model {
        /// Less than a whole step, so that a weight that has not moved stays.
        const DITHER: f32 = 0.98;
        let mut random = fastrand::Rng::with_seed(1);
        let mut round = |rows: &mut [Row], scale: f32, dither: f32| {
            for weight in rows.iter_mut().flat_map(|row| &mut row.0) {
                *weight = (*weight * scale + dither * (random.f32() - 0.5)).round() / scale;
            }
        };
        let Parts { strips, motifs, .. } = self.parts_mut();
        round(motifs, INPUT_SCALE, 0.0);
        for strip in strips {
            let (inputs, outputs) = strip.split_at_mut(FIRST_OUTPUT_ROW);
            round(inputs, INPUT_SCALE, 0.0);
            round(outputs, OUTPUT_SCALE, DITHER);
        }
        self
    }

    pub fn quantise(&self) -> Layers {
        let Parts { strips, biases, motifs } = self.parts();
        let layer = |rows: std::ops::Range<usize>, scale: f32| {
            let weights = rows.flat_map(|row| strips.iter().flat_map(move |strip| strip[row].0));
            weights.map(|weight| (weight * scale).round() as i16).collect()
        };
        Layers {
            width: self.width,
            input: layer(0..FIRST_OUTPUT_ROW, INPUT_SCALE),
            output: layer(FIRST_OUTPUT_ROW..ROWS, OUTPUT_SCALE),
            motifs: motifs
                .iter()
                .flat_map(|row| row.0)
                .map(|weight| (weight * INPUT_SCALE).round() as i8)
                .collect(),
            output_biases: std::array::from_fn(|at| {
                (biases.0[at] * INPUT_SCALE * OUTPUT_SCALE).round() as i32
            }),
        }
    }

    pub fn width(&self) -> Width {
        self.width
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> Parts<&[Strip], &Row, &[Row]> {
        let (motifs, rest) = self.rows.split_at(MOTIF_ROWS);
        let (strips, rest) = rest.as_chunks();
        Parts { strips, biases: &rest[0], motifs }
    }

    #[inline(always)]
    pub(super) fn parts_mut(&mut self) -> Parts<&mut [Strip], &mut Row, &mut [Row]> {
        let (motifs, rest) = self.rows.split_at_mut(MOTIF_ROWS);
        let (strips, rest) = rest.as_chunks_mut();
        Parts { strips, biases: &mut rest[0], motifs }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        self.rows.iter().flat_map(|row| row.0)
    }

    #[cfg(test)]
    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.iter_mut().flat_map(|row| &mut row.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_a_small_change_to_the_output_weights_and_makes_none() {
        let start = Model::random(Width::new(LANES).unwrap(), 1).rounded();
        assert!(start.clone().rounded() == start);

        let mut moved = start.clone();
        moved.numbers_mut().for_each(|weight| *weight += 0.25 / OUTPUT_SCALE);
        let [before, after] = [start, moved.rounded()].map(|model| model.quantise().output);
        let steps: i16 = after.iter().zip(&before).map(|(after, before)| after - before).sum();
        assert!((0.22..0.28).contains(&(f32::from(steps) / before.len() as f32)), "{steps}");
    }

    #[test]
    fn each_motif_row_is_in_just_the_family_that_it_names() {
        let mut seen = vec![0; MOTIF_ROWS];
        for family in 0..STAGE_ROWS {
            for row in rows_of_family(family) {
                assert_eq!(family_of(row), family);
                seen[row] += 1;
            }
        }
        assert!(seen.iter().all(|&times| times == 1));
    }
}
