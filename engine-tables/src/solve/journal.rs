//! The record of every fall. The ladders are put together from it, and a solver can resume from it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, u8x64};
use shakmaty::{Bitboard, Square};

use crate::{
    Rule,
    index::SHEET_ALIGNMENT,
    row::{APPEND_ROOM, Cells, Row},
    space::Spill,
    steps::{Ladders, NEVER_MATES, Step},
};

/// The falls of a run of rows, oldest first. An entry is the lanes (8 bytes), the row (2),
/// the budget (1), and then the new cell of each lane.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub earlier: Link,
    /// In memory are whole pages and a last one, so that a long log is never moved as it grows.
    pages: Vec<Vec<u8>>,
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
const PAGE_BYTES: usize = 8 << 10;

impl From<Link> for Log {
    fn from(earlier: Link) -> Log {
        Log { earlier, ..Log::default() }
    }
}

impl Log {
    pub const ROWS: usize = SHEET_ALIGNMENT;

    /// Moves its entries to disk if they take more memory than this.
    pub fn trim(&mut self, bytes: usize, spill: &Spill) {
        if self.bytes() > bytes as u64 {
            let link = bytemuck::bytes_of(&self.earlier);
            let stretch = self.held().chain([link]).collect::<Vec<_>>().concat();
            let (bytes, checksum) = (stretch.len() as u32, crc32fast::hash(&stretch));
            *self = Log::from(Link { at: spill.append(&stretch), bytes, checksum });
        }
    }

    pub fn is_sound(&self, spill: &Spill) -> bool {
        self.stretches(spill).is_some()
    }

    /// Gives `rows` their last values, and returns their ladders.
    pub fn into_ladders(self, rule: Rule, spill: &Spill, rows: &mut [Row]) -> Ladders {
        let is_blank = self.bytes() == 0 && self.earlier.bytes == 0;
        let mut ladders = Ladders::new(if is_blank { 0 } else { rows.len() });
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
        let mut falls = self.held().flat_map(entries);
        let (_, _, budget, _) = falls.find(|&(at, lanes, ..)| at == row && lanes.contains(lane))?;
        Some(budget)
    }

    pub fn bytes(&self) -> u64 {
        (self.pages.len() * PAGE_BYTES + self.recent.capacity()) as u64
    }

    fn held(&self) -> impl Iterator<Item = &[u8]> {
        self.pages.iter().chain([&self.recent]).map(Vec::as_slice)
    }

    #[cold]
    fn make_room(&mut self) {
        if self.recent.capacity() < PAGE_BYTES {
            let bytes = (4 * self.recent.capacity()).max(PAGE_BYTES / 16);
            self.recent.reserve_exact(bytes - self.recent.len());
        } else {
            self.pages.push(std::mem::replace(&mut self.recent, Vec::with_capacity(PAGE_BYTES)));
        }
    }

    #[inline(always)]
    fn for_each_entry(&self, spill: &Spill, mut visit: impl FnMut(usize, Bitboard, u8, &[u8])) {
        let Some(earlier) = self.stretches(spill) else {
            return spill.report_damage();
        };
        for stretch in earlier.iter().rev().map(Vec::as_slice).chain(self.held()) {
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
        let Some(log) = self.logs.get_mut(row / Log::ROWS) else {
            return;
        };
        if log.recent.capacity() - log.recent.len() < ENTRY_HEAD + APPEND_ROOM {
            log.make_room();
        }
        let log = &mut log.recent;
        log.extend_from_slice(&lanes.0.to_le_bytes());
        let [row_low, row_high] = ((row % Log::ROWS) as u16).to_le_bytes();
        log.extend_from_slice(&[row_low, row_high, self.budget]);
        cells.append(lanes, log);
    }
}
