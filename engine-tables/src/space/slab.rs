//! An array of rows, of which the front is in memory and the rest on disk.

use std::sync::Arc;

use super::{Lease, Room, Spill};
use crate::{
    Result,
    row::{Row, Rows},
};

const ROW_BYTES: u64 = size_of::<Row>() as u64;

/// Makes slabs that share one file.
pub(crate) struct Shelf {
    spill: Arc<Spill>,
    /// Its slabs take no memory that would leave less than this free.
    spare: u64,
}

pub(crate) struct Slab {
    rows: usize,
    piece_rows: usize,
    /// Memory is taken and given back in segments of whole pieces.
    segment_rows: usize,
    held: Vec<(Rows, Lease)>,
    spill: Arc<Spill>,
    /// Where the first row would lie in `spill`.
    offset: u64,
}

/// So many rows as one thread works on.
pub(crate) enum Piece<'a> {
    Held(&'a mut [Row]),
    Spilled { spill: &'a Spill, at: u64, rows: usize },
}

impl Shelf {
    pub fn new(room: &Arc<Room>, spare: u64) -> Shelf {
        Shelf { spill: Spill::new(room), spare }
    }

    pub fn room(&self) -> &Arc<Room> {
        &self.spill.room
    }

    pub fn slab(&self, rows: usize, piece_rows: usize) -> Result<Slab> {
        const LARGEST_SEGMENT: u64 = 256 << 20;
        let segment_rows = (LARGEST_SEGMENT.min(self.room().total / 16) / ROW_BYTES) as usize;
        let segment_rows = segment_rows.max(1).next_multiple_of(piece_rows);
        if rows > segment_rows {
            trim_heap();
        }
        let mut held = Vec::new();
        for first in (0..rows).step_by(segment_rows) {
            let rows = segment_rows.min(rows - first);
            let Some(lease) = Lease::take(self.room(), rows as u64 * ROW_BYTES, self.spare) else {
                break;
            };
            held.push((self.room().rows(rows)?, lease));
        }
        let offset = self.spill.reserve_pages(rows as u64 * ROW_BYTES);
        Ok(Slab { rows, piece_rows, segment_rows, held, spill: self.spill.clone(), offset })
    }
}

/// glibc keeps freed memory for later small requests, where a segment's would come on top of it.
fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it touches only memory that nobody has.
    unsafe {
        libc::malloc_trim(0);
    }
}

impl Slab {
    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn is_all_held(&self) -> bool {
        self.held.len() * self.segment_rows >= self.rows
    }

    pub fn pieces(&mut self) -> Vec<Piece<'_>> {
        let Slab { rows, piece_rows, segment_rows, offset, .. } = *self;
        let spill = &*self.spill;
        let spilled = (self.held.len() * segment_rows..rows).step_by(piece_rows).map(|first| {
            Piece::Spilled {
                spill,
                at: offset + first as u64 * ROW_BYTES,
                rows: piece_rows.min(rows - first),
            }
        });
        let held = self.held.iter_mut().flat_map(|(segment, _)| segment.chunks_mut(piece_rows));
        held.map(Piece::Held).chain(spilled).collect()
    }

    /// Moves rows to disk until so many bytes are free, or it holds none.
    pub fn make_room(&mut self, bytes: u64) {
        while self.spill.room.free() < bytes
            && let Some((segment, _lease)) = self.held.pop()
        {
            let first = self.held.len() * self.segment_rows;
            self.spill
                .write(self.offset + first as u64 * ROW_BYTES, bytemuck::cast_slice(&segment));
        }
    }

    /// Only once every piece has its last content.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Row {
        match self.held.first().and_then(|(segment, _)| segment.get(row)) {
            Some(held) => *held,
            None => self.later_row(row),
        }
    }

    #[inline(never)]
    fn later_row(&self, row: usize) -> Row {
        if let Some((segment, _)) = self.held.get(row / self.segment_rows) {
            return segment[row % self.segment_rows];
        }
        let mut read = Row::ZERO;
        self.spill.read_settled(self.offset + row as u64 * ROW_BYTES, &mut read.0);
        read
    }
}

impl Drop for Slab {
    fn drop(&mut self) {
        self.held.drain(..).for_each(|(rows, _lease)| self.spill.room.give_back(rows));
    }
}

impl Piece<'_> {
    /// For its first use, when it holds anything.
    #[inline(always)]
    pub fn fill<T>(&mut self, work: impl FnOnce(&mut [Row]) -> T) -> T {
        self.visit(false, work)
    }

    #[inline(always)]
    pub fn update<T>(&mut self, work: impl FnOnce(&mut [Row]) -> T) -> T {
        self.visit(true, work)
    }

    fn visit<T>(&mut self, was_filled: bool, work: impl FnOnce(&mut [Row]) -> T) -> T {
        let mut buffer = Vec::new();
        let rows = match self {
            Piece::Held(rows) => &mut **rows,
            Piece::Spilled { spill, at, rows } => {
                buffer.resize(*rows, Row::ZERO);
                if was_filled {
                    spill.read(*at, bytemuck::cast_slice_mut(&mut buffer));
                }
                &mut buffer[..]
            }
        };
        let result = work(rows);
        if let Piece::Spilled { spill, at, .. } = self {
            spill.write(*at, bytemuck::cast_slice(&buffer));
        }
        result
    }
}
