//! The main search's loop over a node's moves, and what is learnt from it.

use arrayvec::ArrayVec;

use super::{
    alpha_beta::{Outlook, Query},
    history,
    params::*,
    picker::Picker,
    score::{Bound, Score},
    selection::{Skip, Trial},
    worker::{Aborted, Node, Searched, Worker},
};
use crate::board::Play;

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

        let mut picker = Picker::of_all(outlook.hashed, killer, context);
        while let Some(play) = picker.next(state, self.history) {
            if play == outlook.excluded {
                continue;
            }
            number += 1;
            let is_noisy = state.is_noisy(play);
            let merit = match is_noisy {
                true => self.history.of_noisy(state, play),
                false => self.history.of_quiet(state, context, play),
            };
            let trial = Trial { play, number, is_noisy, merit };
            if !best_score.is_lost() && !self.is_exhaustive {
                let skip = trial.skip(state, &query, outlook);
                picker.skips_quiets |= matches!(skip, Skip::AllQuiets);
                if !matches!(skip, Skip::Nothing) {
                    continue;
                }
            }
            let extension = match self.standout(node, play, &query, outlook)? {
                Standout::Extend(plies) => plies,
                Standout::Cut(score) => return Ok(score),
            };

            let child = self.child(node, play);
            let reduction = trial.reduction([state, &child.state], &query, outlook, killer);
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
            let mut score = -self.search(child, first)?;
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

    /// `best` caused a cutoff, after the `failures` did not.
    fn reward(&mut self, node: &Node, best: Play, failures: &[Play], depth: Depth) {
        let (state, context, step) =
            (&node.state, self.context(node.ply), history::step_for(depth));
        let is_quiet = !state.is_noisy(best);
        if is_quiet {
            self.path[node.ply].killer = best;
        }
        self.history.reward(state, context, best, step);
        // A capture's success says nothing against the quiet moves.
        for &play in failures.iter().filter(|&&play| is_quiet || state.is_noisy(play)) {
            self.history.reward(state, context, play, -step);
        }
    }

    fn remember(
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

        if let Some(standing) = outlook.standing
            && (best == Play::NONE || !node.state.is_noisy(best))
            && finding.decides(standing, standing)
        {
            let error = score.to_centipawns() - standing.to_centipawns();
            self.history.correct(&node.state, self.context(node.ply), error, query.depth);
        }
    }
}
