//! The network's vector code. `scalar.rs` is its twin.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::network::{ACTIVATION_ONE, Lanes};

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x32<S> {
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
