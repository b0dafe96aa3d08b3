//! The rows of `loss` that fell in one chunk: all of it that the winner needs to read next.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::Simd;
use shakmaty::{Bitboard, Square};

use super::Frame;
use crate::{
    index::{Layout, Men, Side},
    row::{Cells, NO_MATE, Row},
    space::{Lease, Spill},
};

/// Where a fallen row belongs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Place {
    /// Within its sheet.
    pub offset: u64,
    /// The loser's pieces, which may stand in the way of a move to this row.
    pub defenders: u64,
}

impl Place {
    /// A sheet's only row needs none.
    #[inline(always)]
    pub fn of(layout: &Layout, men: &Men, offset: usize) -> Option<Place> {
        (layout.sheet_rows() > 1)
            .then(|| Place { offset: offset as u64, defenders: men.pieces(Side::Loser).0 })
    }
}

/// Copies of the fallen rows, in order. Sheets count from the chunk's first.
#[derive(Default)]
pub(super) struct Falls {
    rows: Vec<Row>,
    places: Vec<Place>,
    /// Where each sheet's rows begin, up to the last sheet that has any.
    starts: Vec<u32>,
    /// In place of the three.
    spilled: Option<Spilled>,
    lease: Option<Lease>,
}

/// On disk are the rows, the places, the starts, and where the last sheet ends.
#[derive(Clone, Copy)]
struct Spilled {
    at: u64,
    rows: u32,
    places: u32,
    sheets: u32,
}

impl Falls {
    /// Every row that holds a mate, as if it had just fallen.
    #[inline(always)]
    pub fn of_every_mate<S: Simd>(simd: S, frame: Frame, loss: &[Row]) -> Falls {
        let mut falls = Falls::default();
        let mut men = Men::new(Square::A1, frame.pawns);
        for (sheet, rows) in loss.chunks(frame.layout.sheet_stride).enumerate() {
            for (offset, row) in rows.iter().enumerate() {
                if row.load(simd).lanes_holding(NO_MATE) != Bitboard::FULL {
                    frame.layout.place(&mut men, Side::Loser, offset);
                    falls.push(sheet, Place::of(frame.layout, &men, offset), *row);
                }
            }
        }
        falls
    }

    #[inline(always)]
    pub fn push(&mut self, sheet: usize, place: Option<Place>, row: Row) {
        while self.starts.len() <= sheet {
            self.starts.push(self.rows.len() as u32);
        }
        self.places.extend(place);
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
        let Falls { rows, places, mut starts, .. } = std::mem::take(self);
        let sheets = starts.len() as u32;
        starts.push(rows.len() as u32);
        let bytes = [cast_slice::<_, u8>(&rows), cast_slice(&places), cast_slice(&starts)].concat();
        let at = spill.reserve_pages(bytes.len() as u64);
        spill.write(at, &bytes);
        self.spilled =
            Some(Spilled { at, rows: rows.len() as u32, places: places.len() as u32, sheets });
    }

    /// The memory that it has from the room.
    pub fn leased_bytes(&self) -> u64 {
        self.lease.as_ref().map_or(0, Lease::bytes)
    }

    /// The fallen rows.
    pub fn len(&self) -> usize {
        self.spilled.map_or(self.rows.len(), |spilled| spilled.rows as usize)
    }

    /// Up to the last one that has a fall.
    pub fn sheets(&self) -> usize {
        self.spilled.map_or(self.starts.len(), |spilled| spilled.sheets as usize)
    }

    /// Which of the rows are a sheet's.
    #[inline(always)]
    pub fn span(&self, sheet: usize, spill: &Spill) -> Range<usize> {
        if let Some(spilled) = &self.spilled {
            return spilled.span(sheet, spill);
        }
        let start =
            |sheet: usize| self.starts.get(sheet).map_or(self.rows.len(), |&at| at as usize);
        start(sheet)..start(sheet + 1)
    }

    /// For sheets of more than one row. What is on disk is read into `fetched`.
    #[inline(always)]
    pub fn of_sheet<'a>(
        &'a self,
        sheet: usize,
        spill: &Spill,
        fetched: &'a mut Falls,
    ) -> (&'a [Place], &'a [Row]) {
        let span = self.span(sheet, spill);
        match &self.spilled {
            None => (&self.places[span.clone()], &self.rows[span]),
            Some(spilled) => spilled.fetch(span, spill, fetched),
        }
    }

    /// For sheets of one row: that row if it fell, and else one with no mate. Which it is cannot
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
    fn span(&self, sheet: usize, spill: &Spill) -> Range<usize> {
        let mut ends = [0u32; 2];
        if sheet < self.sheets as usize {
            let at = self.place_at(self.places as usize) + (sheet * size_of::<u32>()) as u64;
            spill.read_settled(at, cast_slice_mut(&mut ends));
        }
        ends[0] as usize..ends[1] as usize
    }

    #[inline(never)]
    fn fetch<'a>(
        &self,
        span: Range<usize>,
        spill: &Spill,
        into: &'a mut Falls,
    ) -> (&'a [Place], &'a [Row]) {
        into.rows.resize(span.len(), Row::ZERO);
        into.places.resize(span.len(), Place::zeroed());
        if !span.is_empty() {
            spill.read_settled(self.row_at(span.start), cast_slice_mut(&mut into.rows));
            spill.read_settled(self.place_at(span.start), cast_slice_mut(&mut into.places));
        }
        (&into.places, &into.rows)
    }

    #[inline(never)]
    fn only_row(&self, sheet: usize, spill: &Spill) -> Row {
        let mut row = Row::NO_MATE;
        if let Some(number) = self.span(sheet, spill).next() {
            spill.read_settled(self.row_at(number), &mut row.0);
        }
        row
    }
}
