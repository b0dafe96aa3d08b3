//! The rows of `loss` that fell in one chunk: all of it that the winner needs to read next.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Simd;
use shakmaty::Bitboard;

use crate::{
    index::Layout,
    row::{Cells, NO_MATE, Row},
    space::{Lease, Spill},
};

/// A row's number in its chunk.
pub(super) type Place = u32;

/// Falls are found by *spans* of two to this power rows. A tile begins and ends with a span.
#[inline(always)]
pub(super) fn span_bits(layout: &Layout) -> u32 {
    layout.tile_stride.trailing_zeros()
}

/// Copies of the fallen rows, in order. Spans count from the chunk's first.
#[derive(Default)]
pub(super) struct Falls {
    rows: Vec<Row>,
    places: Vec<Place>,
    /// Where each span's rows begin, up to the last span that has any.
    starts: Vec<u32>,
    /// In place of the three.
    spilled: Option<Spilled>,
    lease: Option<Lease>,
}

/// On disk are the rows, the places and the starts.
#[derive(Clone, Copy)]
struct Spilled {
    at: u64,
    rows: u32,
    spans: u32,
}

impl Falls {
    /// Every row that holds a mate, as if it had just fallen.
    #[inline(always)]
    pub fn of_every_mate<S: Simd>(simd: S, layout: &Layout, loss: &[Row]) -> Falls {
        let mut falls = Falls::default();
        for (place, row) in loss.iter().enumerate() {
            if row.load(simd).lanes_holding(NO_MATE) != Bitboard::FULL {
                falls.push(layout, place, *row);
            }
        }
        falls
    }

    #[inline(always)]
    pub fn push(&mut self, layout: &Layout, place: usize, row: Row) {
        while self.starts.len() <= place >> span_bits(layout) {
            self.starts.push(self.rows.len() as u32);
        }
        self.places.push(place as Place);
        self.rows.push(row);
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.rows.clear();
        self.starts.clear();
        self.spilled = None;
    }

    /// Once all is pushed: takes the memory from the room, or else moves to disk.
    pub fn keep(&mut self, spill: &Spill) {
        let wanted = |falls: &Falls| {
            let Falls { rows, places, starts, .. } = falls;
            (rows.capacity() * size_of::<Row>()
                + places.capacity() * size_of::<Place>()
                + starts.capacity() * size_of::<u32>()) as u64
        };
        let is_tight = spill.room.free() < spill.room.total / 2;
        if is_tight && self.rows.len() < self.rows.capacity() * 3 / 4 {
            self.rows.shrink_to_fit();
            self.places.shrink_to_fit();
            self.starts.shrink_to_fit();
        }
        let bytes = wanted(self);
        if self.lease.get_or_insert_with(|| Lease::nothing(&spill.room)).resize(bytes) {
            return;
        }
        let Falls { rows, places, starts, .. } = std::mem::take(self);
        let spans = starts.len() as u32;
        let bytes = [cast_slice::<_, u8>(&rows), cast_slice(&places), cast_slice(&starts)].concat();
        let at = spill.reserve_pages(bytes.len() as u64);
        spill.write(at, &bytes);
        self.spilled = Some(Spilled { at, rows: rows.len() as u32, spans });
    }

    /// The memory that it has from the room.
    pub fn leased_bytes(&self) -> u64 {
        self.lease.as_ref().map_or(0, Lease::bytes)
    }

    /// The fallen rows.
    pub fn len(&self) -> usize {
        self.spilled.map_or(self.rows.len(), |spilled| spilled.rows as usize)
    }

    /// Which of the rows are in these spans.
    #[inline(always)]
    pub fn within(&self, spans: Range<usize>, spill: &Spill) -> Range<usize> {
        if let Some(spilled) = &self.spilled {
            return spilled.start(spans.start, spill)..spilled.start(spans.end, spill);
        }
        let start = |span: usize| self.starts.get(span).map_or(self.rows.len(), |&at| at as usize);
        start(spans.start)..start(spans.end)
    }

    /// What is on disk is read into `fetched`.
    #[inline(always)]
    pub fn read<'a>(
        &'a self,
        rows: Range<usize>,
        spill: &Spill,
        fetched: &'a mut Falls,
    ) -> (&'a [Place], &'a [Row]) {
        match &self.spilled {
            None => (&self.places[rows.clone()], &self.rows[rows]),
            Some(spilled) => spilled.fetch(rows, spill, fetched),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, first: usize) {
        /// From there on the processor keeps ahead by itself. What is too many, the next tile needs.
        const ROWS: usize = 16;
        prefetch_index::prefetch_index(&self.places, first);
        (first..first + ROWS).for_each(|row| prefetch_index::prefetch_index(&self.rows, row));
    }

    /// For tiles of one row: that row if it fell, and else one with no mate. Which it is cannot
    /// be foreseen, so there is no branch.
    #[inline(always)]
    pub fn only_row(&self, sheet: usize, spill: &Spill) -> Row {
        let Some(&start) = self.starts.get(sheet) else {
            return self
                .spilled
                .as_ref()
                .map_or(Row::NO_MATE, |spilled| spilled.only_row(sheet, spill));
        };
        // The next sheets will want the rows behind it, and there are too many such streams for
        // the processor to notice.
        prefetch_index::prefetch_index(&self.rows, start as usize + 3);
        let has_fallen = self.starts.get(sheet + 1) != Some(&start);
        *std::hint::select_unpredictable(has_fallen, &self.rows[start as usize], &Row::NO_MATE)
    }
}

impl Spilled {
    fn row_at(&self, row: usize) -> u64 {
        self.at + (row * size_of::<Row>()) as u64
    }

    fn place_at(&self, row: usize) -> u64 {
        self.row_at(self.rows as usize) + (row * size_of::<Place>()) as u64
    }

    #[inline(never)]
    fn start(&self, span: usize, spill: &Spill) -> usize {
        let mut start = self.rows;
        if span < self.spans as usize {
            let at = self.place_at(self.rows as usize) + (span * size_of::<u32>()) as u64;
            spill.read_settled(at, bytemuck::bytes_of_mut(&mut start));
        }
        start as usize
    }

    #[inline(never)]
    fn fetch<'a>(
        &self,
        rows: Range<usize>,
        spill: &Spill,
        into: &'a mut Falls,
    ) -> (&'a [Place], &'a [Row]) {
        into.rows.resize(rows.len(), Row::ZERO);
        into.places.resize(rows.len(), 0);
        if !rows.is_empty() {
            spill.read_settled(self.row_at(rows.start), cast_slice_mut(&mut into.rows));
            spill.read_settled(self.place_at(rows.start), cast_slice_mut(&mut into.places));
        }
        (&into.places, &into.rows)
    }

    #[inline(never)]
    fn only_row(&self, sheet: usize, spill: &Spill) -> Row {
        let mut row = Row::NO_MATE;
        let number = self.start(sheet, spill);
        if number < self.start(sheet + 1, spill) {
            spill.read_settled(self.row_at(number), &mut row.0);
        }
        row
    }
}
