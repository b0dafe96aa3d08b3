//! How a bound on a build's memory is shared out.

use super::plan::halves;
use crate::{Material, index::Layout, row::Row, space::SPILL_CACHE_BYTES};

/// What a table needs however much goes to disk.
pub(super) fn least(material: Material, threads: usize) -> u64 {
    /// The program, and blocks on their way to the file.
    const FIXED: u64 = 64 << 20;
    /// Compressors, and one block's log and ladders.
    const PER_THREAD: u64 = (20 << 20) + SPILL_CACHE_BYTES;
    /// A chunk's planes and falls on their way to disk and back, and the winner's offers.
    const PER_SHEET_ROW: u64 = 10 * size_of::<Row>() as u64;
    /// What is known of each chunk, block and log, for 1,024 rows.
    const PER_KIBIROW: u64 = 1024;
    /// The entries of the file's blocks.
    const PER_KIBIROW_WRITTEN: u64 = 160;

    let of_half = |half| {
        let layout = Layout::new(half);
        let per_thread = PER_THREAD + layout.sheet_stride as u64 * PER_SHEET_ROW;
        let per_kibirow = PER_KIBIROW + half.slices().len() as u64 * 2 * PER_KIBIROW_WRITTEN;
        // A flag for each sheet, and the squares of its men.
        let per_sheet = 2 * layout.sheets() as u64;
        FIXED
            + threads as u64 * per_thread
            + layout.rows().div_ceil(1024) as u64 * per_kibirow
            + per_sheet
    };
    halves(material).map(of_half).max().unwrap_or(FIXED)
}

/// What the large data may take of a bound. The allocator has its gaps.
pub(super) fn for_data(bound: u64, least: u64) -> u64 {
    (bound - least) / 8 * 7
}
