//! The mate search and alpha-beta take turns. Alpha-beta finds the mates that begin by winning
//! material, and the move to play if there is no mate.

use std::cmp::Reverse;

use clockmate_tables::{Clock, Outcome};

use super::{LONGEST_MATE, Moves, Policy, params::*, proof::Prover, solver::Solver};
use crate::{
    board::{Move, Position},
    search::{
        deepening::Milestone,
        node::Node,
        params::{Depth, MAX_DEPTH},
        request::Request,
        root::RootMove,
        table_root::Shortlist,
        worker::{Aborted, Worker},
    },
};

/// The state of one `go mate`.
struct Hunt<'a, 'w> {
    prover: Prover<'a, 'w>,
    request: &'a Request<'a>,
    listener: &'a mut dyn FnMut(Milestone),
    root: Node,
    /// Alpha-beta's, and the depth that it has finished.
    root_moves: Vec<RootMove>,
    depth: Depth,
    /// The first moves that mate in time, the fastest first.
    solutions: Vec<RootMove>,
}

impl Worker<'_> {
    /// Returns whether it is proven that no move mates in time but those that were reported.
    pub fn seek_mate(
        &mut self,
        request: &Request,
        shortlist: &Shortlist,
        listener: &mut dyn FnMut(Milestone),
    ) -> bool {
        let root = Node::root(Position::of(request.game.position()));
        let asked = request.limits.mate.unwrap_or(0);
        let moves = asked.min(LONGEST_MATE as u32) as Moves;
        let is_hopeless = shortlist.outcome.is_some_and(|outcome| outcome != Outcome::Win)
            || root.pos.clock >= Clock::FIFTY_MOVES.plies();
        // Not the shortlist: Syzygy's best moves need not be those that mate soonest.
        let allowed: Vec<Move> = request.allowed_moves().into_iter().map(Move::of).collect();
        let allowed = if is_hopeless { &[] } else { &allowed[..] };

        let root_moves = self.root_moves(&root, &shortlist.moves);
        let prover = Prover::new(self, request.game, root.pos.turn, Policy::built_in());
        let mut solver = Solver::new(&prover, &root.pos, moves, allowed);
        let solutions = Vec::new();
        let mut hunt = Hunt { prover, request, listener, root, root_moves, depth: 0, solutions };
        let _ = hunt.take_turns(&mut solver, &shortlist.moves).and_then(|()| hunt.shorten(allowed));
        hunt.report();
        solver.is_exhausted()
            && hunt.solutions.len() < request.variations.max(1)
            && (is_hopeless || asked == moves as u32)
    }
}

impl Hunt<'_, '_> {
    fn take_turns(&mut self, solver: &mut Solver, moves: &[shakmaty::Move]) -> Result<(), Aborted> {
        let (request, mut searched) = (self.request, 0);
        let wanted = request.variations.clamp(1, moves.len());
        let has_run_out = self.root.pos.clock >= Clock::FIFTY_MOVES.plies();
        while self.depth < request.last_depth() {
            let (worker, depth) = (&mut *self.prover.worker, self.depth + 1);
            let (root_moves, before) = (&mut self.root_moves, worker.nodes);
            let finished =
                worker.iterate(&self.root, root_moves, wanted, depth, moves, self.listener);
            searched += worker.nodes - before;
            self.depth += Depth::from(finished.is_ok() || depth == 1);
            // The first iteration always ends, so that there is a move worth playing.
            worker.node_limit = request.node_limit();
            for rank in 0..wanted {
                let found = &self.root_moves[rank];
                if request.is_mate_in_time(found.score) && !has_run_out {
                    solver.leave_out(found.pv[0]);
                    self.add(found.clone());
                }
            }
            finished?;
            self.report();

            let is_last = depth == MAX_DEPTH && request.limits.depth.is_none();
            let share = if is_last { u64::MAX } else { searched * NODES_RATIO };
            while self.solutions.len() < request.variations.max(1) && self.find(solver, share)? {}
            let is_over = solver.is_exhausted() && depth >= FALLBACK_DEPTH;
            if is_over || self.solutions.len() >= request.variations.max(1) {
                break;
            }
            if self.prover.worker.timer.should_stop() {
                return Err(Aborted);
            }
        }
        Ok(())
    }

    /// The first proof is seldom the shortest, if more moves were allowed than it takes.
    fn shorten(&mut self, allowed: &[Move]) -> Result<(), Aborted> {
        let nodes = self.prover.worker.nodes;
        let until = nodes + nodes.max(SHORTENING_NODES);
        while let Some(length) = self.solutions.first().and_then(|best| best.score.moves_to_mate())
        {
            let mut solver =
                Solver::new(&self.prover, &self.root.pos, (length - 1).min(LONGEST_MATE), allowed);
            if !self.find(&mut solver, until)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether another solution turned up before the thread had searched so many nodes in all.
    fn find(&mut self, solver: &mut Solver, until: u64) -> Result<bool, Aborted> {
        self.prover.worker.pause_at = until;
        let found = solver.next(&mut self.prover);
        self.prover.worker.pause_at = u64::MAX;
        match found {
            Ok(Some((mv, length))) => {
                let solution = solver.solution(&mut self.prover, mv, length);
                self.add(solution);
                self.report();
                Ok(true)
            }
            Err(Aborted) if self.prover.worker.nodes < until => Err(Aborted),
            _ => Ok(false),
        }
    }

    fn add(&mut self, solution: RootMove) {
        self.solutions.push(solution);
        self.solutions = best_of_each(std::mem::take(&mut self.solutions));
    }

    fn report(&mut self) {
        let wanted = self.request.variations.max(1);
        let searched = self.root_moves.iter().take(wanted);
        let mut best = best_of_each(self.solutions.iter().chain(searched).cloned().collect());
        best.truncate(wanted);
        (self.listener)(Milestone::Iteration(self.prover.worker, self.depth, &mut best));
        // The report has added the tables' lines, which the last one may have no time for.
        for solution in &mut self.solutions {
            if let Some(whole) = best.iter().find(|whole| whole.pv[0] == solution.pv[0]) {
                solution.clone_from(whole);
            }
        }
    }
}

/// Each first move once, the best first.
fn best_of_each(mut lines: Vec<RootMove>) -> Vec<RootMove> {
    lines.sort_by_key(|line| Reverse((line.score, line.pv.len())));
    let mut seen = rustc_hash::FxHashSet::default();
    lines.retain(|line| seen.insert(line.pv[0].0));
    lines
}
