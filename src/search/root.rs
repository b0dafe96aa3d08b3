//! One iteration over the root's moves.

use clockmate_tables::Clock;
use shakmaty::Move;

use super::{
    Bound, Score,
    alpha_beta::Query,
    params::*,
    picker::Picker,
    selection::Trial,
    worker::{Aborted, Node, Searched, Worker},
};
use crate::board::Play;

/// A move of the root, as last searched.
#[derive(Clone)]
pub struct Candidate {
    pub score: Score,
    pub bound: Bound,
    pub line: Vec<Play>,
    pub nodes: u64,
}

impl Worker<'_> {
    pub fn candidates(&mut self, root: &Node, moves: &[Move]) -> Vec<Candidate> {
        let score = Score::centipawns(self.evaluate(&root.state));
        let hashed = self.hash.find(root.state.key, 0);
        let outlook = self.survey(root, hashed, true);
        let mut picker = Picker::of_all(outlook.hashed, Play::NONE, self.context(0));
        std::iter::from_fn(|| picker.next(&root.state, self.history))
            .filter(|&play| moves.iter().any(|&allowed| Play::of(allowed) == play))
            .map(|play| Candidate { score, bound: Bound::Exact, line: vec![play], nodes: 0 })
            .collect()
    }

    /// Brings the best candidate to the front. It expects about the last score, and widens the
    /// window when that proves wrong.
    pub fn aspire(
        &mut self,
        root: &Node,
        candidates: &mut [Candidate],
        depth: Depth,
    ) -> Result<(), Aborted> {
        self.root_depth = depth;
        let expected = candidates[0].score;
        let mut width = ASPIRATION_WINDOW + expected.to_centipawns().abs() / 16;
        let mut query = Query::between(-Score::INFINITY, Score::INFINITY, depth);
        if depth >= ASPIRATION_MIN_DEPTH && !expected.is_decided() && !self.is_exhaustive {
            (query.alpha, query.beta) = (expected - width, expected + width);
        }
        loop {
            let score = self.search_root(root, candidates, query)?;
            if score <= query.alpha {
                (query.alpha, query.depth) = ((score - width).max(-Score::INFINITY), depth);
            } else if score >= query.beta {
                query.beta = (score + width).min(Score::INFINITY);
                let retreat = Depth::from(!score.is_decided());
                query.depth = (query.depth - retreat).max(depth - ASPIRATION_MAX_RETREAT);
            } else {
                candidates[0].bound = Bound::Exact;
                return Ok(());
            }
            width += width / 2;
        }
    }

    /// A move goes to the front as soon as it proves best, so an aborted pass still counts.
    fn search_root(
        &mut self,
        root: &Node,
        candidates: &mut [Candidate],
        mut query: Query,
    ) -> Searched {
        let mut best = -Score::INFINITY;
        for tried in 0..candidates.len() {
            let (play, nodes_before) = (candidates[tried].line[0], self.nodes);
            let child = self.child(root, play);
            let score = if child.state.clock >= Clock::FIFTY_MOVES.plies()
                && !child.state.is_checkmate()
            {
                self.unclaimed_draw(&child, query.depth)?
            } else {
                let is_noisy = root.state.is_noisy(play) || child.state.is_check();
                let trial =
                    Trial { play, number: tried as i32 + 1, is_noisy, is_check: false, merit: 0 };
                let parts = trial.usual_reduction(query.depth) - PRINCIPAL_RELIEF;
                self.search_child(&child, query, (tried > 0).then_some(parts / PLY_PARTS))?
            };
            candidates[tried].nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > query.alpha {
                self.extend_line(0, play);
                let candidate = &mut candidates[tried];
                candidate.score = score;
                // A loss is not proven until every move has been tried.
                let may_rise = score >= query.beta || score.is_lost();
                candidate.bound = if may_rise { Bound::Lower } else { Bound::Exact };
                candidate.line.clone_from(&self.path[0].line);
                candidates[..=tried].rotate_right(1);
                if score >= query.beta {
                    break;
                }
                query.alpha = score;
            }
        }
        Ok(best)
    }

    /// All moves that run out the clock draw, but the game goes on if nobody claims. So they
    /// differ by a trace of what would follow, and no piece is left hanging.
    fn unclaimed_draw(&mut self, child: &Node, depth: Depth) -> Searched {
        let depth = depth.min(UNCLAIMED_DRAW_MAX_DEPTH);
        let query = Query::between(-Score::INFINITY, Score::INFINITY, depth);
        let outlook = -self.search(&child.with_fresh_clock(), query)?;
        self.path[child.ply].line.clear();
        let trace = outlook.to_centipawns() / UNCLAIMED_DRAW_DIVISOR;
        Ok(Score::centipawns(trace.clamp(-UNCLAIMED_DRAW_CAP, UNCLAIMED_DRAW_CAP)))
    }
}
