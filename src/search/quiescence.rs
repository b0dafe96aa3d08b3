//! Quiescence search: plays out the captures, so that only calm positions are evaluated.

use std::cell::LazyCell;

use super::{
    node::{Node, NodeInfo, Query},
    params::*,
    picker::{MovePicker, Quiets},
    score::{Bound, Score},
    worker::{Searched, Worker},
};
use crate::board::{Checks, Move};

impl Worker<'_> {
    /// The node has been entered, and neither a rule nor the transposition table has settled it.
    #[inline(always)]
    pub fn quiescence(
        &mut self,
        node: &Node,
        alpha: Score,
        beta: Score,
        info: &NodeInfo,
    ) -> Searched {
        // Stand pat: out of check, the side to move may decline every capture.
        match info.estimate() {
            estimate if node.ply >= MAX_PLY - 1 => Ok(estimate.unwrap_or(Score::DRAW)),
            Some(estimate) if estimate >= beta => Ok(estimate.tempered(beta, 0)),
            estimate => {
                let stand_pat = estimate.unwrap_or(Score::mated_in(node.ply));
                self.try_captures(node, Query::between(alpha, beta, 0), stand_pat, info)
            }
        }
    }

    fn try_captures(
        &mut self,
        node: &Node,
        query: Query,
        stand_pat: Score,
        info: &NodeInfo,
    ) -> Searched {
        let (mut alpha, mut best_score, mut best) =
            (query.alpha.max(stand_pat), stand_pat, Move::NONE);
        let mut picker = MovePicker::new(info.tt_move, Move::NONE, self.stack.context(node.ply));
        // For king and pawns alone, one move can turn a loss into a known draw.
        let has_pieces = node.pos.pieces(node.pos.turn).any();
        if let Some(static_eval) = info.static_eval {
            // From far behind, an even trade will not do.
            let futility = static_eval + quiescence_futility_base();
            picker.want_only_gains_of(if futility <= alpha { 1 } else { -quiescence_see_base() });
        }
        let (mut tried, checks) = (0, LazyCell::new(|| Checks::of(&node.pos)));
        while let Some(mv) = picker.next(&node.pos, self.history) {
            if tried >= quiescence_max_moves()
                && info.static_eval.is_some()
                && !self.stack[node.ply - 1].piece_to.ends_on(mv.to())
                && !checks.include(&node.pos, mv)
            {
                continue;
            }
            if let Some(static_eval) = info.static_eval.filter(|_| has_pieces)
                && let futility = static_eval + quiescence_futility_base() + node.pos.gain(mv)
                && futility <= alpha
                && !checks.include(&node.pos, mv)
            {
                best_score = best_score.max(futility);
                continue;
            }
            tried += 1;
            let mut child = node.clone();
            self.make_move(&mut child, mv);
            let score = -self.enter_quiescence(&child, -query.beta, -alpha)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, mv);
                if query.is_pv_node() {
                    self.stack.update_pv(node.ply, mv);
                }
                if score >= query.beta {
                    break;
                }
            }
            // Once a mate is ruled out, only sound captures can help.
            if !best_score.is_lost() && has_pieces {
                picker.want_only(Quiets::None);
            }
        }
        let best_score = best_score.tempered(query.beta, 0);
        let bound = if best_score >= query.beta { Bound::Lower } else { Bound::Upper };
        self.tt.store(node.pos.key, node.ply, info.entry(node, best, best_score, bound, 0));
        Ok(best_score)
    }

    #[inline(always)]
    fn enter_quiescence(&mut self, node: &Node, alpha: Score, beta: Score) -> Searched {
        self.enter(node)?;
        if let Some(score) = self.score_by_rule(node) {
            return Ok(score);
        }
        let (query, tt_entry) =
            (Query::between(alpha, beta, 0), self.tt.probe(node.pos.key, node.ply));
        if let Some(score) = self.tt_cutoff(node, tt_entry, &query) {
            return Ok(score);
        }
        if self.prober.is_in_reach(&node.pos)
            && let Some(score) = self.probe_tables(node, &query)?
        {
            return Ok(score);
        }
        let info = self.node_info(node, tt_entry, false);
        self.quiescence(node, alpha, beta, &info)
    }
}
