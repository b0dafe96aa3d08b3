//! One node of the main search, from top to bottom. The rules that its steps ask are in
//! [`pruning`], [`reductions`] and [`extensions`].

use arrayvec::ArrayVec;

use super::{
    extensions::{self, Singular},
    history_updates,
    node::{Node, NodeInfo, Query, Trial},
    params::{Depth, MAX_MALUS_MOVES, MAX_PLY, pattern_history_percent},
    picker::{MovePicker, Quiets},
    pruning::{self, Prune},
    reductions,
    score::{Bound, Score},
    worker::{Aborted, Cutoff, Searched, Worker},
};
use crate::board::{Checks, Move, Threats};

impl Worker<'_> {
    /// The node's score if it lies between `alpha` and `beta`, and else a bound on it.
    pub fn search(&mut self, node: &Node, mut query: Query) -> Searched {
        let ply = node.ply;
        self.enter(node)?;

        // 1. Draws by rule, and those that are a move away.
        if let Some(score) = self.score_by_rule(node) {
            return Ok(score);
        }
        if query.beta <= Score::DRAW && self.has_upcoming_repetition(node) {
            return Ok(Score::DRAW);
        }

        // 2. Mate distance pruning: no line can beat a mate that is already nearer the root.
        if query.alpha >= Score::mate_in(ply + 1) {
            return Ok(query.alpha);
        }
        if query.beta <= Score::mated_in(ply) {
            return Ok(query.beta);
        }

        // 3. Check extension.
        if node.pos.is_check() {
            query.depth = extensions::depth_in_check(query.depth, ply, self.root_depth);
        }

        // 4. Transposition table. The threats are found while its memory is on the way.
        if query.depth > 0 {
            self.stack[ply].threats = Threats::of(&node.pos);
        }
        let tt_entry = self.tt.probe(node.pos.key, ply);
        if let Some(score) = self.tt_cutoff(node, tt_entry, &query) {
            if let Some(entry) = tt_entry.filter(|_| score >= query.beta) {
                history_updates::after_tt_cutoff(
                    self.history,
                    self.stack,
                    node,
                    entry.best,
                    query.depth,
                );
            }
            return Ok(score);
        }

        // 5. Tablebases.
        if self.prober.is_in_reach(&node.pos)
            && let Some(score) = self.probe_tables(node, &query)?
        {
            return Ok(score);
        }

        // 6. Static eval, and quiescence at the horizon.
        let info = self.node_info(node, tt_entry, query.is_pv_node());
        if query.depth <= 0 || ply >= MAX_PLY - 1 {
            return self.quiescence(node, query.alpha, query.beta, &info);
        }
        self.stack[ply + 1].killer = Move::NONE;
        self.stack[ply + 2].cutoffs = 0;

        // 7. Hindsight: what the last move did to the static eval bears on its history and reduction.
        let parent = &self.stack[ply - 1];
        if let Some((before, now)) = parent.static_eval.zip(info.static_eval) {
            let gain = -now.to_centipawns() - before.to_centipawns();
            history_updates::after_eval_gain(self.history, parent, gain);
            query.depth = (query.depth + reductions::hindsight(parent.reduction, gain)).max(1);
        }

        let may_prune = !query.is_pv_node()
            && !query.beta.is_decided()
            && !pruning::risks_zugzwang(&node.pos, &self.stack[ply].threats);
        if let Some(estimate) = info.estimate().filter(|_| may_prune) {
            // 8. Reverse futility pruning and razoring.
            let threats = &self.stack[ply].threats;
            if pruning::reverse_futility(estimate, &node.pos, &query, &info, threats) {
                return Ok(estimate.halfway_to(query.beta));
            }
            if pruning::razoring(&query, &info)
                && let score = self.quiescence(node, query.alpha, query.beta, &info)?
                && score <= query.alpha
            {
                return Ok(score);
            }
            // 9. Null move pruning.
            if let Some(score) = self.null_move(node, &query, &info, estimate)? {
                return Ok(score);
            }
            // 10. ProbCut.
            if let Some(score) = self.probcut(node, &query, &info)? {
                return Ok(score);
            }
        }

        // 11. ProbCut by the TT's score, and internal iterative reduction.
        if let Some(score) = pruning::tt_probcut(&query, &info) {
            return Ok(score);
        }
        query.depth -= reductions::iir(&query, &info);

        self.search_moves(node, query, &info)
    }

    fn search_moves(&mut self, node: &Node, mut query: Query, info: &NodeInfo) -> Searched {
        let (pos, ply, is_pv_node) = (&node.pos, node.ply, query.is_pv_node());
        let (mut best_score, mut best, mut number) = (-Score::INFINITY, Move::NONE, 0);
        let mut failures = ArrayVec::<Trial, MAX_MALUS_MOVES>::new();

        // King and pawns have few moves, and one step can turn a loss into a known draw.
        let is_selective = pos.pieces(pos.turn).any();
        // Until a move avoids a loss none is pruned, so that a mate is a proof.
        let may_prune = |best_score: Score| !best_score.is_lost() && is_selective;

        // 12. The moves, best first.
        let (context, checks) = (self.stack.context(ply), Checks::of(pos));
        let mut picker = MovePicker::new(info.tt_move, self.stack[ply].killer, context);
        picker.heed(self.stack[ply].threats);
        while let Some(mv) = picker.next(pos, self.history) {
            if mv == info.excluded {
                continue;
            }
            number += 1;
            self.tt.prefetch(pos.likely_key_after(mv));
            let (is_noisy, is_check, pattern) =
                (pos.is_noisy(mv), checks.include(pos, mv), picker.pattern);
            let by_pattern = pattern.map_or(0, |pattern| self.history.of_pattern(pattern));
            let history =
                self.history.of(pos, context, mv) + by_pattern * pattern_history_percent() / 100;
            let trial = Trial { mv, number, is_noisy, is_check, pattern, history };

            // 13. Late move, futility, history and SEE pruning.
            if may_prune(best_score) {
                match pruning::of_move(&trial, pos, &query, info, &self.stack[ply].threats) {
                    Prune::Nothing => {}
                    Prune::ThisMove => continue,
                    Prune::AllQuiets => {
                        best_score = best_score.max(pruning::pruned_score(&query, info));
                        picker.want_only(Quiets::Checks);
                        continue;
                    }
                }
            }

            // 14. Singular extension and multi-cut.
            let extension = match self.singular(node, mv, &query, info)? {
                Singular::Extend(plies) => plies,
                Singular::MultiCut(score) => return Ok(score),
            };

            // 15. Late move reductions and principal variation search.
            let mut child = node.clone();
            self.make_move(&mut child, mv);
            self.stack[ply].number = number;
            let reduction = reductions::lmr(&trial, node, &query, info, self.stack);
            let extended = Query { depth: query.depth + extension, ..query };
            let reduction = (number > 1).then_some(reduction);
            let score = self.search_child(&child, extended, reduction, best_score)?;

            // 16. A new best move, or a beta cutoff.
            best_score = best_score.max(score);
            if score > query.alpha {
                best = mv;
                if is_pv_node {
                    self.stack.update_pv(ply, mv);
                }
                if score >= query.beta {
                    let (history, stack) = (&mut *self.history, &mut *self.stack);
                    let depth = query.depth + history_updates::surprise(score, &query, info);
                    history_updates::after_cutoff(history, stack, node, &trial, &failures, depth);
                    break;
                }
                query.alpha = score;
                query.depth -= reductions::after_alpha_raise(score, query.depth);
            } else {
                let _ = failures.try_push(trial);
            }
            if may_prune(best_score) && pruning::is_past_quiets(number, &query, info) {
                best_score = best_score.max(pruning::pruned_score(&query, info));
                picker.want_only(Quiets::Checks);
            }
        }

        // 17. Mate and stalemate. A singular search has not seen every move, and stores nothing.
        if info.excluded != Move::NONE {
            return Ok(if number == 0 { query.alpha } else { best_score });
        }
        if number == 0 {
            return Ok(if pos.is_check() { Score::mated_in(ply) } else { Score::DRAW });
        }

        // 18. The transposition table and the histories learn the result.
        let bound = match best {
            Move::NONE => Bound::Upper,
            _ if best_score >= query.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        let best_score = best_score.tempered(query.beta, query.depth);
        let entry = info.entry(node, best, best_score, bound, query.depth);
        self.tt.store(pos.key, ply, entry);
        history_updates::after_node(self.history, self.stack, node, &query, info, &entry);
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
        best_score: Score,
    ) -> Searched {
        let Query { alpha, beta, is_cut_node, .. } = query;
        let mut depth = query.depth - 1;
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(depth.min(1));
            let is_reduced = reduced < depth;
            let first = Query::null_window(-alpha, reduced, is_reduced || !is_cut_node);
            self.stack[child.ply - 1].reduction = depth - reduced;
            let mut score = -self.search(child, first)?;
            self.stack[child.ply - 1].reduction = 0;
            if score > alpha && is_reduced {
                depth += extensions::after_reduced_search(score, best_score, depth);
                if depth > reduced {
                    score = -self.search(child, Query::null_window(-alpha, depth, !is_cut_node))?;
                    let (ply, has_held) = (child.ply - 1, score > alpha);
                    history_updates::after_second_search(
                        self.history,
                        self.stack,
                        ply,
                        depth,
                        has_held,
                    );
                }
            }
            if score <= alpha || !query.is_pv_node() {
                return Ok(score);
            }
        }
        let is_cut_node = !query.is_pv_node() && !is_cut_node;
        Ok(-self.search(child, Query { alpha: -beta, beta: -alpha, depth, is_cut_node })?)
    }

    /// If even passing holds `beta`, a real move will.
    fn null_move(
        &mut self,
        node: &Node,
        query: &Query,
        info: &NodeInfo,
        estimate: Score,
    ) -> Cutoff {
        let depth = pruning::null_move_depth(node, query, estimate, &self.stack[node.ply].threats);
        let Some(depth) = depth.filter(|_| node.ply >= self.null_move_min_ply) else {
            return Ok(None);
        };
        let child = self.make_null_move(node);
        let score =
            -self.search(&child, Query::null_window(-query.alpha, depth, !query.is_cut_node))?;
        if score < query.beta {
            return Ok(None);
        }
        if pruning::null_move_needs_verifying(&node.pos, query.depth) {
            let depth = depth.max(1);
            let min_ply = node.ply + pruning::plies_without_null_move(depth);
            let outer = std::mem::replace(&mut self.null_move_min_ply, min_ply);
            let verified =
                self.search_moves(node, Query::null_window(query.beta, depth, false), info);
            self.null_move_min_ply = outer;
            if verified? < query.beta {
                return Ok(None);
            }
        }
        // A mate that needs a null move proves nothing.
        Ok(Some(if score.is_decided() { query.beta } else { score }))
    }

    /// A capture that is far above `beta` in a shallow search will hold it in a deep one.
    fn probcut(&mut self, node: &Node, query: &Query, info: &NodeInfo) -> Cutoff {
        let Some(((beta, depth), static_eval)) =
            pruning::probcut(query, info).zip(info.static_eval)
        else {
            return Ok(None);
        };
        let mut picker = MovePicker::new(info.tt_move, Move::NONE, self.stack.context(node.ply));
        picker.want_only_gains_of(beta.to_centipawns() - static_eval.to_centipawns());
        while let Some(mv) = picker.next(&node.pos, self.history) {
            let mut child = node.clone();
            self.make_move(&mut child, mv);
            let mut try_at = |depth| {
                self.search(&child, Query::null_window(-beta + 1, depth, !query.is_cut_node))
            };
            if -try_at(0)? >= beta
                && let score = -try_at(depth)?
                && score >= beta
            {
                let entry = info.entry(node, mv, score, Bound::Lower, depth + 1);
                self.tt.store(node.pos.key, node.ply, entry);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// Searches the other moves, to see whether any comes near the TT move.
    #[inline(always)]
    fn singular(
        &mut self,
        node: &Node,
        mv: Move,
        query: &Query,
        info: &NodeInfo,
    ) -> Result<Singular, Aborted> {
        if mv == info.tt_move
            && let Some(test) = extensions::singular_test(node.ply, self.root_depth, query, info)
        {
            let without = NodeInfo { excluded: mv, tt_move: Move::NONE, ..*info };
            let others = self.search_moves(node, test.query, &without)?;
            return Ok(test.judge(others, node.pos.is_noisy(mv), query));
        }
        let is_likely = mv == info.tt_move
            && extensions::seems_singular(node.ply, self.root_depth, query, info);
        Ok(Singular::Extend(is_likely.into()))
    }
}
