//! The falls of a whole layer, and the tiles that have a move to one.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use fearless_simd::{Simd, dispatch, u8x64};
use rayon::prelude::*;

use super::{
    Frame, LEAST_CHUNK_ROWS,
    falls::{Falls, Place, span_bits},
    winner_moves::for_each_winner_move,
};
use crate::{
    index::{Layout, divide},
    row::Row,
    space::Spill,
};

pub(super) struct Layer<'a> {
    chunks: &'a [Falls],
    spill: &'a Spill,
    chunk_rows: usize,
    tile_stride: usize,
    span_bits: u32,
    pub is_empty: bool,
}

/// The falls that one chunk has of a tile.
pub(super) struct Run<'a> {
    pub falls: &'a Falls,
    pub rows: Range<usize>,
    /// Added to a row's place in the chunk, with wrapping, it gives that in the tile.
    shift: u32,
}

impl Run<'_> {
    /// What is on disk is read into `fetched`.
    #[inline(always)]
    pub fn read<'b>(&'b self, layer: &Layer, fetched: &'b mut Falls) -> (&'b [Place], &'b [Row]) {
        self.falls.read(self.rows.clone(), layer.spill, fetched)
    }

    /// A fall's row in its tile.
    #[inline(always)]
    pub fn offset(&self, place: Place) -> usize {
        place.wrapping_add(self.shift) as usize
    }
}

impl<'a> Layer<'a> {
    pub fn new(frame: Frame, chunks: &'a [Falls], spill: &'a Spill) -> Layer<'a> {
        Layer {
            chunks,
            spill,
            chunk_rows: frame.chunk_rows(),
            tile_stride: frame.layout.tile_stride,
            span_bits: span_bits(frame.layout),
            is_empty: chunks.iter().all(|falls| falls.len() == 0),
        }
    }

    /// Those that are not empty: two at most.
    #[inline(always)]
    pub fn for_each_run(&self, tile: usize, mut visit: impl FnMut(Run<'a>)) {
        let (chunk, mut first) = divide(tile * self.tile_stride, self.chunk_rows);
        let mut done = 0;
        for falls in &self.chunks[chunk..] {
            let end = self.chunk_rows.min(first + self.tile_stride - done);
            let rows = falls.within(first >> self.span_bits..end >> self.span_bits, self.spill);
            if !rows.is_empty() {
                visit(Run { falls, rows, shift: done.wrapping_sub(first) as u32 });
            }
            (done, first) = (done + end - first, 0);
            if done == self.tile_stride {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn only_row<S: Simd>(&self, simd: S, tile: usize) -> u8x64<S> {
        self.chunks[tile / LEAST_CHUNK_ROWS]
            .only_row(tile % LEAST_CHUNK_ROWS, self.spill)
            .load(simd)
    }
}

/// The tiles from which the winner may have a move to a fallen row.
pub(super) enum Awake {
    All,
    Only(Vec<AtomicBool>),
}

impl Awake {
    /// The tiles are the sheets of `outer`.
    pub fn after(frame: Frame, outer: &Layout, layer: &Layer) -> Awake {
        /// With a fall in more than one tile of so many, nearly all would wake anyway.
        const CROWDED: usize = 16;
        let (tiles, in_chunk) = (outer.sheets(), frame.chunk_tiles(0).len());
        match layer.chunks.iter().map(|falls| falls.len().min(in_chunk)).sum::<usize>() {
            0 => return Awake::Only(Vec::new()),
            fallen if fallen * CROWDED > tiles => return Awake::All,
            _ => {}
        }
        let flags: Vec<AtomicBool> = (0..tiles).map(|_| AtomicBool::new(false)).collect();
        let chunks = (0..layer.chunks.len()).into_par_iter();
        chunks.filter(|&chunk| layer.chunks[chunk].len() > 0).for_each(|chunk| {
            dispatch!(frame.level, _simd => wake(frame, outer, layer, chunk, &flags));
        });
        Awake::Only(flags)
    }

    #[inline(always)]
    pub fn contains(&self, tile: usize) -> bool {
        match self {
            Awake::All => true,
            Awake::Only(flags) => flags.get(tile).is_some_and(|flag| flag.load(Relaxed)),
        }
    }
}

/// Quiet moves can be taken back, so the tiles that lead to one are itself and those it leads to.
#[inline(always)]
fn wake(frame: Frame, outer: &Layout, layer: &Layer, chunk: usize, flags: &[AtomicBool]) {
    for tile in frame.chunk_tiles(chunk) {
        let mut has_fallen = false;
        layer.for_each_run(tile, |_| has_fallen = true);
        if has_fallen {
            flags[tile].store(true, Relaxed);
            for_each_winner_move(
                outer,
                &outer.sheet_men(frame.pawns, tile),
                tile,
                #[inline(always)]
                |step| flags[step.sheet].store(true, Relaxed),
            );
        }
    }
}
