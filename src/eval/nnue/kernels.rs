//! The network's vector code. `scalar.rs` is its twin.

use fearless_simd::{i16x32, i32x16, prelude::*};
use shakmaty::Color;

use super::{
    motifs,
    network::{ACTIVATION_ONE, Lanes, MOTIF_FINE_BITS, Network},
};
use crate::board::Position;

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x32<S> {
    i16x32::load_array_ref(simd, &lanes.0)
}

/// `after = before + added − removed`.
#[inline(always)]
pub fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    after: &mut [Lanes],
    before: &[Lanes],
    added: [&[Lanes]; ADDED],
    removed: [&[Lanes]; REMOVED],
) {
    for (at, (after, before)) in after.iter_mut().zip(before).enumerate() {
        let mut sum = load(simd, before);
        for row in removed {
            sum -= load(simd, &row[at]);
        }
        for row in added {
            sum += load(simd, &row[at]);
        }
        sum.store_array(&mut after.0);
    }
}

#[inline(always)]
pub fn add<S: Simd>(simd: S, sums: &mut [Lanes], row: &[Lanes]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        (load(simd, sum) + load(simd, weights)).store_array(&mut sum.0);
    }
}

/// What the motifs of pawns and kings add to the first line of White's accumulator, and of Black's.
#[inline(always)]
pub fn structure_sums<S: Simd>(
    simd: S,
    network: &Network,
    pos: &Position,
    stage: usize,
) -> [Lanes; 2] {
    let ([mut white, mut black], rows) =
        ([[i16x32::splat(simd, 0); 2]; 2], network.motif_rows(stage));
    motifs::find_structure(
        pos,
        #[inline(always)]
        |motif| add_motif(simd, &mut white, rows(motif)),
        #[inline(always)]
        |motif| add_motif(simd, &mut black, rows(motif)),
    );
    let mut sums = [Lanes::default(); 2];
    white[0].saturating_add(black[1]).store_array(&mut sums[0].0);
    black[0].saturating_add(white[1]).store_array(&mut sums[1].0);
    sums
}

/// What each side's other motifs add to its own perspective, and to the other. White is first.
#[inline(always)]
pub fn motif_sums<S: Simd>(
    simd: S,
    network: &Network,
    pos: &Position,
    stage: usize,
) -> [[i16x32<S>; 2]; 2] {
    let ([mut white, mut black], rows) =
        ([[i16x32::splat(simd, 0); 2]; 2], network.motif_rows(stage));
    motifs::find_the_rest(
        pos,
        #[inline(always)]
        |motif| add_motif(simd, &mut white, rows(motif)),
        #[inline(always)]
        |motif| add_motif(simd, &mut black, rows(motif)),
    );
    [white, black]
}

/// What all the motifs add to the first line of the mover's accumulator, and of the other side's.
#[inline(always)]
pub fn with_structure<S: Simd>(
    simd: S,
    [mut white, black]: [[i16x32<S>; 2]; 2],
    structure: &[Lanes; 2],
    turn: Color,
) -> [i16x32<S>; 2] {
    add_motif(simd, &mut white, structure);
    let white_sum = white[0].saturating_add(black[1]);
    let black_sum = black[0].saturating_add(white[1]);
    let [white, black] = [coarse(simd, white_sum), coarse(simd, black_sum)];
    turn.fold_wb([white, black], [black, white])
}

/// To the nearest of an accumulator's units.
#[inline(always)]
fn coarse<S: Simd>(simd: S, sums: i16x32<S>) -> i16x32<S> {
    sums.saturating_add(i16x32::splat(simd, 1 << (MOTIF_FINE_BITS - 1))) >> MOTIF_FINE_BITS
}

#[inline(always)]
fn add_motif<S: Simd>(simd: S, sums: &mut [i16x32<S>; 2], rows: &[Lanes; 2]) {
    sums[0] = sums[0].saturating_add(load(simd, &rows[0]));
    sums[1] = sums[1].saturating_add(load(simd, &rows[1]));
}

#[inline(always)]
pub fn output<S: Simd>(
    simd: S,
    accumulators: [&[Lanes]; 2],
    motif_sums: [i16x32<S>; 2],
    weights: [&[Lanes]; 2],
) -> i32 {
    let mut sum = i32x16::splat(simd, 0);
    for side in 0..2 {
        let first = load(simd, &accumulators[side][0]).saturating_add(motif_sums[side]);
        sum += weigh(simd, first, &weights[side][0]);
        for (values, weights) in accumulators[side][1..].iter().zip(&weights[side][1..]) {
            sum += weigh(simd, load(simd, values), weights);
        }
    }
    sum.reduce_sum()
}

/// Squared clipped ReLU, times the weights. Taking `(a × w) × a` keeps the first product in 16 bits.
#[inline(always)]
fn weigh<S: Simd>(simd: S, values: i16x32<S>, weights: &Lanes) -> i32x16<S> {
    let active = values.max(i16x32::splat(simd, 0)).min(i16x32::splat(simd, ACTIVATION_ONE));
    (active * load(simd, weights)).pairwise_dot_product(active)
}
