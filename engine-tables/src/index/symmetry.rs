//! The eight ways to mirror and turn the board.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::{Bitboard, Square};

use crate::row::Row;

/// Mirrors the files, then the ranks, then transposes, as its three bits say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

const FILES: u8 = 1;
const RANKS: u8 = 2;
const TRANSPOSE: u8 = 4;

static IMAGES: [Row; 8] = {
    let mut images = [Row::ZERO; 8];
    let mut at = 0;
    while at < 8 * 64 {
        let (bits, mut square) = ((at / 64) as u8, (at % 64) as u8);
        if bits & FILES != 0 {
            square ^= 7;
        }
        if bits & RANKS != 0 {
            square ^= 56;
        }
        if bits & TRANSPOSE != 0 {
            square = square % 8 * 8 + square / 8;
        }
        images[at / 64].0[at % 64] = square;
        at += 1;
    }
    images
};

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);
    pub const MIRROR_FILES: Symmetry = Symmetry(FILES);
    pub const TRANSPOSE: Symmetry = Symmetry(TRANSPOSE);
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// Brings a square into the triangle a1-d1-d4, transposing only if it must.
    #[inline(always)]
    pub fn into_triangle(square: Square) -> Symmetry {
        let (file, rank) = (square as u8 % 8, square as u8 / 8);
        let transposed = rank.min(7 - rank) > file.min(7 - file);
        Symmetry(
            u8::from(file > 3) * FILES
                + u8::from(rank > 3) * RANKS
                + u8::from(transposed) * TRANSPOSE,
        )
    }

    #[inline(always)]
    pub fn then_transposed(self) -> Symmetry {
        Symmetry(self.0 ^ TRANSPOSE)
    }

    /// Its place in [`Symmetry::ALL`].
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0 % 8)
    }

    /// In each lane, where that square goes.
    #[inline(always)]
    pub fn images(self) -> &'static Row {
        &IMAGES[self.number()]
    }

    /// The row of the position that this turns into the given row's.
    #[inline(always)]
    pub fn unfold<S: Simd>(self, cells: u8x64<S>) -> u8x64<S> {
        if self == Symmetry::IDENTITY {
            cells
        } else {
            cells.swizzle_dyn(self.images().load(cells.simd))
        }
    }

    /// The same for a set of lanes: the inverse of [`Symmetry::squares`].
    #[inline(always)]
    pub fn unfold_lanes(self, lanes: Bitboard) -> Bitboard {
        let untransposed = Symmetry(self.0 & TRANSPOSE).squares(lanes);
        Symmetry(self.0 & !TRANSPOSE).squares(untransposed)
    }

    #[inline(always)]
    pub fn square(self, square: Square) -> Square {
        Square::new(u32::from(self.images().0[square as usize] % 64))
    }

    #[inline(always)]
    pub fn squares(self, mut squares: Bitboard) -> Bitboard {
        if self.0 & FILES != 0 {
            squares = squares.flip_horizontal();
        }
        if self.0 & RANKS != 0 {
            squares = squares.flip_vertical();
        }
        if self.0 & TRANSPOSE != 0 {
            squares = squares.flip_diagonal();
        }
        squares
    }
}
