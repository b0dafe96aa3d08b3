//! The least loss that the winner's moves have reached so far, for each row of one tile.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::Bitboard;

use super::falls::Place;
use crate::row::{Cells, Row};

/// Between tiles it is blank.
pub(super) struct Offers {
    least: Vec<Row>,
    /// A byte for each row, not 0 if a move reached it.
    touched: Vec<Row>,
}

/// A borrowed [`Offers`], whose pointers can stay in registers.
pub(super) struct OpenOffers<'a> {
    least: &'a mut [Row],
    touched: &'a mut [u8],
}

/// Rows 64 apart would all share one set of the processor's cache.
#[inline(always)]
fn slot(offset: usize) -> usize {
    offset + offset / 64
}

impl Offers {
    /// One spare row behind them takes the blocked moves, which saves a branch.
    pub fn new(rows: usize) -> Offers {
        Offers {
            least: vec![Row::NO_MATE; slot(rows) + 1],
            touched: vec![Row::ZERO; rows / 64 + 1],
        }
    }

    #[inline(always)]
    pub fn open(&mut self) -> OpenOffers<'_> {
        OpenOffers { least: &mut self.least, touched: bytemuck::cast_slice_mut(&mut self.touched) }
    }

    /// Which of the 64 rows from `64 * word` on have an offer. Each must then be taken.
    #[inline(always)]
    pub fn touched<S: Simd>(&mut self, simd: S, word: usize) -> Bitboard {
        !std::mem::replace(&mut self.touched[word], Row::ZERO).load(simd).lanes_holding(0)
    }

    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, offset: usize) -> u8x64<S> {
        std::mem::replace(&mut self.least[slot(offset)], Row::NO_MATE).load(simd)
    }
}

impl OpenOffers<'_> {
    /// Several offsets are worked out before the first store: where a processor does not let loads
    /// pass stores, as in many virtual machines, each would wait for the one before.
    #[inline(always)]
    pub fn offer_all<S: Simd>(
        &mut self,
        places: &[Place],
        rows: &[Row],
        offset: impl Fn(Place) -> usize,
        loss: impl Fn(&Row) -> u8x64<S>,
    ) {
        let ((batches, places), (batched, rows)) = (places.as_chunks::<4>(), rows.as_chunks::<4>());
        for (&[a, b, c, d], rows) in batches.iter().zip(batched) {
            for (offset, row) in [offset(a), offset(b), offset(c), offset(d)].into_iter().zip(rows)
            {
                self.offer(offset, loss(row));
            }
        }
        for (&place, row) in places.iter().zip(rows) {
            self.offer(offset(place), loss(row));
        }
    }

    #[inline(always)]
    pub fn offer<S: Simd>(&mut self, offset: usize, loss: u8x64<S>) {
        let least = &mut self.least[slot(offset)];
        *least = Row::of(least.load(loss.simd).min(loss));
        self.touched[offset] = 1;
    }
}
