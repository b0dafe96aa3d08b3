//! Turns the solver's logs into counts, blocks, and rows for other slices to read.

use std::io;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::census::{Block, Census};
use crate::{
    Rule,
    format::PackedRows,
    index::Side,
    row::{Cells, Row},
    solve::{Frame, Log},
    space::{Piece, Slab, Spill},
};

const _: () = assert!(Log::ROWS == PackedRows::ROWS, "each log is packed by itself");

/// So many rows are packed before any is written. The order of a file's blocks depends on it.
pub(super) const STRETCH_ROWS: usize = 1 << 18;

/// Rows of one slice with one side to move.
pub(super) struct Stretch<'a> {
    pub frame: Frame<'a>,
    pub turn: Side,
    pub first: usize,
    /// Each with the place for its rows, if they are kept.
    logs: Vec<(Log, Option<Piece<'a>>)>,
}

impl<'a> Stretch<'a> {
    pub fn all(
        frame: Frame<'a>,
        turn: Side,
        logs: Vec<Log>,
        kept: Option<&'a mut Slab>,
    ) -> Vec<Stretch<'a>> {
        let mut pieces = kept.into_iter().flat_map(Slab::pieces);
        let mut logs = logs.into_iter().map(|log| (log, pieces.next()));
        let firsts = (0..frame.layout.rows()).step_by(STRETCH_ROWS);
        let stretch = |first| Stretch {
            frame,
            turn,
            first,
            logs: logs.by_ref().take(STRETCH_ROWS / Log::ROWS).collect(),
        };
        firsts.map(stretch).collect()
    }

    pub fn rows(&self) -> usize {
        STRETCH_ROWS.min(self.frame.layout.rows() - self.first)
    }

    /// Counts it, and returns its blocks if it `is_stored`.
    pub fn pack(
        &mut self,
        rule: Rule,
        logs: &Spill,
        census: &Census,
        is_stored: bool,
    ) -> io::Result<Vec<PackedRows>> {
        let Stretch { frame, turn, first, .. } = *self;
        let blocks = std::mem::take(&mut self.logs).into_par_iter().enumerate();
        let packed = blocks.filter_map(|(number, (log, kept))| {
            let first = first + number * Log::ROWS;
            let span = first..frame.layout.rows().min(first + Log::ROWS);
            let (legal, mut rows) = dispatch!(frame.level, simd => {
                let legal = frame.layout.legal_lanes(frame.pawns, span, turn);
                let mut rows = vec![Row::NO_MATE; legal.len()];
                if turn == Side::Winner {
                    for (row, &lanes) in rows.iter_mut().zip(&legal) {
                        *row = Row::of(Cells::marking(simd, lanes));
                    }
                }
                (legal, rows)
            });
            let ladders = log.into_ladders(rule, logs, &mut rows);
            census.count(&Block {
                frame,
                turn,
                first,
                rows: &rows,
                legal: &legal,
                ladders: &ladders,
            });
            if let Some(mut piece) = kept {
                piece.fill(|kept| kept.copy_from_slice(&rows));
            }
            is_stored.then(|| PackedRows::new(frame.level, rule, &rows, &legal, &ladders))
        });
        packed.collect()
    }
}
