//! Unpacked blocks, within a bound. The cache is sharded, so threads share no global lock.

use std::sync::Arc;

use quick_cache::{Weighter, sync::Cache};
use rustc_hash::FxBuildHasher;

use super::catalogue::OpenTable;
use crate::{
    Result,
    format::{FreshBlock, LadderBlock, Part},
    index::Side,
};

/// The table, its part, and the block's number there.
type Key = (u32, Side, usize);

#[derive(Clone)]
enum Cached {
    Fresh(Option<Arc<FreshBlock>>),
    Ladders(Arc<LadderBlock>),
}

#[derive(Clone)]
struct BlockBytes;

impl Weighter<Key, Cached> for BlockBytes {
    fn weight(&self, _: &Key, block: &Cached) -> u64 {
        const BOOKKEEPING: usize = 128;
        let content = match block {
            Cached::Fresh(None) => 0,
            Cached::Fresh(Some(block)) => size_of_val(&block.rows[..]),
            Cached::Ladders(ladders) => ladders.bytes(),
        };
        (BOOKKEEPING + content) as u64
    }
}

pub(super) struct BlockCache(Cache<Key, Cached, BlockBytes, FxBuildHasher>);

/// A row of a table.
#[derive(Clone, Copy)]
pub(super) struct Address<'a> {
    pub table: OpenTable<'a>,
    pub part: &'a Part,
    pub slice: usize,
    pub row: usize,
}

impl Address<'_> {
    fn key(&self, block: usize) -> Key {
        (self.table.number, self.part.turn, block)
    }
}

impl BlockCache {
    pub fn new(bytes: usize) -> BlockCache {
        // The cache makes no more shards than leave each some dozens of these.
        const TYPICAL_BLOCK: usize = 32 << 10;
        let blocks = (bytes / TYPICAL_BLOCK).max(1);
        BlockCache(Cache::with(blocks, bytes as u64, BlockBytes, FxBuildHasher, Default::default()))
    }

    /// `None` if the block holds no mate.
    #[inline]
    pub fn fresh(&self, at: Address) -> Result<Option<Arc<FreshBlock>>> {
        let key = at.key(at.part.fresh_number(at.slice, at.row));
        if let Some(Cached::Fresh(block)) = self.0.get(&key) {
            return Ok(block);
        }
        let block = at.table.file.fresh(at.part, at.slice, at.row)?;
        self.0.insert(key, Cached::Fresh(block.clone()));
        Ok(block)
    }

    pub fn ladders(&self, at: Address) -> Result<Arc<LadderBlock>> {
        let key = at.key(at.part.ladders_number(at.slice, at.row));
        if let Some(Cached::Ladders(block)) = self.0.get(&key) {
            return Ok(block);
        }
        let fresh = |row| self.fresh(Address { row, ..at });
        let block = Arc::new(at.table.file.ladders(at.part, at.slice, at.row, fresh)?);
        self.0.insert(key, Cached::Ladders(block.clone()));
        Ok(block)
    }
}
