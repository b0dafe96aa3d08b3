//! The sums of the motifs that depend on pawns and kings alone, for structures that were seen lately.

use fearless_simd::Simd;

use super::{
    kernels,
    network::{Lanes, Network},
};
use crate::board::{Key, Position};

const ENTRIES: usize = 1 << 11;

pub struct PawnHash {
    keys: Vec<Key>,
    /// For White's perspective and for Black's.
    sums: Vec<[Lanes; 2]>,
}

impl Default for PawnHash {
    fn default() -> PawnHash {
        PawnHash { keys: vec![0; ENTRIES], sums: vec![Default::default(); ENTRIES] }
    }
}

impl PawnHash {
    #[inline(always)]
    pub fn sums<S: Simd>(&mut self, simd: S, network: &Network, pos: &Position) -> &[Lanes; 2] {
        // With the network in the key, a change of network needs no clearing.
        let key = pos.pawn_and_king_key() ^ network.fingerprint();
        let at = key as usize % ENTRIES;
        if std::mem::replace(&mut self.keys[at], key) != key {
            self.sums[at] = kernels::structure_sums(simd, network, pos);
        }
        &self.sums[at]
    }
}
