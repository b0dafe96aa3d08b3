//! Reads a stored slice back as rows.

use fearless_simd::dispatch;
use rayon::prelude::*;

use crate::{
    Error, Result,
    format::{FRESH_ROWS, LADDER_ROWS, Part, TableFile},
    index::Side,
    row::{NO_MATE, Row},
    solve::{Frame, clear_wins},
    space::{Shelf, Slab},
    steps,
};

/// One side to move of a slice, with so many plies left.
pub(super) struct Reading<'a> {
    /// With the slice's number. With none, nobody mates.
    stored: Option<(&'a TableFile, &'a Part, usize)>,
    frame: Frame<'a>,
    turn: Side,
    budget: u8,
}

impl<'a> Reading<'a> {
    pub fn new(
        file: Option<&'a TableFile>,
        frame: Frame<'a>,
        turn: Side,
        budget: u8,
    ) -> Result<Reading<'a>> {
        let mut stored = None;
        if let Some((file, part)) = file.and_then(|file| Some((file, file.part(turn)?))) {
            let slice = part.find(frame.pawns).ok_or(Error::Missing(file.info.material))?;
            stored = Some((file, part, slice));
        }
        Ok(Reading { stored, frame, turn, budget })
    }

    pub fn onto(&self, shelf: &Shelf) -> Result<Slab> {
        let mut slab = shelf.slab(self.frame.layout.rows(), LADDER_ROWS)?;
        let pieces = slab.pieces().into_par_iter().enumerate();
        pieces.try_for_each(|(number, mut piece)| {
            piece.fill(|rows| self.fill(number * LADDER_ROWS, rows))
        })?;
        Ok(slab)
    }

    /// `first` is where a block of ladders begins.
    pub fn fill(&self, first: usize, rows: &mut [Row]) -> Result<()> {
        let mut blocks = (first..).step_by(LADDER_ROWS).zip(rows.chunks_mut(LADDER_ROWS));
        blocks.try_for_each(|(first, rows)| self.fill_block(first, rows))
    }

    fn fill_block(&self, first: usize, rows: &mut [Row]) -> Result<()> {
        let (mut settled, mut fresh) = (0, Vec::new());
        for (first, rows) in (first..).step_by(FRESH_ROWS).zip(rows.chunks_mut(FRESH_ROWS)) {
            let block = self.stored.map(|(file, part, slice)| file.fresh(part, slice, first));
            let block = block.transpose()?.flatten();
            match &block {
                Some(block) => {
                    rows.copy_from_slice(&block.rows);
                    settled = settled.max(block.settled);
                }
                None if self.turn.illegal_cell() == NO_MATE => rows.fill(Row::NO_MATE),
                None => {
                    dispatch!(self.frame.level, simd => clear_wins(simd, self.frame, first, rows))
                }
            }
            fresh.push(block);
        }
        if let Some((file, part, slice)) = self.stored.filter(|_| self.budget < settled) {
            let ladders = file
                .ladders(part, slice, first, |row| Ok(fresh[(row - first) / FRESH_ROWS].clone()))?;
            for (at, row) in rows.iter_mut().enumerate() {
                // A mate that fits in the budget stays as it is.
                let may_not_fit = |cell: u8| cell != NO_MATE && cell > self.budget / 2;
                for (lane, cell) in
                    row.0.iter_mut().enumerate().filter(|(_, cell)| may_not_fit(**cell))
                {
                    *cell = steps::cell_at(file.steps(&ladders, at, lane)?, self.budget);
                }
            }
        }
        Ok(())
    }
}
