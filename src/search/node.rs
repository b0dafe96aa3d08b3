//! A node of the tree: its position, what is asked of it, and what is known before its moves.

use super::{
    params::Depth,
    patterns::Pattern,
    score::{Bound, Ply, Score},
    tt::TtEntry,
};
use crate::{
    board::{Move, Position},
    eval::Centipawns,
};

#[derive(Clone)]
pub struct Node {
    pub pos: Position,
    pub ply: Ply,
    /// How many plies back an equal position could lie; 0 after a null move, too.
    pub reversible: usize,
}

impl Node {
    pub fn root(pos: Position) -> Node {
        Node { pos, ply: 0, reversible: usize::MAX }
    }

    pub fn with_fresh_clock(&self) -> Node {
        let mut node = self.clone();
        (node.pos.clock, node.reversible) = (0, 0);
        node
    }

    pub fn follows_null_move(&self) -> bool {
        self.reversible == 0 && self.pos.clock > 0
    }
}

/// The window and the depth.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    /// Whether a move is expected to reach `beta`.
    pub is_cut_node: bool,
}

impl Query {
    pub fn between(alpha: Score, beta: Score, depth: Depth) -> Query {
        Query { alpha, beta, depth, is_cut_node: false }
    }

    /// Asks only whether the score is at least `beta`.
    pub fn null_window(beta: Score, depth: Depth, is_cut_node: bool) -> Query {
        Query { alpha: beta - 1, beta, depth, is_cut_node }
    }

    pub fn is_pv_node(&self) -> bool {
        self.alpha + 1 < self.beta
    }
}

#[derive(Clone, Copy)]
pub struct NodeInfo {
    /// Only if its score holds at this clock.
    pub tt_entry: Option<TtEntry>,
    pub tt_move: Move,
    /// Whether this is a PV node, or has been.
    pub tt_pv: bool,
    pub raw_eval: Option<Centipawns>,
    /// The raw eval, corrected by the clock and the correction history; `None` in check.
    pub static_eval: Option<Score>,
    /// By how much the correction history moved it.
    pub correction: Centipawns,
    /// Whether the static eval is better than two plies ago.
    pub is_improving: bool,
    /// Left out by a singular search.
    pub excluded: Move,
}

impl NodeInfo {
    pub fn entry(
        &self,
        node: &Node,
        best: Move,
        score: Score,
        bound: Bound,
        depth: Depth,
    ) -> TtEntry {
        let NodeInfo { raw_eval, tt_pv, .. } = *self;
        TtEntry { best, score, bound, depth, clock: node.pos.clock, raw_eval, tt_pv }
    }

    /// The static eval, or the TT score where that says more.
    pub fn estimate(&self) -> Option<Score> {
        let eval = self.static_eval?;
        let better =
            self.tt_entry.filter(|entry| !entry.score.is_decided() && entry.decides(eval, eval));
        Some(better.map_or(eval, |entry| entry.score))
    }
}

/// A move as it comes up in its node.
#[derive(Clone, Copy)]
pub struct Trial {
    pub mv: Move,
    /// From 1.
    pub number: i32,
    pub is_noisy: bool,
    pub is_check: bool,
    pub pattern: Option<Pattern>,
    pub history: i32,
}
