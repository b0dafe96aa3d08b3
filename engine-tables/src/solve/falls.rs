//! The rows of `loss` that fell in one layer: all that the winner needs to read in the next.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;
use shakmaty::{Bitboard, Square};

use super::{Frame, winner_moves::for_each_winner_move};
use crate::{
    index::{Men, Side},
    row::{Cells, NO_MATE, Row},
};

/// Where a fallen row belongs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Within its sheet.
    pub offset: u32,
    /// The loser's pieces, which may stand in the way of a move to this row.
    pub defenders: Bitboard,
}

/// Copies of one chunk's fallen rows, in order.
#[derive(Clone, Default)]
pub(super) struct Falls {
    places: Vec<Place>,
    rows: Vec<Row>,
    /// Where each sheet's rows begin, up to the last sheet that has any.
    starts: Vec<u32>,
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
                    falls.push(sheet, offset, men.pieces(Side::Loser), *row);
                }
            }
        }
        falls
    }

    /// `sheet` counts from the chunk's first.
    #[inline(always)]
    pub fn push(&mut self, sheet: usize, offset: usize, defenders: Bitboard, row: Row) {
        while self.starts.len() <= sheet {
            self.starts.push(self.rows.len() as u32);
        }
        let offset = offset as u32;
        self.places.push(Place { offset, defenders });
        self.rows.push(row);
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.rows.clear();
        self.starts.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline(always)]
    fn of_sheet(&self, sheet: usize) -> (&[Place], &[Row]) {
        let start =
            |sheet: usize| self.starts.get(sheet).map_or(self.rows.len(), |&at| at as usize);
        let span = start(sheet)..start(sheet + 1);
        (&self.places[span.clone()], &self.rows[span])
    }
}

/// The falls of all chunks.
pub(super) struct Layer<'a> {
    chunks: &'a [Falls],
    /// A chunk has a power of two of sheets.
    sheet_bits: u32,
    pub is_empty: bool,
}

impl<'a> Layer<'a> {
    pub fn new(frame: Frame, chunks: &'a [Falls]) -> Layer<'a> {
        Layer {
            chunks,
            sheet_bits: (frame.chunk_rows() / frame.layout.sheet_stride).ilog2(),
            is_empty: chunks.iter().all(Falls::is_empty),
        }
    }

    #[inline(always)]
    pub fn of_sheet(&self, sheet: usize) -> (&'a [Place], &'a [Row]) {
        let (falls, sheet) = self.locate(sheet);
        falls.of_sheet(sheet)
    }

    #[inline(always)]
    fn locate(&self, sheet: usize) -> (&'a Falls, usize) {
        (&self.chunks[sheet >> self.sheet_bits], sheet & ((1 << self.sheet_bits) - 1))
    }

    /// For sheets of one row: that row if it fell, and else one with no mate. Which it is cannot
    /// be foreseen, so there is no branch.
    #[inline(always)]
    pub fn only_row(&self, sheet: usize) -> &Row {
        let (falls, sheet) = self.locate(sheet);
        let Some(&start) = falls.starts.get(sheet) else {
            return &Row::NO_MATE;
        };
        // The next sheets will want the rows behind it, and there are too many such streams for
        // the processor to notice.
        prefetch_index::prefetch_index(&falls.rows, start as usize + 3);
        let has_fallen = falls.starts.get(sheet + 1) != Some(&start);
        std::hint::select_unpredictable(has_fallen, &falls.rows[start as usize], &Row::NO_MATE)
    }
}

/// The sheets from which the winner may have a move to a fallen row.
pub(super) enum Awake {
    All,
    Only(Vec<AtomicBool>),
}

impl Awake {
    pub fn after(frame: Frame, falls: &[Falls]) -> Awake {
        /// With a fall in more than one sheet of so many, nearly all would wake anyway.
        const CROWDED: usize = 16;
        let sheets = frame.layout.sheets();
        let fallen_sheets = |falls: &Falls| falls.rows.len().min(falls.starts.len());
        match falls.iter().map(fallen_sheets).sum::<usize>() {
            0 => return Awake::Only(Vec::new()),
            fallen if fallen * CROWDED > sheets => return Awake::All,
            _ => {}
        }
        let flags: Vec<AtomicBool> = (0..sheets).map(|_| AtomicBool::new(false)).collect();
        falls.par_iter().enumerate().for_each(|(chunk, falls)| {
            dispatch!(frame.level, _simd => wake(frame, chunk, falls, &flags));
        });
        Awake::Only(flags)
    }

    #[inline(always)]
    pub fn contains(&self, sheet: usize) -> bool {
        match self {
            Awake::All => true,
            Awake::Only(flags) => flags.get(sheet).is_some_and(|flag| flag.load(Relaxed)),
        }
    }
}

/// Quiet moves can be taken back, so the sheets that lead to one are those it leads to.
#[inline(always)]
fn wake(frame: Frame, chunk: usize, falls: &Falls, flags: &[AtomicBool]) {
    for (within, sheet) in frame.chunk_sheets(chunk).enumerate().take(falls.starts.len()) {
        if !falls.of_sheet(within).0.is_empty() {
            let men = frame.layout.sheet_men(frame.pawns, sheet);
            for_each_winner_move(
                frame.layout,
                &men,
                sheet,
                #[inline(always)]
                |step| {
                    flags[step.sheet].store(true, Relaxed);
                },
            );
        }
    }
}
