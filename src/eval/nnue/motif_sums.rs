//! What the motifs add to the first line of each accumulator. `scalar.rs` is its twin.

use fearless_simd::{i16x32, prelude::*};
use prefetch_index::prefetch_index;
use shakmaty::Color;

use super::{
    kernels::load,
    motifs::{self, MOTIFS, MotifList, OF_WHITE},
    network::Lanes,
};
use crate::board::Position;

/// A motif's two weights for a neuron share a word, so that its row is one cache line.
pub fn pack([first, second]: [i8; 2]) -> i16 {
    i16::from(first) << 8 | (i16::from(second) + 128)
}

pub fn unpack(word: i16) -> [i8; 2] {
    [(word >> 8) as i8, ((word & 0xff) - 128) as i8]
}

/// Of packed rows. Whole words are summed, and the upper bytes' share is taken out at the end.
struct Sums<S: Simd> {
    words: i16x32<S>,
    firsts: i16x32<S>,
    rows: u16,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S) -> Sums<S> {
        Sums { words: i16x32::splat(simd, 0), firsts: i16x32::splat(simd, 0), rows: 0 }
    }

    /// `rows` is 0 for one that is masked out, and else 1.
    #[inline(always)]
    fn add(&mut self, row: i16x32<S>, rows: u16) {
        (self.words, self.firsts) = (self.words + row, self.firsts + (row >> 8));
        self.rows += rows;
    }

    #[inline(always)]
    fn unpack(&self) -> [i16x32<S>; 2] {
        [self.firsts, self.words - (self.firsts << 8) - self.rows.wrapping_mul(128) as i16]
    }
}

/// Of the motifs of pawns and kings: for Black's perspective, and for White's.
#[inline(always)]
pub fn of_structure<S: Simd>(
    simd: S,
    rows: &[Lanes; MOTIFS],
    pos: &Position,
    list: &mut MotifList,
) -> [Lanes; 2] {
    motifs::find_structure(simd, pos, list, |number| {
        prefetch_index(rows.as_slice(), number % usize::from(OF_WHITE));
    });
    let (mut both, mut whites) = (Sums::new(simd), Sums::new(simd));
    for &number in list.numbers() {
        let (row, is_white) =
            (load(simd, &rows[usize::from(number % OF_WHITE)]), number / OF_WHITE);
        both.add(row, 1);
        // Masking spares a branch that could not be predicted.
        whites.add(row & -(is_white as i16), is_white);
    }
    let ([own, other], [whites_own, whites_other]) = (both.unpack(), whites.unpack());
    let mut sums = [Lanes::default(); 2];
    (own - whites_own + whites_other).store_array(&mut sums[0].0);
    (other - whites_other + whites_own).store_array(&mut sums[1].0);
    sums
}

/// Of the `structure` and the `rest`: for the mover's perspective, and for the other side's.
#[inline(always)]
pub fn of_all<S: Simd>(
    simd: S,
    rows: &[Lanes; MOTIFS],
    structure: &[Lanes; 2],
    rest: &MotifList,
    turn: Color,
) -> [i16x32<S>; 2] {
    let (mut sums, (pairs, odd)) = (Sums::new(simd), rest.numbers().as_chunks());
    for &[one, other] in pairs {
        sums.add(load(simd, &rows[usize::from(one)]), 1);
        sums.add(load(simd, &rows[usize::from(other)]), 1);
    }
    for &last in odd {
        sums.add(load(simd, &rows[usize::from(last)]), 1);
    }
    let [ours, theirs] = sums.unpack();
    [ours + load(simd, &structure[turn as usize]), theirs + load(simd, &structure[!turn as usize])]
}
