//! Plays out the captures, so that only calm positions are evaluated.

use super::{
    alpha_beta::{Outlook, Query},
    params::{MAX_PLY, QUIESCENCE_FUTILITY_BASE},
    picker::{Picker, Quiets},
    score::{Bound, Score},
    worker::{Node, Searched, Worker},
};
use crate::board::{Checks, Play};

impl Worker<'_> {
    /// The node has been entered, and neither a rule nor the hash table has settled it.
    #[inline(always)]
    pub fn quiesce(
        &mut self,
        node: &Node,
        alpha: Score,
        beta: Score,
        outlook: &Outlook,
    ) -> Searched {
        // Out of check, the side to move may decline every capture.
        match outlook.estimate() {
            estimate if node.ply >= MAX_PLY - 1 => Ok(estimate.unwrap_or(Score::DRAW)),
            Some(estimate) if estimate >= beta => Ok(estimate),
            estimate => {
                let floor = estimate.unwrap_or(Score::mated_in(node.ply));
                self.try_captures(node, Query::between(alpha, beta, 0), floor, outlook)
            }
        }
    }

    fn try_captures(
        &mut self,
        node: &Node,
        query: Query,
        floor: Score,
        outlook: &Outlook,
    ) -> Searched {
        let (mut alpha, mut best_score, mut best) = (query.alpha.max(floor), floor, Play::NONE);
        let mut picker = Picker::of_all(outlook.hashed, Play::NONE, self.context(node.ply));
        if let Some(standing) = outlook.standing {
            // From far behind, an even trade will not do.
            let hope = standing + QUIESCENCE_FUTILITY_BASE;
            picker.want_only_gains_of((hope <= alpha).into());
        }
        while let Some(play) = picker.next(&node.state, self.history) {
            if let Some(standing) = outlook.standing
                && let hope = standing + QUIESCENCE_FUTILITY_BASE + node.state.gain(play)
                && hope <= alpha
                && !Checks::of(&node.state).include(&node.state, play)
            {
                best_score = best_score.max(hope);
                continue;
            }
            let child = self.child(node, play);
            let score = -self.enter_quiescence(&child, -query.beta, -alpha)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, play);
                if query.is_principal() {
                    self.extend_line(node.ply, play);
                }
                if score >= query.beta {
                    break;
                }
            }
            // Once a mate is ruled out, only sound captures can help.
            if !best_score.is_lost() {
                picker.want_only(Quiets::None, &node.state);
            }
        }
        let bound = if best_score >= query.beta { Bound::Lower } else { Bound::Upper };
        self.hash.store(
            node.state.key,
            node.ply,
            outlook.finding(node, best, best_score, bound, 0),
        );
        Ok(best_score)
    }

    #[inline(always)]
    fn enter_quiescence(&mut self, node: &Node, alpha: Score, beta: Score) -> Searched {
        self.enter(node)?;
        if let Some(score) = self.score_by_rule(node) {
            return Ok(score);
        }
        let (query, hashed) =
            (Query::between(alpha, beta, 0), self.hash.find(node.state.key, node.ply));
        if let Some(score) = self.score_by_hash(node, hashed, &query) {
            return Ok(score);
        }
        let outlook = self.survey(node, hashed, false);
        self.quiesce(node, alpha, beta, &outlook)
    }
}
