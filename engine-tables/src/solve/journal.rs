//! The record of every fall. The ladders are put together from it, and a solver can resume from it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, u8x64};
use shakmaty::{Bitboard, Square};

use crate::{
    Rule,
    index::SHEET_ALIGNMENT,
    row::{Cells, Row},
    space::Spill,
    steps::{Ladders, NEVER_MATES, Step},
};

/// The falls of a run of rows, oldest first. An entry is the lanes (8 bytes), the row (2),
/// the budget (1), and then the new cell of each lane.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub earlier: Link,
    recent: Vec<u8>,
}

/// A stretch of entries on disk, which ends in the link to the one before. The last has no bytes.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    at: u64,
    bytes: u32,
    checksum: u32,
}

const ENTRY_HEAD: usize = 11;

impl From<Link> for Log {
    fn from(earlier: Link) -> Log {
        Log { earlier, recent: Vec::new() }
    }
}

impl Log {
    pub const ROWS: usize = SHEET_ALIGNMENT;

    /// Moves its entries to disk if they take more memory than this.
    pub fn trim(&mut self, bytes: usize, spill: &Spill) {
        if self.recent.capacity() > bytes {
            let mut stretch = std::mem::take(&mut self.recent);
            stretch.extend(bytemuck::bytes_of(&self.earlier));
            let (bytes, checksum) = (stretch.len() as u32, crc32fast::hash(&stretch));
            self.earlier = Link { at: spill.append(&stretch), bytes, checksum };
        }
    }

    pub fn is_sound(&self, spill: &Spill) -> bool {
        self.stretches(spill).is_some()
    }

    /// Gives `rows` their last values, and returns their ladders.
    pub fn into_ladders(self, rule: Rule, spill: &Spill, rows: &mut [Row]) -> Ladders {
        let mut ladders = Ladders::new(rows.len());
        self.for_each_entry(spill, |row, lanes, budget, cells| {
            let (ladders_of_row, row) = (&mut ladders.rows[row], &mut rows[row]);
            for (lane, &moves) in lanes.into_iter().zip(cells) {
                let ladder = &mut ladders_of_row[lane as usize];
                // Without a rule only the last fall counts.
                let below = if rule == Rule::None { NEVER_MATES } else { *ladder };
                *ladder = ladders.tree.extend(below, Step { budget, moves });
                row.0[lane as usize] = moves;
            }
        });
        ladders
    }

    /// Gives `rows` their last values.
    pub(super) fn replay(&self, spill: &Spill, rows: &mut [Row]) {
        self.for_each_entry(spill, |row, lanes, _, cells| {
            for (lane, &moves) in lanes.into_iter().zip(cells) {
                rows[row].0[lane as usize] = moves;
            }
        });
    }

    /// The least budget with which a cell is a mate. The log must never have been trimmed.
    pub fn first_fall(&self, row: usize, lane: Square) -> Option<u8> {
        let mut falls = entries(&self.recent);
        let (_, _, budget, _) = falls.find(|&(at, lanes, ..)| at == row && lanes.contains(lane))?;
        Some(budget)
    }

    pub fn bytes(&self) -> u64 {
        self.recent.capacity() as u64
    }

    #[inline(always)]
    fn for_each_entry(&self, spill: &Spill, mut visit: impl FnMut(usize, Bitboard, u8, &[u8])) {
        let Some(earlier) = self.stretches(spill) else {
            return spill.report_damage();
        };
        for stretch in earlier.iter().rev().chain([&self.recent]) {
            for (row, lanes, budget, cells) in entries(stretch) {
                visit(row, lanes, budget, cells);
            }
        }
    }

    /// Those on disk, newest first; `None` if one is damaged.
    fn stretches(&self, spill: &Spill) -> Option<Vec<Vec<u8>>> {
        let (mut stretches, mut link) = (Vec::new(), self.earlier);
        while link.bytes > 0 {
            let mut stretch = vec![0; link.bytes as usize];
            spill.read(link.at, &mut stretch);
            if crc32fast::hash(&stretch) != link.checksum {
                return None;
            }
            link =
                bytemuck::pod_read_unaligned(&stretch.split_off(stretch.len() - size_of::<Link>()));
            stretches.push(stretch);
        }
        Some(stretches)
    }
}

/// Each one's row, lanes, budget and cells.
#[inline(always)]
fn entries(mut rest: &[u8]) -> impl Iterator<Item = (usize, Bitboard, u8, &[u8])> {
    std::iter::from_fn(move || {
        let (head, tail) = rest.split_first_chunk::<ENTRY_HEAD>()?;
        let [lanes @ .., row_low, row_high, budget] = *head;
        let lanes = Bitboard(u64::from_le_bytes(lanes));
        let cells;
        (cells, rest) = tail.split_at(lanes.count());
        Some((u16::from_le_bytes([row_low, row_high]).into(), lanes, budget, cells))
    })
}

/// The logs of one side of a chunk. The default has none, and records nothing.
#[derive(Default)]
pub(super) struct Journal<'a> {
    /// The budget being solved.
    pub budget: u8,
    pub logs: &'a mut [Log],
}

impl Journal<'_> {
    #[inline(always)]
    pub fn record<S: Simd>(&mut self, row: usize, lanes: Bitboard, cells: u8x64<S>) {
        let Some(Log { recent: log, .. }) = self.logs.get_mut(row / Log::ROWS) else {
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
}
