//! The bonuses and maluses that a node hands out.

use super::{
    history::History,
    node::{Node, NodeInfo, Query},
    params::*,
    score::Score,
    stack::{Frame, Stack},
    tt::TtEntry,
};
use crate::{board::Move, eval::Centipawns};

fn bonus(depth: Depth) -> i32 {
    (history_bonus_base() + history_bonus_per_ply() * depth).clamp(0, history_bonus_max())
}

fn malus(depth: Depth) -> i32 {
    (history_malus_base() + history_malus_per_ply() * depth).clamp(0, history_malus_max())
}

/// The node's TT entry held beta, by the move `best`.
#[inline(always)]
pub fn after_tt_cutoff(
    history: &mut History,
    stack: &Stack,
    node: &Node,
    best: Move,
    depth: Depth,
) {
    if depth > 0 && !node.pos.is_noisy(best) && node.pos.is_legal(best) {
        let bonus = bonus(depth) * tt_cutoff_bonus_percent() / 100;
        history.update(&node.pos, stack.context(node.ply), best, bonus);
    }
}

/// A cutoff counts as a ply deeper if the static eval did not foresee it, and again if it is ample.
pub fn surprise(score: Score, query: &Query, info: &NodeInfo) -> Depth {
    Depth::from(info.static_eval.is_some_and(|eval| eval <= query.alpha))
        + Depth::from(score > query.beta + ample_cutoff_base())
}

/// `best` caused a beta cutoff, after the `failures` did not.
pub fn after_cutoff(
    history: &mut History,
    stack: &mut Stack,
    node: &Node,
    best: Move,
    failures: &[Move],
    depth: Depth,
) {
    let (pos, context, bonus) = (&node.pos, stack.context(node.ply), bonus(depth));
    let (is_quiet, malus) = (!pos.is_noisy(best), malus(depth));
    stack[node.ply].cutoffs += 1;
    if is_quiet {
        stack[node.ply].killer = best;
    }
    history.update(pos, context, best, bonus);
    // A capture's success says nothing against the quiet moves.
    for &mv in failures.iter().filter(|&&mv| is_quiet || pos.is_noisy(mv)) {
        history.update(pos, context, mv, -malus);
    }
}

/// The move of the `parent` added `gain` to its player's static eval.
#[inline(always)]
pub fn after_eval_gain(history: &mut History, parent: &Frame, gain: Centipawns) {
    if let Some(quiet) = parent.quiet {
        let bonus = eval_bonus_per_centipawn() * (gain - eval_bonus_usual_gain());
        history.update_butterfly(quiet, bonus.clamp(-eval_bonus_max(), eval_bonus_max()));
    }
}

/// The node's moves have been searched, with this `result`.
#[inline(always)]
pub fn after_node(
    history: &mut History,
    stack: &Stack,
    node: &Node,
    query: &Query,
    info: &NodeInfo,
    result: &TtEntry,
) {
    let (failed_low, score) = (result.best == Move::NONE, result.score);
    // A fail low speaks for the move before, as far as it was news.
    if failed_low && let Some(quiet) = stack[node.ply - 1].quiet {
        let reasons = [
            query.is_pv_node() || query.is_cut_node,
            info.static_eval.is_some_and(|eval| score < eval - fail_low_fall_base()),
            query.depth >= fail_low_min_depth(),
        ];
        let percent = fail_low_bonus_percent() * reasons.into_iter().map(i32::from).sum::<i32>();
        if percent > 0 {
            let bonus = bonus(query.depth) * percent / 100;
            history.update_quiet(quiet, stack.context(node.ply - 1), bonus);
        }
    }
    if let Some(eval) = info.static_eval
        && (failed_low || !node.pos.is_noisy(result.best))
        && result.decides(eval, eval)
    {
        let error = score.to_centipawns() - eval.to_centipawns();
        history.update_correction(&node.pos, stack.context(node.ply), error, query.depth);
    }
}
