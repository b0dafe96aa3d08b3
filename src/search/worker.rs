//! One thread in one search: its counts, its path, and what it can look up about a node.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use clockmate_tables::Clock;
use shakmaty::Bitboard;

use super::{
    handicap::Handicap,
    history::{History, PieceTo, Quiet},
    limits::Timer,
    node::{Node, NodeInfo, Query},
    params::{Depth, MAX_PLY, full_probe_min_depth, probe_depth_bonus},
    probing::Prober,
    request::Request,
    score::{Bound, Ply, Score},
    stack::Stack,
    tt::{TranspositionTable, TtEntry},
};
use crate::{
    board::{Change, Key, Move, Position},
    eval::{Centipawns, Evaluator, EvaluatorMemory, is_known, scaling},
};

/// A limit was reached; whatever was being searched is void.
pub struct Aborted;

pub type Searched = Result<Score, Aborted>;

/// A score if the node is settled.
pub type Cutoff = Result<Option<Score>, Aborted>;

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub history: Box<History>,
    evaluator: EvaluatorMemory,
    stack: Stack,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            history: History::new(),
            evaluator: EvaluatorMemory::default(),
            stack: Stack::new(),
        }
    }
}

/// What the threads of one search tell each other.
#[derive(Default)]
pub struct SharedState {
    pub is_dismissed: AtomicBool,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

pub struct Worker<'a> {
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    evaluator: Evaluator<'a>,
    pub prober: Prober<'a>,
    pub timer: Timer<'a>,
    shared: &'a SharedState,
    handicap: Option<Handicap>,
    pub node_limit: u64,
    /// The mate search's turn ends when this thread has searched so many nodes.
    pub pause_at: u64,
    pub root_depth: Depth,
    /// Nearer the root, a null move is being verified and no other is tried.
    pub null_move_min_ply: Ply,
    pub nodes: u64,
    /// The other threads' nodes, as last heard.
    others_nodes: u64,
    pub deepest: Ply,
    pub stack: &'a mut Stack,
    /// The game's positions up to the root, and then the present path's.
    keys: Vec<Key>,
    root: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        tt: &'a TranspositionTable,
        memory: &'a mut Memory,
        prober: Prober<'a>,
        shared: &'a SharedState,
        request: &Request<'a>,
        timer: Timer<'a>,
    ) -> Worker<'a> {
        let (style, start) = (request.style, &Position::of(request.game.position()));
        let earlier = request.game.earlier_keys();
        let (keys, root) = ([earlier, &[start.key], &[0; MAX_PLY]].concat(), earlier.len());
        memory.stack.clear();
        memory.history.fade();
        let mut evaluator =
            Evaluator::new(style.evaluation, &mut memory.evaluator, start, MAX_PLY + 1);
        evaluator.knows_the_square = !style.ignores_the_square;
        evaluator.is_unscaled = style.is_unscaled;
        Worker {
            tt,
            history: &mut memory.history,
            evaluator,
            prober,
            timer,
            shared,
            handicap: request.style.handicap,
            node_limit: u64::MAX,
            pause_at: u64::MAX,
            root_depth: 0,
            null_move_min_ply: 0,
            nodes: 0,
            others_nodes: 0,
            deepest: 0,
            stack: &mut memory.stack,
            keys,
            root,
        }
    }

    const NODES_BETWEEN_REPORTS: u64 = 512;

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Aborted> {
        if self.all_nodes() >= self.node_limit {
            return Err(Aborted);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_REPORTS) {
            self.share_counts()?;
        }
        Ok(())
    }

    /// Counts a node and puts it on the path.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node) -> Result<(), Aborted> {
        self.count_node()?;
        self.deepest = self.deepest.max(node.ply);
        self.keys[self.root + node.ply] = node.pos.key;
        let frame = &mut self.stack[node.ply];
        frame.pv.clear();
        frame.occupied = node.pos.occupied();
        frame.threats.all = Bitboard::EMPTY;
        Ok(())
    }

    #[cold]
    fn share_counts(&mut self) -> Result<(), Aborted> {
        let before = self.shared.nodes.fetch_add(Self::NODES_BETWEEN_REPORTS, Relaxed);
        self.others_nodes = before + Self::NODES_BETWEEN_REPORTS - self.nodes;
        self.shared.table_hits.fetch_add(std::mem::take(&mut self.prober.hits), Relaxed);
        let is_paused = self.nodes >= self.pause_at;
        if is_paused || self.timer.must_stop() || self.shared.is_dismissed.load(Relaxed) {
            return Err(Aborted);
        }
        Ok(())
    }

    pub fn all_nodes(&self) -> u64 {
        self.nodes + self.others_nodes
    }

    pub fn all_table_hits(&self) -> u64 {
        self.prober.hits + self.shared.table_hits.load(Relaxed)
    }

    /// Turns a copy of a node into its child. Returning the child would copy it a second time.
    #[inline(always)]
    pub fn make_move(&mut self, node: &mut Node, mv: Move) {
        self.tt.prefetch(node.pos.likely_key_after(mv));
        let frame = &mut self.stack[node.ply];
        frame.piece_to = PieceTo::of(&node.pos, mv);
        frame.quiet = (!node.pos.is_noisy(mv)).then(|| Quiet::of(&node.pos, frame.threats.all, mv));
        let change = node.pos.make(mv);
        node.ply += 1;
        node.reversible = node.reversible.saturating_add(1).min(node.pos.clock as usize);
        self.evaluator.push(node.ply, &node.pos, change);
        self.history.correction.prefetch(&node.pos, self.stack.context(node.ply));
    }

    pub fn make_null_move(&mut self, node: &Node) -> Node {
        let frame = &mut self.stack[node.ply];
        (frame.piece_to, frame.quiet) = (PieceTo::default(), None);
        let mut child = Node { pos: node.pos.clone(), ply: node.ply + 1, reversible: 0 };
        child.pos.pass();
        self.evaluator.push(child.ply, &child.pos, Change::Pass);
        self.tt.prefetch(child.pos.key);
        child
    }

    /// The raw eval, as the TT keeps it.
    pub fn evaluate(&mut self, Node { pos, ply, .. }: &Node) -> Centipawns {
        let error = self.handicap.map_or(0, |handicap| handicap.error(pos.key));
        Score::centipawns(self.evaluator.evaluate(*ply, pos) + error).to_centipawns()
    }

    /// Also notes the static eval on the stack, and a new raw eval in the TT.
    #[inline(always)]
    pub fn node_info(&mut self, node: &Node, entry: Option<TtEntry>, is_pv_node: bool) -> NodeInfo {
        let raw_eval = (!node.pos.is_check())
            .then(|| entry.and_then(|entry| entry.raw_eval).unwrap_or_else(|| self.evaluate(node)));
        let correction = match raw_eval {
            Some(raw_eval) if !is_known(raw_eval) => {
                self.history.correction.of(&node.pos, self.stack.context(node.ply))
            }
            _ => 0,
        };
        let static_eval = raw_eval.map(|raw_eval| {
            Score::centipawns(scaling::for_clock(raw_eval, node.pos.clock) + correction)
        });
        self.stack[node.ply].static_eval = static_eval;
        let info = NodeInfo {
            tt_entry: entry
                .filter(|entry| entry.depth >= 0 && entry.holds_at(node.pos.clock, node.ply)),
            tt_move: entry.map_or(Move::NONE, |entry| entry.best),
            tt_pv: is_pv_node || entry.is_some_and(|entry| entry.tt_pv),
            raw_eval,
            static_eval,
            correction,
            is_improving: self.stack.is_improving(node.ply),
            excluded: Move::NONE,
        };
        if entry.is_none() && raw_eval.is_some() {
            let bare = info.entry(node, Move::NONE, Score::DRAW, Bound::Upper, -1);
            self.tt.store(node.pos.key, node.ply, bare);
        }
        info
    }

    /// Never at a PV node, whose line would be cut short.
    #[inline(always)]
    pub fn tt_cutoff(&self, node: &Node, entry: Option<TtEntry>, query: &Query) -> Option<Score> {
        let entry =
            entry.filter(|entry| !query.is_pv_node() && entry.depth >= query.depth.max(0))?;
        let holds =
            entry.decides(query.alpha, query.beta) && entry.holds_at(node.pos.clock, node.ply);
        holds.then_some(entry.score)
    }

    pub fn probe_in_time(&mut self, pos: &Position, ply: Ply, thorough: bool) -> Cutoff {
        let probed = self.prober.probe(pos, ply, thorough);
        // A probe may have waited for the disk.
        if self.timer.must_stop() { Err(Aborted) } else { Ok(probed) }
    }

    pub fn probe_tables(&mut self, node: &Node, query: &Query) -> Cutoff {
        let thorough = query.is_pv_node() || query.depth >= full_probe_min_depth();
        let probed = self.probe_in_time(&node.pos, node.ply, thorough)?;
        if let Some(score) = probed {
            let entry = TtEntry {
                best: Move::NONE,
                score,
                bound: Bound::Exact,
                depth: query.depth.max(0) + probe_depth_bonus(),
                clock: node.pos.clock,
                raw_eval: None,
                tt_pv: false,
            };
            self.tt.store(node.pos.key, node.ply, entry);
        }
        Ok(probed)
    }

    /// Repetition, dead positions and the fifty-move rule, which a mate overrides.
    #[inline(always)]
    pub fn score_by_rule(&self, node: &Node) -> Option<Score> {
        if node.pos.clock >= Clock::FIFTY_MOVES.plies() {
            let is_mate = node.pos.is_checkmate();
            return Some(if is_mate { Score::mated_in(node.ply) } else { Score::DRAW });
        }
        (node.pos.is_dead() || self.is_repetition(node)).then_some(Score::DRAW)
    }

    /// Whether a move goes back to a position of the present path, and so draws.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, node: &Node) -> bool {
        let earlier =
            (3..node.reversible.min(node.ply - 1) + 1).step_by(2).map(|back| node.ply - back);
        { earlier }
            .any(|ply| node.pos.can_reach(self.stack[ply].occupied, self.keys[self.root + ply]))
    }

    /// A third occurrence is a draw. So is a second inside the tree: what was best once is best again.
    #[inline(always)]
    fn is_repetition(&self, node: &Node) -> bool {
        let here = self.root + node.ply;
        let earlier = (2..node.reversible.min(here) / 2 + 1).map(|moves| here - 2 * moves);
        let mut same = earlier.filter(|&at| self.keys[at] == node.pos.key);
        same.next().is_some_and(|at| at > self.root || same.next().is_some())
    }
}
