//! Reads whole rows out of a table's blocks.

use super::{
    FRESH_ROWS, LADDER_ROWS,
    reader::{Part, TableFile},
};
use crate::{
    Result,
    row::{NO_MATE, Row},
    steps,
};

impl TableFile {
    /// A slice's rows with so many plies left. `first` is a multiple of the rows that are packed
    /// together. `clear` fills those that hold no mate, given the number of their first.
    pub fn read_rows(
        &self,
        part: &Part,
        slice: usize,
        first: usize,
        budget: u8,
        rows: &mut [Row],
        clear: impl Fn(usize, &mut [Row]),
    ) -> Result<()> {
        for (first, rows) in (first..).step_by(LADDER_ROWS).zip(rows.chunks_mut(LADDER_ROWS)) {
            let (mut settled, mut fresh) = (0, Vec::new());
            for (first, rows) in (first..).step_by(FRESH_ROWS).zip(rows.chunks_mut(FRESH_ROWS)) {
                let block = self.fresh(part, slice, first)?;
                match &block {
                    Some(block) => {
                        rows.copy_from_slice(&block.rows);
                        settled = settled.max(block.settled);
                    }
                    None => clear(first, rows),
                }
                fresh.push(block);
            }
            if budget >= settled {
                continue;
            }
            let ladders = self
                .ladders(part, slice, first, |row| Ok(fresh[(row - first) / FRESH_ROWS].clone()))?;
            // A mate that fits in the budget stays as it is.
            let may_not_fit = |cell: u8| cell != NO_MATE && cell > budget / 2;
            for (at, row) in rows.iter_mut().enumerate() {
                for (lane, cell) in
                    row.0.iter_mut().enumerate().filter(|(_, cell)| may_not_fit(**cell))
                {
                    *cell = steps::cell_at(self.steps(&ladders, at, lane)?, budget);
                }
            }
        }
        Ok(())
    }
}
