//! The record of every fall, from which the ladders are put together.

use fearless_simd::{Simd, u8x64};
use shakmaty::Bitboard;

use crate::{
    index::SHEET_ALIGNMENT,
    row::Cells,
    steps::{Ladders, Step},
};

/// The falls of a run of rows, oldest first. An entry is the lanes (8 bytes), the row (2),
/// the budget (1), and then the new cell of each lane.
#[derive(Clone, Default)]
pub(crate) struct Log(Vec<u8>);

const ENTRY_HEAD: usize = 11;

impl Log {
    pub const ROWS: usize = SHEET_ALIGNMENT;

    pub fn into_ladders(self, rows: usize) -> Ladders {
        let mut ladders = Ladders::new(rows);
        let mut rest = &self.0[..];
        while let Some((head, tail)) = rest.split_first_chunk::<ENTRY_HEAD>() {
            let [lanes @ .., row_low, row_high, budget] = *head;
            let lanes = Bitboard(u64::from_le_bytes(lanes));
            let row = &mut ladders.rows[usize::from(u16::from_le_bytes([row_low, row_high]))];
            let mut taken = 0;
            for (lane, &moves) in lanes.into_iter().zip(tail) {
                let ladder = &mut row[lane as usize];
                *ladder = ladders.tree.extend(*ladder, Step { budget, moves });
                taken += 1;
            }
            rest = &tail[taken..];
        }
        ladders
    }
}

/// The logs of one side of a chunk. The default has none, and records nothing.
#[derive(Default)]
pub(super) struct Journal {
    /// The budget being solved.
    pub budget: u8,
    logs: Vec<Log>,
}

impl Journal {
    pub fn new(rows: usize) -> Journal {
        Journal { budget: 0, logs: vec![Log::default(); rows.div_ceil(Log::ROWS)] }
    }

    #[inline(always)]
    pub fn record<S: Simd>(&mut self, row: usize, lanes: Bitboard, cells: u8x64<S>) {
        let Some(Log(log)) = self.logs.get_mut(row / Log::ROWS) else {
            return;
        };
        let mut entry = [0; ENTRY_HEAD + 64];
        entry[..8].copy_from_slice(&lanes.0.to_le_bytes());
        entry[8..10].copy_from_slice(&((row % Log::ROWS) as u16).to_le_bytes());
        entry[10] = self.budget;
        entry[ENTRY_HEAD..].copy_from_slice(&cells.packed(lanes).0);
        // A copy of fixed length, cut back, is faster than one of the right length.
        let end = log.len() + ENTRY_HEAD + lanes.count();
        log.extend_from_slice(&entry);
        log.truncate(end);
    }

    pub fn into_logs(self) -> Vec<Log> {
        self.logs
    }
}
