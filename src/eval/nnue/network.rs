//! A network's weights, and the bounds that keep its sums from overflowing.

use std::{fmt, hash::BuildHasher, str::FromStr};

use rustc_hash::FxBuildHasher;

use super::{
    buckets::{Buckets, OUTPUT_BUCKETS, SIZES, STAGES},
    inputs::INPUTS,
    motif_sums::{pack, unpack},
    motifs::MOTIFS,
};
use crate::eval::{CENTIPAWNS_PER_LOGIT, Centipawns, OutcomeModel};

/// What 1.0 is in an accumulator, and in an output weight.
pub const ACTIVATION_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
pub const MAX_INPUT_WEIGHT: i16 = 504;
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

// An accumulator is a bias and at most one weight a square, so it fits even on a full board.
const _: () = assert!((1 + 64) * MAX_INPUT_WEIGHT as i32 <= i16::MAX as i32);
// The output layer multiplies an activation by its weight in 16 bits.
const _: () = assert!(ACTIVATION_ONE as i32 * MAX_OUTPUT_WEIGHT as i32 <= i16::MAX as i32);

const LANES: usize = 32;
/// Motifs reach only the first line of neurons, since they are summed afresh for each position.
pub const MOTIF_WEIGHTS: usize = STAGES * MOTIFS * 2 * LANES;

/// A cache line, and the widest vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Lanes(pub [i16; LANES]);

/// The hidden neurons of each perspective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Width(usize);

#[derive(Debug, thiserror::Error)]
#[error("a network's width is a multiple of {LANES}, at most {}", Width::MAX)]
pub struct WidthError;

impl Width {
    pub const DEFAULT: Width = Width(256);

    pub const MAX: usize = 2048;

    pub fn new(neurons: usize) -> Result<Width, WidthError> {
        let fits = (1..=Width::MAX).contains(&neurons) && neurons.is_multiple_of(LANES);
        fits.then_some(Width(neurons)).ok_or(WidthError)
    }

    pub fn get(self) -> usize {
        self.0
    }

    pub(super) fn lines(self) -> usize {
        self.0 / LANES
    }

    /// How many input weights and output weights a network has.
    pub fn weights(self) -> [usize; 2] {
        [(INPUTS + 1) * self.0, OUTPUT_BUCKETS * 2 * self.0]
    }
}

impl FromStr for Width {
    type Err = WidthError;

    fn from_str(text: &str) -> Result<Width, WidthError> {
        Width::new(text.parse().map_err(|_| WidthError)?)
    }
}

impl fmt::Display for Width {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A network's numbers in plain rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    pub width: Width,
    /// A row for each input, and then the biases.
    pub input: Vec<i16>,
    /// For each bucket, the mover's row and the other side's.
    pub output: Vec<i16>,
    /// For each stage and motif, 32 weights for one perspective and 32 for the other.
    pub motifs: Vec<i8>,
    /// By size, in units of `ACTIVATION_ONE × OUTPUT_ONE`.
    pub output_biases: [i32; SIZES],
}

#[derive(Debug, thiserror::Error)]
#[error("its weights are so large that a sum could overflow")]
pub struct Overflow;

/// No position makes any of its sums overflow.
pub struct Network {
    width: Width,
    input: Vec<Lanes>,
    output: Vec<Lanes>,
    motifs: Vec<Lanes>,
    /// Of the motifs' weights.
    fingerprint: u64,
    output_biases: [i32; SIZES],
    pub outcomes: OutcomeModel,
}

impl Network {
    pub fn new(layers: &Layers, outcomes: OutcomeModel) -> Result<Network, Overflow> {
        let Layers { width, ref input, ref output, ref motifs, output_biases } = *layers;
        assert_eq!(([input.len(), output.len()], motifs.len()), (width.weights(), MOTIF_WEIGHTS));
        let within =
            |weights: &[i16], most: i16| weights.iter().all(|w| (-most..=most).contains(w));
        // At worst, just the neurons whose weights have one sign are fully active.
        let sum_fits = |weights: &[i16]| {
            [1, -1].into_iter().all(|sign| {
                let sum: i64 = weights.iter().map(|&w| (sign * i64::from(w)).max(0)).sum();
                i32::try_from(sum * i64::from(ACTIVATION_ONE).pow(2)).is_ok()
            })
        };
        if !(within(input, MAX_INPUT_WEIGHT)
            && within(output, MAX_OUTPUT_WEIGHT)
            && output.chunks(2 * width.get()).all(sum_fits))
        {
            return Err(Overflow);
        }
        let aligned = |weights: &[i16]| weights.as_chunks().0.iter().copied().map(Lanes).collect();
        let packed = |[first, second]: &[[i8; LANES]; 2]| {
            Lanes(std::array::from_fn(|lane| pack([first[lane], second[lane]])))
        };
        Ok(Network {
            width,
            input: aligned(input),
            output: aligned(output),
            motifs: motifs.as_chunks().0.as_chunks().0.iter().map(packed).collect(),
            fingerprint: FxBuildHasher.hash_one(motifs),
            output_biases,
            outcomes,
        })
    }

    pub fn layers(&self) -> Layers {
        let plain = |lines: &[Lanes]| lines.iter().flat_map(|line| line.0).collect();
        let Network { width, output_biases, .. } = *self;
        let [input, output] = [&self.input[..], &self.output].map(plain);
        let unpacked = |row: &Lanes| [0, 1].map(|side| row.0.map(|word| unpack(word)[side]));
        let motifs = self.motifs.iter().flat_map(unpacked).flatten().collect();
        Layers { width, input, output, motifs, output_biases }
    }

    #[inline(always)]
    pub fn width(&self) -> Width {
        self.width
    }

    #[inline(always)]
    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Lanes] {
        &self.input[input * self.width.lines()..][..self.width.lines()]
    }

    #[inline(always)]
    pub(super) fn biases(&self) -> &[Lanes] {
        self.row(INPUTS)
    }

    /// By motif, and packed.
    #[inline(always)]
    pub(super) fn motif_rows(&self, stage: usize) -> &[Lanes; MOTIFS] {
        &self.motifs.as_chunks().0[stage]
    }

    /// For the mover's accumulator, and for the other side's.
    #[inline(always)]
    pub(super) fn output_rows(&self, buckets: Buckets) -> [&[Lanes]; 2] {
        let lines = self.width.lines();
        let (ours, theirs) = self.output[2 * buckets.output * lines..][..2 * lines].split_at(lines);
        [ours, theirs]
    }

    /// From the sum of the squared activations times their weights.
    #[inline(always)]
    pub(super) fn centipawns(&self, buckets: Buckets, sum: i32) -> Centipawns {
        const ONE: i64 = ACTIVATION_ONE as i64;
        let logits = i64::from(sum) + ONE * i64::from(self.output_biases[buckets.size]);
        (logits * i64::from(CENTIPAWNS_PER_LOGIT) / (ONE * ONE * OUTPUT_ONE as i64)) as Centipawns
    }
}
