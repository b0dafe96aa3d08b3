//! Counts distinct ladders by their 64-bit hashes. Among a hundred million, the chance that two
//! collide is 3 in ten thousand, and would only make the count one too small.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    space::{Room, Spill},
    steps::{LadderId, LadderTree, Step},
};

/// The hash of each ladder. A ladder is built on one with a lower number, so one pass will do.
pub(super) fn hashes(tree: &LadderTree) -> Vec<u64> {
    let mut hashes = vec![0u64; tree.len()];
    for ladder in 1..tree.len() as LadderId {
        let Step { budget, moves } = tree.top(ladder);
        let top = u64::from(u16::from_le_bytes([budget, moves])) + 1;
        hashes[ladder as usize] = scramble(hashes[tree.below(ladder) as usize].wrapping_add(top));
    }
    hashes
}

/// One to one, and each bit moves all others.
fn scramble(mut bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    for _ in 0..3 {
        bits = bits.wrapping_mul(ODD);
        bits ^= bits >> 32;
    }
    bits
}

/// A set of hashes. Sorting them in batches is several times faster than a hash table that
/// has outgrown the processor's cache.
pub(super) struct Distinct {
    /// Stops the common ones before they are sorted again and again.
    recent: Vec<u64>,
    hashes: Vec<u64>,
    /// So many at the front are in order, without repeats.
    sorted: usize,
    /// Beyond so many they go to disk.
    most: usize,
    spill: Arc<Spill>,
    /// Where each sorted run on disk begins, and how many it has.
    runs: Vec<(u64, usize)>,
}

impl Distinct {
    pub fn new(room: &Arc<Room>, bytes: u64) -> Distinct {
        /// The vector may be half empty, and sorting takes half as much again.
        const BYTES_EACH: u64 = 20;
        let most = (bytes / BYTES_EACH).clamp(1 << 12, u32::MAX.into()) as usize;
        Distinct {
            recent: Vec::new(),
            hashes: Vec::new(),
            sorted: 0,
            most,
            spill: Spill::new(room),
            runs: Vec::new(),
        }
    }

    pub fn extend(&mut self, hashes: impl IntoIterator<Item = u64>) {
        const RECENT: usize = 1 << 17;
        const LEAST_BATCH: usize = 1 << 20;
        // No ladder hashes to 0 but the one with no step, which is not counted here.
        self.recent.resize(RECENT, 0);
        for hash in hashes {
            if std::mem::replace(&mut self.recent[hash as usize % RECENT], hash) != hash {
                self.hashes.push(hash);
                if self.hashes.len() >= self.most.min(2 * self.sorted + LEAST_BATCH) {
                    self.tidy();
                }
            }
        }
    }

    /// In order. A hash may come more than once.
    pub fn sorted(&mut self) -> impl Iterator<Item = u64> {
        const AT_ONCE: usize = 512;
        self.tidy();
        let spill = &self.spill;
        let runs = self.runs.iter().map(move |&(at, count)| {
            (0..count).step_by(AT_ONCE).flat_map(move |first| {
                let mut hashes = vec![0u64; AT_ONCE.min(count - first)];
                spill.read(
                    at + (first * size_of::<u64>()) as u64,
                    bytemuck::cast_slice_mut(&mut hashes),
                );
                hashes
            })
        });
        runs.kmerge().merge(self.hashes.iter().copied())
    }

    fn tidy(&mut self) {
        self.hashes[self.sorted..].sort_unstable();
        // The stable sort finds the two runs, and only merges them.
        self.hashes.sort();
        self.hashes.dedup();
        if self.hashes.len() > self.most * 3 / 4 {
            self.runs
                .push((self.spill.append(bytemuck::cast_slice(&self.hashes)), self.hashes.len()));
            self.hashes.clear();
        }
        self.sorted = self.hashes.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_on_disk_has_each_hash_that_went_in() {
        let folder = tempfile::tempdir().unwrap();
        let mut set = Distinct::new(&Room::new(0, folder.path()), 0);
        let hashes = || (1..=300_000).map(scramble);
        set.extend(hashes().chain(hashes()));
        assert!(set.runs.len() > 1);
        assert!(set.sorted().dedup().eq(hashes().sorted()));
    }
}
