//! The nodes that have been solved, within a bound on memory.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::node::{Link, Node, Source};
use crate::{
    index::{Layout, Slice},
    solve::{Log, Outcomes, Solution},
};

/// Beside its outcomes: the node, its links, and its places here and in a plan.
const NODE_BYTES: u64 = 1024;

pub(super) struct Memory {
    pub limit: u64,
    held: u64,
    /// Each after those that it links to, with the bytes it holds.
    nodes: Vec<(Arc<Node>, u64)>,
    by_slice: FxHashMap<Slice, Vec<Weak<Node>>>,
}

impl Memory {
    pub fn new(limit: u64) -> Memory {
        Memory { limit, held: 0, nodes: Vec::new(), by_slice: FxHashMap::default() }
    }

    pub fn node_bytes(layout: &Layout, source: Source) -> u64 {
        NODE_BYTES + Outcomes::bytes(layout) * if source == Source::Solved { 2 } else { 1 }
    }

    pub fn of_slice(&self, slice: Slice) -> impl Iterator<Item = Arc<Node>> + use<'_> {
        self.by_slice.get(&slice).into_iter().flatten().filter_map(Weak::upgrade)
    }

    pub fn find(&self, slice: Slice, source: Source, links: &[Link]) -> Option<Arc<Node>> {
        self.of_slice(slice).find(|node| node.source == source && node.links == links)
    }

    pub fn add(&mut self, node: &Arc<Node>, layout: &Layout) {
        let bytes = Memory::node_bytes(layout, node.source);
        self.held += bytes + held_log_bytes(node);
        self.by_slice.entry(node.slice).or_default().push(Arc::downgrade(node));
        self.nodes.push((node.clone(), bytes));
    }

    pub fn add_logs(&mut self, node: &Node, logs: Solution) {
        if node.logs.set(logs).is_ok() {
            self.held += held_log_bytes(node);
        }
    }

    /// Returns whether so many bytes are free, after forgetting the oldest nodes that nobody holds.
    pub fn make_room(&mut self, bytes: u64) -> bool {
        let Some(most) = self.limit.checked_sub(bytes) else { return false };
        while self.held > most {
            let before = self.nodes.len();
            // A pass frees the children of those it drops for the next one.
            self.nodes.retain(|(node, bytes)| {
                let stays = self.held <= most || Arc::strong_count(node) > 1;
                if !stays {
                    self.held -= bytes + held_log_bytes(node);
                }
                stays
            });
            if self.nodes.len() == before {
                break;
            }
            self.by_slice.retain(|_, nodes| {
                nodes.retain(|node| node.strong_count() > 0);
                !nodes.is_empty()
            });
        }
        self.held <= most
    }
}

fn held_log_bytes(node: &Node) -> u64 {
    node.logs.get().iter().flat_map(|solution| solution.logs.iter().flatten()).map(Log::bytes).sum()
}

/// A generous guess at a slice's logs: a byte for each cell, and the heads of the entries.
pub(super) fn log_bytes(layout: &Layout) -> u64 {
    layout.rows() as u64 * 2 * 256
}
