//! The root of the mate search: which first moves mate, and which are proven not to.

use super::{
    Cost, Finding, Moves, NEVER, Scene,
    params::*,
    proof::{Prover, cost_of},
};
use crate::{
    board::{Move, Position},
    search::{
        root::RootMove,
        score::{Bound, Ply, Score},
        worker::Aborted,
    },
};

/// A first move that has been neither proven nor refuted.
struct Candidate {
    mv: Move,
    cost: Cost,
    need: Cost,
}

/// It can be interrupted, and goes on from what the TT holds.
pub struct Solver {
    root: Position,
    moves: Moves,
    open: Vec<Candidate>,
    budget: Cost,
    step: Cost,
    /// The nodes spent on this budget, and on the one before.
    nodes: [u64; 2],
}

impl Solver {
    pub fn new(prover: &Prover, root: &Position, moves: Moves, allowed: &[Move]) -> Solver {
        let (scene, legal) = (Scene::new(root, moves.max(2)), root.legal_moves());
        let candidate = |(&mv, glance)| {
            let cost = cost_of(prover.policy.look(&scene, mv, glance));
            Candidate { mv, cost, need: cost }
        };
        let all = legal.iter().zip(prover.policy.glance(&scene, &legal));
        let open = all.filter(|(mv, _)| moves > 0 && allowed.contains(mv)).map(candidate).collect();
        let step = BUDGET_STEP;
        Solver { root: root.clone(), moves, open, budget: 0, step, nodes: [0; 2] }
    }

    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    pub fn leave_out(&mut self, mv: Move) {
        self.open.retain(|candidate| candidate.mv != mv);
    }

    /// Another first move that mates, and in how many moves. `None` if there is no other.
    pub fn next(&mut self, prover: &mut Prover) -> Result<Option<(Move, Moves)>, Aborted> {
        while let Some(candidate) = self.open.iter_mut().min_by_key(|candidate| candidate.need) {
            let Candidate { mv, cost, need } = *candidate;
            if need > self.budget {
                self.raise_budget(need);
                continue;
            }
            let before = prover.worker.nodes;
            let found = prover.defend(&self.root.after(mv), self.moves - 1, self.budget - cost);
            self.nodes[0] += prover.worker.nodes - before;
            match found? {
                Finding::Mate(rest) => {
                    self.leave_out(mv);
                    return Ok(Some((mv, rest + 1)));
                }
                Finding::Needs(NEVER) => self.leave_out(mv),
                Finding::Needs(need) => candidate.need = cost + need,
            }
        }
        Ok(None)
    }

    /// Each budget should take a few times the nodes of the last, or most work is done over.
    fn raise_budget(&mut self, need: Cost) {
        let [last, before] = self.nodes;
        self.step = match 100 * last < GROWTH_PERCENT * before {
            true => (self.step + 1 + self.step / 4).min(NEVER),
            false => (self.step - 1 - self.step / 4).max(LEAST_ROOT_STEP),
        };
        self.budget = (self.budget + self.step).max(need).min(NEVER - 1);
        self.nodes = [0, last];
    }

    /// With its line, unless the search is stopped first.
    pub fn solution(&self, prover: &mut Prover, mv: Move, length: Moves) -> RootMove {
        let (length, rest) = match prover.longest_defence(&self.root.after(mv), length - 1) {
            Ok(line) => (line.length + 1, line.moves),
            Err(Aborted) => (length, Vec::new()),
        };
        let (score, pv) = (Score::mate_in(2 * length as Ply - 1), [vec![mv], rest].concat());
        RootMove { score, bound: Bound::Exact, pv: pv.into(), nodes: 0 }
    }
}
