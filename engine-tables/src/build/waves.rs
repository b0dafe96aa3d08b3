//! The order in which a half's slices can be worked on.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    index::{Half, Layout, Pawns},
    solve::Finished,
};

/// One side's finished slices whose pawns have come equally far. No move leads from one of
/// them to another, and parents need them at about the same time.
pub(super) type Wave = FxHashMap<Pawns, Arc<Finished>>;

/// A half's slices by their pawns' advancement.
pub(super) fn waves(half: Half) -> BTreeMap<u32, Vec<Pawns>> {
    let mut waves: BTreeMap<u32, Vec<Pawns>> = BTreeMap::new();
    for pawns in half.slices() {
        waves.entry(pawns.advancement()).or_default().push(pawns);
    }
    waves
}

/// The most slices in one wave.
pub(super) fn widest(half: Half) -> usize {
    waves(half).values().map(Vec::len).max().unwrap_or(0)
}

/// How many slices to work on at once: enough for every thread, and few enough to fit.
pub(super) fn batch_size(layout: &Layout) -> usize {
    const ROWS: usize = 1 << 19;
    (ROWS / layout.rows()).max(1)
}
