//! Counts distinct ladders by their 64-bit hashes. Among ten million, the chance that two
//! collide is 3 in a million, and would only make the count one too small.

use crate::steps::{LadderId, LadderTree, Step};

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
#[derive(Default)]
pub(super) struct Distinct {
    /// Stops the common ones before they are sorted again and again.
    recent: Vec<u64>,
    hashes: Vec<u64>,
    /// So many at the front are in order, without repeats.
    sorted: usize,
}

impl Distinct {
    pub fn extend(&mut self, hashes: impl IntoIterator<Item = u64>) {
        const RECENT: usize = 1 << 17;
        const LEAST_BATCH: usize = 1 << 20;
        // No ladder hashes to 0 but the one with no step, which is not counted here.
        self.recent.resize(RECENT, 0);
        for hash in hashes {
            if std::mem::replace(&mut self.recent[hash as usize % RECENT], hash) != hash {
                self.hashes.push(hash);
            }
        }
        if self.hashes.len() > 2 * self.sorted + LEAST_BATCH {
            self.tidy();
        }
    }

    pub fn into_hashes(mut self) -> Vec<u64> {
        self.tidy();
        self.hashes
    }

    fn tidy(&mut self) {
        self.hashes[self.sorted..].sort_unstable();
        // The stable sort finds the two runs, and only merges them.
        self.hashes.sort();
        self.hashes.dedup();
        self.sorted = self.hashes.len();
    }
}
