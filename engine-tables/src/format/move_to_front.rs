//! Tells how recently each ladder was used.

use fearless_simd::{prelude::*, u8x32, u16x32};

const FRONT: usize = 32;

/// Its items are numbered from 1 in the order of their first use.
pub(super) struct MoveToFront<S: Simd> {
    /// The latest items keep their slots, and only the slots' ranks change. That takes no branch.
    ranks: u8x32<S>,
    slots: [u16; FRONT],
    /// By item, its slot or else `FRONT`.
    slot_of: Vec<u8>,
    /// The other items, the latest last. The blanks that the slots began with lie at the bottom.
    rest: Vec<u16>,
}

impl<S: Simd> MoveToFront<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let ranks = u8x32::from_fn(simd, |slot| slot as u8);
        MoveToFront { ranks, slots: [0; FRONT], slot_of: vec![0], rest: Vec::new() }
    }

    /// Returns the new item.
    #[inline(always)]
    pub fn add(&mut self) -> u16 {
        let item = self.slot_of.len() as u16;
        self.slot_of.push(0);
        self.admit(item);
        item
    }

    /// Makes an item the latest, and returns how many were later.
    #[inline(always)]
    pub fn renew(&mut self, item: u16) -> usize {
        let (simd, slot) = (self.ranks.simd, self.slot_of[usize::from(item)]);
        if usize::from(slot) < FRONT {
            let rank = self.ranks.swizzle_dyn(u8x32::splat(simd, slot));
            self.promote(rank);
            return rank[0].into();
        }
        let mut later = 0;
        for run in self.rest.as_rchunks::<FRONT>().1.iter().rev() {
            let found = u16x32::load_array_ref(simd, run).simd_eq(item).to_bitmask() as u32;
            later += found.leading_zeros() as usize;
            if found != 0 {
                break;
            }
        }
        self.rest.remove(self.rest.len() - 1 - later);
        self.admit(item);
        FRONT + later
    }

    #[inline(always)]
    fn admit(&mut self, item: u16) {
        let last = u8x32::splat(self.ranks.simd, FRONT as u8 - 1);
        let slot = self.ranks.simd_eq(last).to_bitmask().trailing_zeros() as usize;
        let oldest = std::mem::replace(&mut self.slots[slot], item);
        self.slot_of[usize::from(oldest)] = FRONT as u8;
        self.slot_of[usize::from(item)] = slot as u8;
        self.rest.push(oldest);
        self.promote(last);
    }

    #[inline(always)]
    fn promote(&mut self, rank: u8x32<S>) {
        let aged = self.ranks + rank.saturating_sub(self.ranks).min(u8x32::splat(rank.simd, 1));
        self.ranks = self.ranks.simd_eq(rank).select(u8x32::splat(rank.simd, 0), aged);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn ranks_are_those_of_a_plain_list() {
        let mut random = fastrand::Rng::with_seed(5);
        for level in [Level::new(), Level::baseline()] {
            dispatch!(level, simd => {
                let (mut fast, mut plain) = (MoveToFront::new(simd), Vec::new());
                for _ in 0..200 {
                    plain.insert(0, fast.add());
                    for rank in [random.usize(..plain.len()), plain.len() - 1, 0] {
                        assert_eq!(fast.renew(plain[rank]), rank);
                        plain[..=rank].rotate_right(1);
                    }
                }
            });
        }
    }
}
