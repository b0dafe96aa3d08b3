//! Reads a stored slice back as rows.

use fearless_simd::dispatch;
use rayon::prelude::*;

use crate::{
    Error, Result,
    format::{Part, TableFile},
    index::Side,
    row::{NO_MATE, Row},
    solve::{self, Exits, Frame, Log, clear_wins},
    space::{Shelf, Slab},
};

/// One side to move of a slice, with so many plies left.
pub(crate) struct Reading<'a> {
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
        let mut slab = shelf.slab(self.frame.layout.rows(), Log::ROWS)?;
        let pieces = slab.pieces().into_par_iter().enumerate();
        pieces.try_for_each(|(number, mut piece)| {
            piece.fill(|rows| self.fill(number * Log::ROWS, rows))
        })?;
        Ok(slab)
    }

    /// `first` is a multiple of [`Log::ROWS`].
    pub fn fill(&self, first: usize, rows: &mut [Row]) -> Result<()> {
        let clear = |first, rows: &mut [Row]| match self.turn.illegal_cell() {
            NO_MATE => rows.fill(Row::NO_MATE),
            _ => dispatch!(self.frame.level, simd => clear_wins(simd, self.frame, first, rows)),
        };
        match self.stored {
            Some((file, part, slice)) => {
                file.read_rows(part, slice, first, self.budget, rows, clear)?
            }
            None => clear(first, rows),
        }
        Ok(())
    }
}

/// The side to move that the file leaves out, at clock 0.
pub(crate) fn derive(
    file: &TableFile,
    frame: Frame,
    turn: Side,
    exits: &Exits,
    shelf: &Shelf,
) -> Result<Slab> {
    let rule = file.info.rule;
    let other = Reading::new(Some(file), frame, !turn, rule.spend(rule.fresh_budget()))?;
    solve::derive(frame, turn, exits, &|first, rows| other.fill(first, rows), shelf)
}
