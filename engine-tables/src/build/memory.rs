//! The memory that a build takes, and how a bound on it is shared out.

use super::{costs::Prospect, store, waves};
use crate::{
    Material,
    index::{Half, Layout, Side},
    row::Row,
    solve::{self, Solver},
    space::SPILL_CACHE_BYTES,
};

/// About what a table takes with no bound.
pub(super) fn usual(material: Material) -> u64 {
    const FIXED: u64 = 48 << 20;
    /// A pawn's move leads to one of the last two, and a third is being made.
    const WAVES_KEPT: u64 = 3;

    let of_half = |half: Half| {
        let layout = Layout::new(half);
        let batch = waves::batch_size(&layout).min(waves::widest(half)) as u64;
        // Of the worst case for the solver, and for the logs of both sides to move.
        let (percent, log_bytes) = match Prospect::of(half) {
            Prospect::Hopeless => (50, 0),
            Prospect::Contested => (60, 30),
            Prospect::Won(_) => (85, 170),
        };
        let solving =
            Solver::wanted_bytes(&layout) * percent / 100 + layout.rows() as u64 * log_bytes;
        let sides_kept = Side::BOTH.into_iter().filter(|&side| half.has_pawns(side)).count();
        batch * solving + sides_kept as u64 * WAVES_KEPT * wave_bytes(half)
    };
    let of_child = |child| Half::to_solve(child).map(wave_bytes).max().unwrap_or(0);
    let children: u64 = material.dependencies().into_iter().map(of_child).sum();
    FIXED
        + Half::to_solve(material).map(of_half).max().unwrap_or(0)
        + children
        + (3 * children).min(store::CACHE_BYTES)
}

fn wave_bytes(half: Half) -> u64 {
    (waves::widest(half) * Layout::new(half).rows() * size_of::<Row>()) as u64
}

/// What a table needs however much goes to disk.
pub(super) fn least(material: Material, threads: usize) -> u64 {
    /// The program, and blocks on their way to the file.
    const FIXED: u64 = 64 << 20;
    /// Compressors, and one block's log and ladders.
    const PER_THREAD: u64 = (20 << 20) + SPILL_CACHE_BYTES;
    /// A chunk's planes and falls on their way to disk and back, and the winner's offers.
    const PER_CHUNK_ROW: u64 = 10 * size_of::<Row>() as u64;
    /// What is known of each chunk, block and log, for 1,024 rows.
    const PER_KIBIROW: u64 = 1024;
    /// The entries of the file's blocks.
    const PER_KIBIROW_WRITTEN: u64 = 160;

    let of_half = |half| {
        let layout = Layout::new(half);
        let per_thread = PER_THREAD + solve::chunk_rows(&layout) as u64 * PER_CHUNK_ROW;
        let per_kibirow = PER_KIBIROW + half.slices().len() as u64 * 2 * PER_KIBIROW_WRITTEN;
        // A flag for each sheet, and the squares of its men.
        let per_sheet = 2 * layout.sheets() as u64;
        FIXED
            + threads as u64 * per_thread
            + layout.rows().div_ceil(1024) as u64 * per_kibirow
            + per_sheet
    };
    Half::to_solve(material).map(of_half).max().unwrap_or(FIXED)
}

/// What the large data may take of a bound. The allocator has its gaps.
pub(super) fn for_data(bound: u64, least: u64) -> u64 {
    (bound - least) / 8 * 7
}
