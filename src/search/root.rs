//! One iteration over the root's moves.

use arrayvec::ArrayVec;
use clockmate_tables::Clock;
use smallvec::{SmallVec, smallvec};

use super::{
    history_updates,
    node::{Node, Query, Trial},
    params::*,
    picker::MovePicker,
    reductions,
    score::{Bound, Score},
    worker::{Aborted, Searched, Worker},
};
use crate::board::{MOST_MOVES, Move, Threats};

/// A move of the root, as last searched.
#[derive(Clone)]
pub struct RootMove {
    pub score: Score,
    pub bound: Bound,
    /// Most are never longer than the move itself, and take nothing from the heap.
    pub pv: SmallVec<[Move; 8]>,
    pub nodes: u64,
}

/// Hears each move before it is searched, and how many came before it.
type OnMove<'a> = &'a mut dyn FnMut(Move, usize);

impl Worker<'_> {
    pub fn root_moves(&mut self, root: &Node, moves: &[shakmaty::Move]) -> Vec<RootMove> {
        let score = Score::centipawns(self.evaluate(root));
        let tt_entry = self.tt.probe(root.pos.key, 0);
        let info = self.node_info(root, tt_entry, true);
        self.stack[0].threats = Threats::of(&root.pos);
        let mut picker = MovePicker::new(info.tt_move, Move::NONE, self.stack.context(0));
        picker.heed(self.stack[0].threats);
        let allowed: ArrayVec<_, MOST_MOVES> = moves.iter().map(|&mv| Move::of(mv).0).collect();
        std::iter::from_fn(|| picker.next(&root.pos, self.history))
            .filter(|mv| allowed.contains(&mv.0))
            .map(|mv| RootMove { score, bound: Bound::Exact, pv: smallvec![mv], nodes: 0 })
            .collect()
    }

    /// Brings the best move to the front, within a window about the last score that widens
    /// when it fails.
    pub fn aspiration_search(
        &mut self,
        root: &Node,
        root_moves: &mut [RootMove],
        depth: Depth,
        on_move: OnMove,
    ) -> Result<(), Aborted> {
        self.root_depth = depth;
        let expected = root_moves[0].score;
        let mut width =
            aspiration_base() + expected.to_centipawns().abs() / aspiration_score_divisor();
        let mut query = Query::between(-Score::INFINITY, Score::INFINITY, depth);
        if depth >= aspiration_min_depth() && !expected.is_decided() {
            (query.alpha, query.beta) = (expected - width, expected + width);
        }
        loop {
            let score = self.search_root(root, root_moves, query, on_move)?;
            if score <= query.alpha {
                query.beta = query.beta.halfway_to(query.alpha).max(query.alpha + 2);
                (query.alpha, query.depth) = ((score - width).max(-Score::INFINITY), depth);
            } else if score >= query.beta {
                query.beta = (score + width).min(Score::INFINITY);
                let retreat = Depth::from(!score.is_decided());
                query.depth = (query.depth - retreat).max(depth - aspiration_max_reduction());
            } else {
                root_moves[0].bound = Bound::Exact;
                return Ok(());
            }
            width += width * aspiration_growth_percent() / 100;
        }
    }

    /// A move goes to the front as soon as it proves best, so an aborted pass still counts.
    fn search_root(
        &mut self,
        root: &Node,
        root_moves: &mut [RootMove],
        mut query: Query,
        on_move: OnMove,
    ) -> Searched {
        let mut best = -Score::INFINITY;
        for tried in 0..root_moves.len() {
            let (mv, nodes_before) = (root_moves[tried].pv[0], self.nodes);
            on_move(mv, tried);
            let mut child = root.clone();
            self.make_move(&mut child, mv);
            let trial = Trial {
                mv,
                number: tried as i32 + 1,
                is_noisy: root.pos.is_noisy(mv) || child.pos.is_check(),
                is_check: false,
                pattern: None,
                history: self.history.of(&root.pos, self.stack.context(0), mv),
            };
            self.stack[0].number = trial.number;
            let score =
                if child.pos.clock >= Clock::FIFTY_MOVES.plies() && !child.pos.is_checkmate() {
                    self.unclaimed_draw(&child, query.depth)?
                } else {
                    let reduction = reductions::root_lmr(&trial, query.depth);
                    self.search_child(&child, query, (tried > 0).then_some(reduction), best)?
                };
            root_moves[tried].nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > query.alpha {
                self.stack.update_pv(0, mv);
                let root_move = &mut root_moves[tried];
                root_move.score = score;
                // A loss is not proven until every move has been tried.
                let may_rise = score >= query.beta || score.is_lost();
                root_move.bound = if may_rise { Bound::Lower } else { Bound::Exact };
                root_move.pv = SmallVec::from_slice(&self.stack[0].pv);
                root_moves[..=tried].rotate_right(1);
                if score >= query.beta {
                    history_updates::after_cutoff(
                        self.history,
                        self.stack,
                        root,
                        &trial,
                        &[],
                        query.depth,
                    );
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
        let depth = depth.min(unclaimed_draw_max_depth());
        let query = Query::between(-Score::INFINITY, Score::INFINITY, depth);
        let beyond = -self.search(&child.with_fresh_clock(), query)?;
        self.stack[child.ply].pv.clear();
        let trace = beyond.to_centipawns() / unclaimed_draw_divisor();
        Ok(Score::centipawns(trace.clamp(-unclaimed_draw_max(), unclaimed_draw_max())))
    }
}
