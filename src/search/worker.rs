//! The state of one search.

use shakmaty::{Chess, Move, Position};

use super::{
    Request, Searcher,
    hash::HashTable,
    limits::Timer,
    ordering::History,
    params::MAX_PLY,
    probing::Prober,
    score::{Ply, Score},
};
use crate::game::{self, Key};

/// A limit was reached; whatever was being searched is void.
pub struct Aborted;

pub type Searched = Result<Score, Aborted>;

/// A position in the tree.
pub struct Node {
    pub position: Chess,
    pub key: Key,
    pub ply: Ply,
    /// How many plies back an equal position could lie.
    reversible: usize,
}

impl Node {
    pub fn root(position: &Chess) -> Node {
        Node {
            position: position.clone(),
            key: game::key_of(position),
            ply: 0,
            reversible: usize::MAX,
        }
    }

    pub fn child(&self, play: Move) -> Node {
        let (position, key) = game::after(&self.position, self.key, play);
        let reversible = if play.is_zeroing() { 0 } else { self.reversible.saturating_add(1) };
        Node { position, key, ply: self.ply + 1, reversible }
    }

    pub fn after_passing(&self) -> Option<Node> {
        let position = self.position.clone().swap_turn().ok()?;
        Some(Node { key: game::key_of(&position), position, ply: self.ply + 1, reversible: 0 })
    }

    pub fn with_fresh_clock(&self) -> Node {
        Node { position: crate::fen::with_clock(&self.position, 0), reversible: 0, ..*self }
    }
}

pub struct Worker<'a> {
    pub hash: &'a mut HashTable,
    pub history: &'a mut History,
    pub prober: &'a mut Prober,
    pub timer: Timer<'a>,
    pub node_limit: u64,
    /// No move is pruned or reduced.
    pub is_exhaustive: bool,
    pub nodes: u64,
    pub deepest: Ply,
    /// The best line from each ply of the present path.
    pub lines: Vec<Vec<Move>>,
    /// The game's positions up to the root, and then the present path's.
    keys: Vec<Key>,
    root: usize,
}

impl<'a> Worker<'a> {
    pub fn new(searcher: &'a mut Searcher, request: &Request, timer: Timer<'a>) -> Worker<'a> {
        let mut keys: Vec<Key> = request.game.history().map(game::key_of).collect();
        let root = keys.len() - 1;
        keys.resize(keys.len() + MAX_PLY, 0);
        Worker {
            hash: &mut searcher.hash,
            history: &mut searcher.history,
            prober: &mut searcher.prober,
            timer,
            node_limit: u64::MAX,
            is_exhaustive: false,
            nodes: 0,
            deepest: 0,
            lines: vec![Vec::new(); MAX_PLY + 1],
            keys,
            root,
        }
    }

    /// Counts a node and puts it on the path.
    pub fn enter(&mut self, node: &Node) -> Result<(), Aborted> {
        const NODES_BETWEEN_CLOCK_READINGS: u64 = 512;
        if self.nodes >= self.node_limit {
            return Err(Aborted);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) && self.timer.must_stop() {
            return Err(Aborted);
        }
        self.deepest = self.deepest.max(node.ply);
        self.keys[self.root + node.ply] = node.key;
        self.lines[node.ply].clear();
        Ok(())
    }

    /// A third occurrence is a draw. So is a second inside the tree: what was best once is best again.
    pub fn is_repetition(&self, node: &Node) -> bool {
        let here = self.root + node.ply;
        let earlier = (4..=node.reversible.min(here)).step_by(2).map(|back| here - back);
        let mut same = earlier.filter(|&at| self.keys[at] == node.key);
        same.next().is_some_and(|at| at > self.root || same.next().is_some())
    }

    /// `play` is the new best at `ply`; the line found after it follows.
    pub fn extend_line(&mut self, ply: Ply, play: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(play);
            line.extend_from_slice(rest);
        }
    }
}
