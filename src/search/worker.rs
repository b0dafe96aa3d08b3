//! One thread's state in one search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use clockmate_tables::Clock;
use shakmaty::Bitboard;

use super::{
    Handicap, Request,
    hash::HashTable,
    history::{Arrival, Context, History, Quiet},
    limits::Timer,
    params::{Depth, MAX_PLY},
    probing::Prober,
    score::{Ply, Score},
};
use crate::{
    board::{Key, Play, State, Threats},
    eval::{Centipawns, Evaluator, scaling},
    game,
};

/// A limit was reached; whatever was being searched is void.
pub struct Aborted;

pub type Searched = Result<Score, Aborted>;

/// A position in the tree.
#[derive(Clone)]
pub struct Node {
    pub state: State,
    pub ply: Ply,
    /// How many plies back an equal position could lie; 0 after a pass, too.
    reversible: usize,
}

impl Node {
    pub fn root(state: State) -> Node {
        Node { state, ply: 0, reversible: usize::MAX }
    }

    pub fn with_fresh_clock(&self) -> Node {
        let mut node = self.clone();
        (node.state.clock, node.reversible) = (0, 0);
        node
    }

    pub fn follows_a_pass(&self) -> bool {
        self.reversible == 0 && self.state.clock > 0
    }
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub history: Box<History>,
    pub evaluator: Evaluator,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory { history: History::new(), evaluator: Evaluator::default() }
    }
}

/// What the threads of one search tell each other.
#[derive(Default)]
pub struct Crew {
    pub is_dismissed: AtomicBool,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

/// One ply of the present path.
#[derive(Clone, Default)]
pub struct Frame {
    /// The move being searched.
    arrival: Arrival,
    /// The same, if it is quiet.
    pub quiet: Option<Quiet>,
    /// By how many plies it was reduced.
    pub reduction: Depth,
    /// None are noted in quiescence.
    pub threats: Threats,
    /// How often a move has refuted something here, since the ply two above was entered.
    pub cutoffs: u32,
    /// The corrected evaluation; `None` in check.
    pub standing: Option<Score>,
    /// The last quiet move that refuted something here.
    pub killer: Play,
    /// The best line from here.
    pub line: Vec<Play>,
}

pub struct Worker<'a> {
    pub hash: &'a HashTable,
    pub history: &'a mut History,
    evaluator: &'a mut Evaluator,
    pub prober: Prober<'a>,
    pub timer: Timer<'a>,
    crew: &'a Crew,
    handicap: Option<Handicap>,
    pub node_limit: u64,
    /// No move is pruned or reduced.
    pub is_exhaustive: bool,
    pub root_depth: Depth,
    pub nodes: u64,
    /// The crew's nodes but for this thread's, as last heard.
    others_nodes: u64,
    pub deepest: Ply,
    pub path: Vec<Frame>,
    /// The game's positions up to the root, and then the present path's.
    keys: Vec<Key>,
    root: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        hash: &'a HashTable,
        memory: &'a mut Memory,
        prober: Prober<'a>,
        crew: &'a Crew,
        request: &Request,
        timer: Timer<'a>,
    ) -> Worker<'a> {
        let mut keys: Vec<Key> = request.game.history().map(game::key_of).collect();
        let root = keys.len() - 1;
        keys.resize(keys.len() + MAX_PLY, 0);
        memory.evaluator.knows_the_square = !request.style.ignores_the_square;
        Worker {
            hash,
            history: &mut memory.history,
            evaluator: &mut memory.evaluator,
            prober,
            timer,
            crew,
            handicap: request.style.handicap,
            node_limit: u64::MAX,
            is_exhaustive: false,
            root_depth: 0,
            nodes: 0,
            others_nodes: 0,
            deepest: 0,
            path: vec![Frame::default(); MAX_PLY + 2],
            keys,
            root,
        }
    }

    const NODES_BETWEEN_REPORTS: u64 = 512;

    /// Counts a node and puts it on the path.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node) -> Result<(), Aborted> {
        if self.all_nodes() >= self.node_limit {
            return Err(Aborted);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_REPORTS) {
            self.report_to_crew()?;
        }
        self.deepest = self.deepest.max(node.ply);
        self.keys[self.root + node.ply] = node.state.key;
        let frame = &mut self.path[node.ply];
        frame.line.clear();
        frame.threats.all = Bitboard::EMPTY;
        Ok(())
    }

    #[cold]
    fn report_to_crew(&mut self) -> Result<(), Aborted> {
        let before = self.crew.nodes.fetch_add(Self::NODES_BETWEEN_REPORTS, Relaxed);
        self.others_nodes = before + Self::NODES_BETWEEN_REPORTS - self.nodes;
        self.crew.table_hits.fetch_add(std::mem::take(&mut self.prober.hits), Relaxed);
        if self.timer.must_stop() || self.crew.is_dismissed.load(Relaxed) {
            return Err(Aborted);
        }
        Ok(())
    }

    pub fn all_nodes(&self) -> u64 {
        self.nodes + self.others_nodes
    }

    pub fn all_table_hits(&self) -> u64 {
        self.prober.hits + self.crew.table_hits.load(Relaxed)
    }

    #[inline(always)]
    pub fn child(&mut self, node: &Node, play: Play) -> Node {
        self.hash.prefetch(node.state.likely_key_after(play));
        let frame = &mut self.path[node.ply];
        frame.arrival = Arrival::of(&node.state, play);
        frame.quiet =
            (!node.state.is_noisy(play)).then(|| Quiet::of(&node.state, frame.threats.all, play));
        let mut child = node.clone();
        child.state.make(play);
        child.ply += 1;
        self.evaluator.prefetch(&child.state);
        self.history.prefetch_correction(&child.state, self.context(child.ply));
        child.reversible = node.reversible.saturating_add(1).min(child.state.clock as usize);
        child
    }

    pub fn after_passing(&mut self, node: &Node) -> Node {
        let frame = &mut self.path[node.ply];
        (frame.arrival, frame.quiet) = (Arrival::default(), None);
        let mut child = Node { state: node.state.clone(), ply: node.ply + 1, reversible: 0 };
        child.state.pass();
        self.hash.prefetch(child.state.key);
        child
    }

    #[inline(always)]
    pub fn context(&self, ply: Ply) -> Context {
        let back = |plies| self.path.get(ply.wrapping_sub(plies)).map(|frame| frame.arrival);
        let earlier = [back(1), back(2), back(4)].map(Option::unwrap_or_default);
        Context { earlier, attacked: self.path[ply].threats.all }
    }

    /// The evaluation as it is hashed.
    pub fn evaluate(&mut self, state: &State) -> Centipawns {
        let error = self.handicap.map_or(0, |handicap| handicap.error(state.key));
        Score::centipawns(self.evaluator.evaluate(state) + error).to_centipawns()
    }

    /// An evaluation, with what the clock and earlier searches say of it.
    #[inline(always)]
    pub fn corrected(&self, node: &Node, evaluation: Centipawns) -> Score {
        let correction = self.history.correction(&node.state, self.context(node.ply));
        Score::centipawns(scaling::for_clock(evaluation, node.state.clock) + correction)
    }

    /// Repetition, dead positions and the fifty-move rule, which a mate overrides.
    #[inline(always)]
    pub fn score_by_rule(&self, node: &Node) -> Option<Score> {
        if node.state.clock >= Clock::FIFTY_MOVES.plies() {
            let is_mate = node.state.is_checkmate();
            return Some(if is_mate { Score::mated_in(node.ply) } else { Score::DRAW });
        }
        (node.state.is_dead() || self.is_repetition(node)).then_some(Score::DRAW)
    }

    /// A third occurrence is a draw. So is a second inside the tree: what was best once is best again.
    #[inline(always)]
    fn is_repetition(&self, node: &Node) -> bool {
        let here = self.root + node.ply;
        let earlier = (2..node.reversible.min(here) / 2 + 1).map(|moves| here - 2 * moves);
        let mut same = earlier.filter(|&at| self.keys[at] == node.state.key);
        same.next().is_some_and(|at| at > self.root || same.next().is_some())
    }

    /// `play` is the new best at `ply`; the line found after it follows.
    pub fn extend_line(&mut self, ply: Ply, play: Play) {
        if let [here, next, ..] = &mut self.path[ply..] {
            here.line.clear();
            here.line.push(play);
            here.line.extend_from_slice(&next.line);
        }
    }
}
