//! What is searched less deeply.

use std::sync::LazyLock;

use super::{
    node::{Node, NodeInfo, Query, Trial},
    params::*,
    score::Score,
    stack::Stack,
};
use crate::{board::Move, eval::Centipawns};

/// Natural logarithms, in hundredths.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (100.0 * (n.max(1) as f64).ln()).round() as i32));

/// The later a move comes, the less likely it is to be best. In parts of [`LMR_SCALE`].
#[inline(always)]
pub fn base_lmr(trial: &Trial, depth: Depth) -> i32 {
    let (base, slope) = match trial.is_noisy {
        true => (lmr_noisy_base(), lmr_noisy_slope()),
        false => (lmr_quiet_base(), lmr_quiet_slope()),
    };
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    base + slope * logarithm(depth) * logarithm(trial.number) / (100 * 100)
        - trial.history * LMR_SCALE / lmr_history_divisor()
}

/// The late move reduction, in plies. At a PV node a promising move may gain one.
#[inline(always)]
pub fn lmr(trial: &Trial, node: &Node, query: &Query, info: &NodeInfo, stack: &Stack) -> Depth {
    if query.depth < lmr_min_depth() || trial.number <= 1 + i32::from(query.is_pv_node()) {
        return 0;
    }
    let is_tt_move_noisy = info.tt_move != Move::NONE && node.pos.is_noisy(info.tt_move);
    let terms = [
        (info.tt_pv, lmr_tt_pv()),
        (trial.is_check, lmr_check()),
        (stack[node.ply + 1].cutoffs > lmr_cutoff_count(), lmr_many_cutoffs()),
        (trial.mv == stack[node.ply].killer, lmr_killer()),
        (query.is_cut_node, lmr_cut_node()),
        (query.is_cut_node && info.tt_move == Move::NONE, lmr_cut_node_without_move()),
        (!info.is_improving, lmr_not_improving()),
        (is_tt_move_noisy && !trial.is_noisy, lmr_noisy_tt_move()),
        (info.tt_entry.is_some_and(|entry| entry.depth >= query.depth), lmr_deep_tt_entry()),
        (info.tt_entry.is_some_and(|entry| entry.score <= query.alpha), lmr_low_tt_score()),
    ];
    let sum = terms.iter().fold(0, |sum, &(holds, term)| sum + i32::from(holds) * term);
    // Where the evaluation has erred by much, it is a poor guide to what may be left out.
    let doubt = info.correction.abs() * LMR_SCALE / lmr_correction_divisor();
    ((base_lmr(trial, query.depth) + sum - doubt) / LMR_SCALE).max(-Depth::from(query.is_pv_node()))
}

pub fn root_lmr(trial: &Trial, depth: Depth) -> Depth {
    ((base_lmr(trial, depth) + lmr_root()) / LMR_SCALE).max(0)
}

/// Internal iterative reduction: with no TT move, or only a far shallower search's, it is cheaper
/// to come back when there is one.
#[inline(always)]
pub fn iir(query: &Query, info: &NodeInfo) -> Depth {
    let wants_move = query.is_pv_node() || query.is_cut_node;
    let is_stale =
        info.tt_entry.is_some_and(|entry| entry.depth + iir_tt_depth_slack() < query.depth);
    Depth::from(
        wants_move && (info.tt_move == Move::NONE || is_stale) && query.depth >= iir_min_depth(),
    )
}

/// Once a move has raised alpha, the rest are less likely to.
#[inline(always)]
pub fn after_alpha_raise(score: Score, depth: Depth) -> Depth {
    Depth::from(
        (alpha_raise_min_depth()..=alpha_raise_max_depth()).contains(&depth) && !score.is_decided(),
    )
}

/// What to add to the depth of a reduced move, once its `gain` in static eval is known.
#[inline(always)]
pub fn hindsight(reduction: Depth, gain: Centipawns) -> Depth {
    let was_harsh = reduction >= hindsight_extension_min_reduction() && gain > 0;
    let was_mild =
        reduction >= hindsight_reduction_min_reduction() && gain < -hindsight_reduction_base();
    Depth::from(was_harsh) - Depth::from(was_mild)
}
