//! What the histories and the hash table learn from a node.

use super::{
    alpha_beta::{Outlook, Query},
    history,
    params::*,
    score::{Bound, Score},
    worker::{Node, Worker},
};
use crate::{board::Play, eval::Centipawns};

impl Worker<'_> {
    /// `best` caused a cutoff, after the `failures` did not.
    pub fn reward(&mut self, node: &Node, best: Play, failures: &[Play], depth: Depth) {
        let (state, context, step) =
            (&node.state, self.context(node.ply), history::step_for(depth));
        let is_quiet = !state.is_noisy(best);
        self.path[node.ply].cutoffs += 1;
        if is_quiet {
            self.path[node.ply].killer = best;
        }
        self.history.reward(state, context, best, step);
        // A capture's success says nothing against the quiet moves.
        for &play in failures.iter().filter(|&&play| is_quiet || state.is_noisy(play)) {
            self.history.reward(state, context, play, -step);
        }
    }

    pub fn remember(
        &mut self,
        node: &Node,
        best: Play,
        score: Score,
        query: &Query,
        outlook: &Outlook,
    ) {
        let bound = match best {
            Play::NONE => Bound::Upper,
            _ if score >= query.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        let finding = outlook.finding(node, best, score, bound, query.depth);
        self.hash.store(node.state.key, node.ply, finding);
        if best == Play::NONE {
            self.reward_unanswered(node, score, query, outlook);
        }

        if let Some(standing) = outlook.standing
            && (best == Play::NONE || !node.state.is_noisy(best))
            && finding.decides(standing, standing)
        {
            let error = score.to_centipawns() - standing.to_centipawns();
            self.history.correct(&node.state, self.context(node.ply), error, query.depth);
        }
    }

    /// No move here reached `alpha`, which speaks for the move before. It counts as far as it
    /// was news.
    fn reward_unanswered(&mut self, node: &Node, score: Score, query: &Query, outlook: &Outlook) {
        let reasons = [
            query.is_principal() || query.expects_cut,
            outlook.standing.is_some_and(|standing| score < standing - UNANSWERED_FALL_BASE),
            query.depth >= UNANSWERED_DEEP,
        ];
        let halves: i32 = reasons.into_iter().map(i32::from).sum();
        if let Some(quiet) = self.path[node.ply - 1].quiet.filter(|_| halves > 0) {
            let step = history::step_for(query.depth) * halves / 2;
            self.history.reward_quiet(quiet, self.context(node.ply - 1), step);
        }
    }

    /// The move that led here added `gain` to its player's evaluation.
    #[inline(always)]
    pub fn reward_gain(&mut self, node: &Node, gain: Centipawns) {
        if let Some(quiet) = self.path[node.ply - 1].quiet {
            let step = GAIN_STEP * (gain - USUAL_GAIN);
            self.history.reward_route(quiet, step.clamp(-GAIN_MAX_STEP, GAIN_MAX_STEP));
        }
    }
}
