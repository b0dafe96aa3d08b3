//! Ways to settle a node without searching all its moves.

use super::{
    alpha_beta::{Outlook, Query},
    params::*,
    picker::Picker,
    score::{Bound, Score},
    worker::{Aborted, Node, Worker},
};
use crate::board::Play;

type Shortcut = Result<Option<Score>, Aborted>;

impl Worker<'_> {
    #[inline(always)]
    pub fn score_without_moves(
        &mut self,
        node: &Node,
        query: &Query,
        outlook: &Outlook,
    ) -> Shortcut {
        let may_guess = !query.is_principal() && !query.beta.is_decided();
        let Some(estimate) = outlook.estimate().filter(|_| may_guess) else {
            return Ok(None);
        };
        // No lead is safe from a mate.
        if is_far_ahead(estimate, query, outlook) && !self.path[node.ply].threats.presses_king {
            return Ok(Some(estimate.halfway_to(query.beta)));
        }
        if let Some(score) = self.score_by_passing(node, query, estimate)? {
            return Ok(Some(score));
        }
        self.score_by_strong_capture(node, query, outlook)
    }

    /// Null move: if even passing holds `beta`, a real move will. With only pawns, zugzwang is too common.
    fn score_by_passing(&mut self, node: &Node, query: &Query, estimate: Score) -> Shortcut {
        let lead = estimate.to_centipawns() - query.beta.to_centipawns();
        let has_pieces = node.state.pieces(node.state.turn).any();
        if query.depth < NULL_MOVE_MIN_DEPTH || lead < 0 || !has_pieces || node.follows_a_pass() {
            return Ok(None);
        }
        let depth = if self.path[node.ply].threats.presses_king {
            // Quiescence alone would not see a quiet mate.
            let extra = query.depth / PRESSED_NULL_MOVE_DEPTH_PER_EXTRA_PLY;
            (query.depth - PRESSED_NULL_MOVE_REDUCTION - extra).max(1)
        } else {
            let extra = query.depth / NULL_MOVE_DEPTH_PER_EXTRA_PLY
                + NULL_MOVE_MAX_LEAD_PLIES.min(lead / NULL_MOVE_LEAD_PER_EXTRA_PLY);
            query.depth - NULL_MOVE_REDUCTION - extra
        };
        let passed = self.after_passing(node);
        let score =
            -self.search(&passed, Query::whether(-query.alpha, depth, !query.expects_cut))?;
        // A mate that needs a pass proves nothing.
        Ok((score >= query.beta).then_some(if score.is_decided() { query.beta } else { score }))
    }

    /// ProbCut: a capture that is far above `beta` in a shallow search will hold it in a deep one.
    fn score_by_strong_capture(
        &mut self,
        node: &Node,
        query: &Query,
        outlook: &Outlook,
    ) -> Shortcut {
        let (target, depth) = (query.beta + PROBCUT_BASE, query.depth - PROBCUT_REDUCTION);
        let is_refuted = outlook.found.is_some_and(|f| f.depth > depth && f.score < target);
        let is_promising = query.depth >= PROBCUT_MIN_DEPTH && !is_refuted && !target.is_decided();
        let Some(standing) = outlook.standing.filter(|_| is_promising) else {
            return Ok(None);
        };
        let mut picker = Picker::of_all(outlook.hashed, Play::NONE, self.context(node.ply));
        picker.want_only_gains_of(target.to_centipawns() - standing.to_centipawns());
        while let Some(play) = picker.next(&node.state, self.history) {
            let child = self.child(node, play);
            let mut try_at =
                |depth| self.search(&child, Query::whether(-target + 1, depth, !query.expects_cut));
            if -try_at(0)? >= target
                && let score = -try_at(depth)?
                && score >= target
            {
                let finding = outlook.finding(node, play, score, Bound::Lower, depth + 1);
                self.hash.store(node.state.key, node.ply, finding);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}

/// Reverse futility: so far above `beta` that a few plies will not bring it down.
fn is_far_ahead(estimate: Score, query: &Query, outlook: &Outlook) -> bool {
    let margin = REVERSE_FUTILITY_MARGIN * (query.depth - Depth::from(outlook.is_improving));
    query.depth <= REVERSE_FUTILITY_MAX_DEPTH
        && estimate - margin.max(REVERSE_FUTILITY_LEAST) >= query.beta
}
