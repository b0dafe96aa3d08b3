//! The bonuses and maluses that a node hands out.

use super::{
    history::History,
    node::{Node, NodeInfo, Query, Trial},
    params::*,
    score::{Ply, Score},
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
    if depth <= 0 {
        return;
    }
    if !node.pos.is_noisy(best) && node.pos.is_legal(best) {
        let bonus = bonus(depth) * tt_cutoff_bonus_percent() / 100;
        history.update(&node.pos, stack.context(node.ply), best, bonus);
    }
    // The move before was tried early, and its refutation was known.
    let parent = &stack[node.ply - 1];
    if let Some(quiet) = parent.quiet.filter(|_| parent.number <= refuted_max_number()) {
        let malus = bonus(depth + 1) * refuted_malus_percent() / 100;
        history.update_quiet(quiet, stack.context(node.ply - 1), -malus);
    }
}

/// The move at `ply` beat alpha though it was reduced, and has been searched again to `depth`.
pub fn after_second_search(
    history: &mut History,
    stack: &Stack,
    ply: Ply,
    depth: Depth,
    has_held: bool,
) {
    if let Some(quiet) = stack[ply].quiet {
        let percent = if has_held { held_bonus_percent() } else { unheld_bonus_percent() };
        history.update_quiet(quiet, stack.context(ply), bonus(depth) * percent / 100);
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
    best: &Trial,
    failures: &[Trial],
    depth: Depth,
) {
    let (pos, context) = (&node.pos, stack.context(node.ply));
    let is_quiet = !pos.is_noisy(best.mv);
    stack[node.ply].cutoffs += 1;
    if is_quiet {
        stack[node.ply].killer = best.mv;
    }
    history.update(pos, context, best.mv, bonus(depth));
    // A capture's success says nothing against the quiet moves.
    for failure in failures.iter().filter(|failure| is_quiet || failure.is_noisy) {
        history.update(pos, context, failure.mv, -malus(depth));
    }
    if let Some(pattern) = best.pattern {
        let bonus = bonus(depth + 1) * pattern_bonus_percent() / 100;
        history.update_pattern(pattern, bonus);
        for pattern in failures.iter().filter_map(|failure| failure.pattern) {
            history.update_pattern(pattern, -bonus);
        }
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
        history.correction.update(&node.pos, stack.context(node.ply), error, query.depth);
    }
}
