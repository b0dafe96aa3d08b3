//! The main search's loop over a node's moves.

use arrayvec::ArrayVec;

use super::{
    alpha_beta::{Outlook, Query},
    params::*,
    picker::{Picker, Quiets},
    score::{Bound, Score},
    selection::{self, Skip, Trial},
    worker::{Aborted, Node, Searched, Worker},
};
use crate::board::{Checks, Play};

/// How the hashed move stands among the others.
enum Standout {
    Extend(Depth),
    /// Another move holds `beta` too, so one of the two surely will.
    Cut(Score),
}

impl Worker<'_> {
    pub fn search_moves(&mut self, node: &Node, mut query: Query, outlook: &Outlook) -> Searched {
        let (state, context, killer) =
            (&node.state, self.context(node.ply), self.path[node.ply].killer);
        let is_principal = query.is_principal();
        let (mut best_score, mut best, mut number) = (-Score::INFINITY, Play::NONE, 0);
        let mut failures = ArrayVec::<Play, 40>::new();

        let is_exhaustive = self.is_exhaustive;
        let may_skip = |best_score: Score| !best_score.is_lost() && !is_exhaustive;

        let mut picker = Picker::of_all(outlook.hashed, killer, context);
        picker.heed(self.path[node.ply].threats);
        let checks = Checks::of(state);
        while let Some(play) = picker.next(state, self.history) {
            if play == outlook.excluded {
                continue;
            }
            number += 1;
            self.hash.prefetch(state.likely_key_after(play));
            let is_noisy = state.is_noisy(play);
            let merit = match is_noisy {
                true => self.history.of_noisy(state, play),
                false => self.history.of_quiets(context).of(state, play),
            };
            let trial =
                Trial { play, number, is_noisy, is_check: checks.include(state, play), merit };
            if may_skip(best_score) {
                let skip = trial.skip(state, &query, outlook);
                if matches!(skip, Skip::AllQuiets) {
                    picker.want_only(Quiets::Checks, state);
                }
                if !matches!(skip, Skip::Nothing) {
                    continue;
                }
            }
            let extension = match self.standout(node, play, &query, outlook)? {
                Standout::Extend(plies) => plies,
                Standout::Cut(score) => return Ok(score),
            };

            let child = self.child(node, play);
            let reduction = trial.reduction(state, &query, outlook, &self.path[node.ply..]);
            let deeper = Query { depth: query.depth + extension, ..query };
            let score = self.search_child(&child, deeper, (number > 1).then_some(reduction))?;

            best_score = best_score.max(score);
            if score > query.alpha {
                best = play;
                if is_principal {
                    self.extend_line(node.ply, play);
                }
                if score >= query.beta {
                    self.reward(node, play, &failures, query.depth);
                    break;
                }
                query.alpha = score;
            } else {
                let _ = failures.try_push(play);
            }
            if may_skip(best_score) && selection::is_past_quiets(number, &query, outlook) {
                picker.want_only(Quiets::Checks, state);
            }
        }

        if outlook.excluded != Play::NONE {
            return Ok(if number == 0 { query.alpha } else { best_score });
        }
        if number == 0 {
            return Ok(if state.is_check() { Score::mated_in(node.ply) } else { Score::DRAW });
        }
        self.remember(node, best, best_score, &query, outlook);
        Ok(best_score)
    }

    /// The parent's `query`, answered for one child. Any but the first is tried with a null
    /// window and a reduction, and more fully as it proves good.
    #[inline(always)]
    pub fn search_child(
        &mut self,
        child: &Node,
        query: Query,
        reduction: Option<Depth>,
    ) -> Searched {
        let Query { alpha, beta, expects_cut, .. } = query;
        let mut depth = query.depth - 1;
        if let Some(reduction) = reduction.map(|plies| if self.is_exhaustive { 0 } else { plies }) {
            let reduced = (depth - reduction).max(1).min(depth);
            let is_reduced = reduced < depth;
            let first = Query::whether(-alpha, reduced, is_reduced || !expects_cut);
            self.path[child.ply - 1].reduction = depth - reduced;
            let mut score = -self.search(child, first)?;
            self.path[child.ply - 1].reduction = 0;
            if score > alpha && is_reduced {
                depth += Depth::from(score > alpha + DEEPER_BASE + 2 * depth);
                score = -self.search(child, Query::whether(-alpha, depth, !expects_cut))?;
            }
            if score <= alpha || !query.is_principal() {
                return Ok(score);
            }
        }
        let expects_cut = !query.is_principal() && !expects_cut;
        Ok(-self.search(child, Query { alpha: -beta, beta: -alpha, depth, expects_cut })?)
    }

    /// Singular extension: a hashed move that no other comes near is searched deeper.
    #[inline(always)]
    fn standout(
        &mut self,
        node: &Node,
        play: Play,
        query: &Query,
        outlook: &Outlook,
    ) -> Result<Standout, Aborted> {
        let depth = query.depth;
        let may_extend = play == outlook.hashed
            && depth >= SINGULAR_MIN_DEPTH
            && !self.is_exhaustive
            && node.ply as Depth + depth < 2 * self.root_depth;
        let trusted = outlook.found.filter(|found| {
            may_extend
                && found.depth >= depth - SINGULAR_DEPTH_SLACK
                && found.bound != Bound::Upper
                && !found.score.is_decided()
        });
        let Some(found) = trusted else {
            return Ok(Standout::Extend(0));
        };
        let near = found.score - SINGULAR_MARGIN * depth;
        let without = Outlook { excluded: play, hashed: Play::NONE, ..*outlook };
        let shallow = Query::whether(near, (depth - 1) / 2, query.expects_cut);
        let others = self.search_moves(node, shallow, &without)?;
        Ok(if others < near {
            let is_far = !query.is_principal() && others < near - DOUBLY_SINGULAR_BASE;
            Standout::Extend(1 + Depth::from(is_far))
        } else if near >= query.beta {
            Standout::Cut(near)
        } else {
            Standout::Extend(-Depth::from(found.score >= query.beta || query.expects_cut))
        })
    }
}
