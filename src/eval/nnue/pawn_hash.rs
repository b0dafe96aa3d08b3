//! The sums of the motifs that depend on pawns and kings alone, for structures that were seen lately.

use fearless_simd::Simd;
use prefetch_index::prefetch_index;

use super::{
    motif_sums,
    motifs::MotifList,
    network::{Lanes, Network},
};
use crate::board::{Key, Position};

const ENTRIES: usize = 1 << 11;

pub struct PawnHash {
    keys: Vec<Key>,
    /// For each colour's perspective.
    sums: Vec<[Lanes; 2]>,
    /// Kept, so that a miss need not clear a new one.
    list: MotifList,
}

impl Default for PawnHash {
    fn default() -> PawnHash {
        PawnHash {
            keys: vec![0; ENTRIES],
            sums: vec![Default::default(); ENTRIES],
            list: MotifList::default(),
        }
    }
}

#[inline(always)]
fn place(network: &Network, pos: &Position, stage: usize) -> (Key, usize) {
    // With the network in the key, a change of network needs no clearing. Each stage has its own sums.
    let key = pos.pawn_and_king_key() ^ network.fingerprint() ^ stage as Key;
    (key, key as usize % ENTRIES)
}

impl PawnHash {
    #[inline(always)]
    pub fn prefetch(&self, network: &Network, pos: &Position, stage: usize) {
        let (_, at) = place(network, pos, stage);
        prefetch_index(&self.keys, at);
        (0..2).for_each(|side| prefetch_index(self.sums[at].as_slice(), side));
    }

    #[inline(always)]
    pub fn sums<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        pos: &Position,
        stage: usize,
    ) -> &[Lanes; 2] {
        let (key, at) = place(network, pos, stage);
        if std::mem::replace(&mut self.keys[at], key) != key {
            self.sums[at] =
                motif_sums::of_structure(simd, network.motif_rows(stage), pos, &mut self.list);
        }
        &self.sums[at]
    }
}
