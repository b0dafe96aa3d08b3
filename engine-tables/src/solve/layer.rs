//! The falls of a whole layer, and the sheets that have a move to one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch, u8x64};
use rayon::prelude::*;

use super::{
    Frame,
    falls::{Falls, Place},
    winner_moves::for_each_winner_move,
};
use crate::{row::Row, space::Spill};

pub(super) struct Layer<'a> {
    chunks: &'a [Falls],
    spill: &'a Spill,
    /// A chunk has a power of two of sheets.
    sheet_bits: u32,
    pub is_empty: bool,
}

impl<'a> Layer<'a> {
    pub fn new(frame: Frame, chunks: &'a [Falls], spill: &'a Spill) -> Layer<'a> {
        Layer {
            chunks,
            spill,
            sheet_bits: (frame.chunk_rows() / frame.layout.sheet_stride).ilog2(),
            is_empty: chunks.iter().all(|falls| falls.len() == 0),
        }
    }

    #[inline(always)]
    pub fn of_sheet<'b>(
        &'b self,
        sheet: usize,
        fetched: &'b mut Falls,
    ) -> (&'b [Place], &'b [Row]) {
        let (falls, sheet) = self.locate(sheet);
        falls.of_sheet(sheet, self.spill, fetched)
    }

    #[inline(always)]
    pub fn only_row<S: Simd>(&self, simd: S, sheet: usize) -> u8x64<S> {
        let (falls, sheet) = self.locate(sheet);
        falls.only_row(sheet, self.spill).load(simd)
    }

    #[inline(always)]
    fn locate(&self, sheet: usize) -> (&'a Falls, usize) {
        (&self.chunks[sheet >> self.sheet_bits], sheet & ((1 << self.sheet_bits) - 1))
    }
}

/// The sheets from which the winner may have a move to a fallen row.
pub(super) enum Awake {
    All,
    Only(Vec<AtomicBool>),
}

impl Awake {
    pub fn after(frame: Frame, layer: &Layer) -> Awake {
        /// With a fall in more than one sheet of so many, nearly all would wake anyway.
        const CROWDED: usize = 16;
        let sheets = frame.layout.sheets();
        match layer.chunks.iter().map(|falls| falls.len().min(falls.sheets())).sum::<usize>() {
            0 => return Awake::Only(Vec::new()),
            fallen if fallen * CROWDED > sheets => return Awake::All,
            _ => {}
        }
        let flags: Vec<AtomicBool> = (0..sheets).map(|_| AtomicBool::new(false)).collect();
        (0..layer.chunks.len()).into_par_iter().for_each(|chunk| {
            dispatch!(frame.level, _simd => wake(frame, layer, chunk, &flags));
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
fn wake(frame: Frame, layer: &Layer, chunk: usize, flags: &[AtomicBool]) {
    let falls = &layer.chunks[chunk];
    for (within, sheet) in frame.chunk_sheets(chunk).enumerate().take(falls.sheets()) {
        if !falls.span(within, layer.spill).is_empty() {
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
