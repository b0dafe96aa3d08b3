//! A list of motifs, filled from the lanes of vectors.

use fearless_simd::prelude::*;

use super::sets::{Pair, Sets, Team};

/// More than even a full board gives: six a man, and a few dozen besides.
const CAPACITY: usize = 512;

pub struct MotifList {
    numbers: [u16; CAPACITY],
    length: usize,
}

impl Default for MotifList {
    fn default() -> MotifList {
        MotifList { numbers: [0; _], length: 0 }
    }
}

impl MotifList {
    #[inline(always)]
    pub fn numbers(&self) -> &[u16] {
        &self.numbers[..self.length]
    }

    /// Empties it. Each colour's `firsts` are added to its motifs, and `announce` hears each sum at once.
    #[inline(always)]
    pub(super) fn writer<S: Simd, F>(&mut self, firsts: Pair<S>, announce: F) -> Writer<'_, S, F> {
        self.length = 0;
        Writer { list: self, firsts, announce }
    }
}

pub(super) struct Writer<'a, S: Simd, F> {
    list: &'a mut MotifList,
    firsts: Pair<S>,
    announce: F,
}

impl<S: Simd, F: Fn(usize)> Writer<'_, S, F> {
    /// Those of the lanes that hold a man.
    #[inline(always)]
    pub fn add_men<const N: usize>(&mut self, men: Team<S>, mut motifs: [Team<S>; N]) {
        for motif in &mut motifs {
            *motif += Team::block_splat(self.firsts);
        }
        let mut lanes = men.simd_ne(0).to_bitmask();
        while lanes != 0 {
            self.add_lane(&motifs, lanes.trailing_zeros() as usize % 8);
            lanes &= lanes - 1;
        }
    }

    #[inline(always)]
    pub fn add_sides<const N: usize>(&mut self, mut motifs: [Pair<S>; N]) {
        for motif in &mut motifs {
            *motif += self.firsts;
        }
        self.add_lane(&motifs, 0);
        self.add_lane(&motifs, 1);
    }

    #[inline(always)]
    fn add_lane<V: Sets<S>, const N: usize>(&mut self, motifs: &[V; N], lane: usize) {
        let places = &mut self.list.numbers[self.list.length..][..N];
        for at in 0..N {
            (self.announce)(motifs[at][lane] as usize);
            places[at] = motifs[at][lane] as u16;
        }
        self.list.length += N;
    }
}
