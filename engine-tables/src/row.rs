//! Rows: 64 positions that differ only in where the losing king stands.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};
use memmap2::MmapMut;
use shakmaty::Bitboard;

use crate::{Error, Result};

/// The cell of a position with no forced mate. It is greater than any mate.
pub(crate) const NO_MATE: u8 = u8::MAX;

/// One cell for each square of the losing king: the full moves to mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [u8; 64]);

impl Row {
    pub const ZERO: Row = Row([0; 64]);
    pub const NO_MATE: Row = Row([NO_MATE; 64]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(cells: u8x64<S>) -> Row {
        Row(cells.to_array())
    }
}

/// [`Cells::append`] writes so many bytes, and then cuts them back.
pub(crate) const APPEND_ROOM: usize = 72;

/// For each set of files, their numbers in order, a byte each.
static RANK_ORDERS: [u64; 256] = {
    let (mut orders, mut files) = ([0; 256], 1usize);
    while files < 256 {
        orders[files] = orders[files & (files - 1)] << 8 | files.trailing_zeros() as u64;
        files += 1;
    }
    orders
};

/// What rows need of a vector beyond arithmetic. Sets of lanes are bitboards.
pub(crate) trait Cells<S: Simd>: Sized {
    /// `NO_MATE` in the given lanes and 0 in the rest.
    fn marking(simd: S, lanes: Bitboard) -> Self;
    /// Takes the given lanes from `other`.
    fn replacing(self, lanes: Bitboard, other: Self) -> Self;
    fn lanes_holding(self, value: u8) -> Bitboard;
    fn lanes_unlike(self, other: Self) -> Bitboard;
    /// Adds the given lanes to `output`, in order.
    fn append(self, lanes: Bitboard, output: &mut Vec<u8>);
    /// In each lane, the greatest of the lanes a king's step away.
    fn greatest_neighbour(self) -> Self;
}

impl<S: Simd> Cells<S> for u8x64<S> {
    #[inline(always)]
    fn marking(simd: S, lanes: Bitboard) -> Self {
        mask8x64::from_bitmask(simd, lanes.0).to_vector().bitcast()
    }

    #[inline(always)]
    fn replacing(self, lanes: Bitboard, other: Self) -> Self {
        mask8x64::from_bitmask(self.simd, lanes.0).select(other, self)
    }

    #[inline(always)]
    fn lanes_holding(self, value: u8) -> Bitboard {
        Bitboard(self.simd_eq(value).to_bitmask())
    }

    #[inline(always)]
    fn lanes_unlike(self, other: Self) -> Bitboard {
        Bitboard(!self.simd_eq(other).to_bitmask())
    }

    #[inline(always)]
    fn append(self, lanes: Bitboard, output: &mut Vec<u8>) {
        // Each rank is packed by itself, and then written whole over the end of the one before.
        let ranks = lanes.0.to_le_bytes();
        let orders: [u64; 8] = std::array::from_fn(|rank| {
            RANK_ORDERS[usize::from(ranks[rank])] | (rank as u64 % 2 * 0x0808_0808_0808_0808)
        });
        let orders: Self = u64x8::load_array_ref(self.simd, &orders).bitcast();
        let packed = self.swizzle_dyn_within_blocks(orders).to_array();
        let (start, mut count) = (output.len(), 0);
        output.extend_from_slice(&[0; APPEND_ROOM]);
        let space = &mut output[start..][..APPEND_ROOM];
        for (cells, rank) in packed.as_chunks::<8>().0.iter().zip(ranks) {
            space[count..][..8].copy_from_slice(cells);
            count += rank.count_ones() as usize;
        }
        output.truncate(start + count);
    }

    #[inline(always)]
    fn greatest_neighbour(self) -> Self {
        // A rank is one 64-bit lane, so a shift within it cannot wrap round the board.
        let ranks: u64x8<S> = self.bitcast();
        let beside = (ranks << 8).bitcast::<Self>().max((ranks >> 8).bitcast::<Self>());
        let three_wide: u64x8<S> = beside.max(self).bitcast();
        let above: Self = three_wide.shift_elements_left::<1>(0).bitcast();
        let below: Self = three_wide.shift_elements_right::<1>(0).bitcast();
        beside.max(above).max(below)
    }
}

/// An array of rows that starts as zeros.
pub(crate) enum Rows {
    Small(Vec<Row>),
    /// Mapped, so that it can have huge pages and be refused without an abort.
    Large(MmapMut),
}

impl Rows {
    pub fn zeroed(rows: usize) -> Result<Rows> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = rows.saturating_mul(size_of::<Row>());
        if bytes < HUGE_PAGE {
            return Ok(Rows::Small(vec![Row::ZERO; rows]));
        }
        let map = MmapMut::map_anon(bytes).map_err(|cause| Error::Resources {
            wanted: format!("{} MiB of memory", bytes >> 20),
            cause: cause.to_string(),
        })?;
        // Only speed depends on the advice being taken.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Rows::Large(map))
    }
}

impl Deref for Rows {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        match self {
            Rows::Small(rows) => rows,
            Rows::Large(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Rows {
    fn deref_mut(&mut self) -> &mut [Row] {
        match self {
            Rows::Small(rows) => rows,
            Rows::Large(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use shakmaty::{Square, attacks};

    use super::*;
    use crate::index::Symmetry;

    #[test]
    fn vectors_agree_with_single_squares() {
        let mut random = fastrand::Rng::with_seed(1);
        for level in [Level::new(), Level::baseline()] {
            let row = Row(std::array::from_fn(|_| random.u8(..)));
            let cell = |square: Square| row.0[square as usize];

            let greatest =
                Square::ALL.map(|king| attacks::king_attacks(king).into_iter().map(cell).max());
            let found = dispatch!(level, simd => Row::of(row.load(simd).greatest_neighbour()));
            assert_eq!(found.0.map(Some), greatest);

            for lanes in [0, !0, random.u64(..), random.u64(..) & random.u64(..)].map(Bitboard) {
                let mut found = vec![7];
                dispatch!(level, simd => row.load(simd).append(lanes, &mut found));
                assert!(found.into_iter().eq([7].into_iter().chain(lanes.into_iter().map(cell))));
            }

            for symmetry in Symmetry::ALL {
                let found = dispatch!(level, simd => Row::of(symmetry.unfold(row.load(simd))));
                assert_eq!(found.0, Square::ALL.map(|king| cell(symmetry.square(king))));
            }
        }
    }
}
