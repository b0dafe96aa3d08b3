//! When a node or a move is not worth its search.

use super::{
    node::{Node, NodeInfo, Query, Trial},
    params::*,
    reductions,
    score::{Bound, Ply, Score},
};
use crate::{
    board::{Position, Threats},
    eval::Centipawns,
};

/// With one piece at most and a king that cannot step, having to move may be what loses.
#[inline(always)]
pub fn risks_zugzwang(pos: &Position, threats: &Threats) -> bool {
    !pos.pieces(pos.turn).more_than_one() && threats.flights.is_empty()
}

/// So far above `beta` that a few plies will not bring it down. No lead is safe from a mate.
#[inline(always)]
pub fn reverse_futility(
    estimate: Score,
    pos: &Position,
    query: &Query,
    info: &NodeInfo,
    threats: &Threats,
) -> bool {
    let margin = rfp_margin() * (query.depth - Depth::from(info.is_improving))
        + rfp_square_margin() * query.depth * query.depth
        + info.correction.abs() * rfp_correction_percent() / 100
        + if threats.outranked(pos).any() { rfp_threat_base() } else { rfp_calm_base() };
    query.depth <= rfp_max_depth()
        && estimate - margin.max(rfp_min_margin()) >= query.beta
        && !threats.presses_king
}

/// So far below `alpha` that only a capture could help, and quiescence will find that.
#[inline(always)]
pub fn razoring(query: &Query, info: &NodeInfo) -> bool {
    query.depth <= razoring_max_depth()
        && falls_short(razoring_base() + razoring_margin() * query.depth, query, info)
}

/// `None` if no null move is to be tried. With only pawns, zugzwang is too common.
#[inline(always)]
pub fn null_move_depth(
    node: &Node,
    query: &Query,
    estimate: Score,
    threats: &Threats,
) -> Option<Depth> {
    let (lead, depth) = (estimate.to_centipawns() - query.beta.to_centipawns(), query.depth);
    let may_pass = node.pos.pieces(node.pos.turn).any() && !node.follows_null_move();
    (depth >= nmp_min_depth() && lead >= 0 && may_pass).then(|| match threats.presses_king {
        // Quiescence alone would not see a quiet mate.
        true => (depth - nmp_pressed_reduction() - depth / nmp_pressed_depth_divisor()).max(1),
        false => {
            let by_lead = nmp_max_eval_reduction().min(lead / nmp_eval_divisor());
            depth - nmp_reduction() - depth / nmp_depth_divisor() - by_lead
        }
    })
}

pub fn null_move_needs_verifying(pos: &Position, depth: Depth) -> bool {
    let has_few_pieces = pos.pieces(pos.turn).count() as i32 <= nmp_zugzwang_pieces();
    depth >= if has_few_pieces { nmp_zugzwang_min_depth() } else { nmp_verification_min_depth() }
}

/// In a verification. They grow with the depth, so that no zugzwang stays hidden for ever.
pub fn plies_without_null_move(depth: Depth) -> Ply {
    1 + (depth * nmp_verification_percent() / 100) as Ply
}

/// The raised beta and the shallow depth, unless the TT already says that it is out of reach.
#[inline(always)]
pub fn probcut(query: &Query, info: &NodeInfo) -> Option<(Score, Depth)> {
    let (beta, depth) = (query.beta + probcut_base(), query.depth - probcut_reduction());
    let is_refuted = info.tt_entry.is_some_and(|entry| entry.depth > depth && entry.score < beta);
    (query.depth >= probcut_min_depth() && !is_refuted && !beta.is_decided())
        .then_some((beta, depth))
}

/// A TT score far above `beta` will hold it, though its search was shallower.
#[inline(always)]
pub fn tt_probcut(query: &Query, info: &NodeInfo) -> Option<Score> {
    let beta = query.beta + tt_probcut_base();
    let entry = info.tt_entry.filter(|_| !query.is_pv_node() && !query.beta.is_decided())?;
    let is_deep = entry.depth >= query.depth - probcut_reduction();
    (is_deep && entry.bound != Bound::Upper && entry.score >= beta && !entry.score.is_decided())
        .then_some(beta)
}

/// The least that the pruned quiet moves count for, since the few that were searched may all be bad.
#[inline(always)]
pub fn pruned_score(query: &Query, info: &NodeInfo) -> Score {
    info.static_eval.map_or(-Score::INFINITY, |eval| (eval - pruned_base()).min(query.alpha))
}

pub enum Prune {
    Nothing,
    ThisMove,
    /// And all later ones that neither take nor check.
    AllQuiets,
}

#[inline(always)]
pub fn of_move(
    trial: &Trial,
    pos: &Position,
    query: &Query,
    info: &NodeInfo,
    threats: &Threats,
) -> Prune {
    let (mv, depth) = (trial.mv, query.depth);
    let fails_see =
        |margin: i32| depth <= see_pruning_max_depth() && !pos.see_at_least(mv, -margin);
    let is_pruned = if trial.is_check {
        // Mating attacks are made of checks that give up a man and leave the king no square.
        fails_see(see_noisy_margin() * depth) && !pos.leaves_no_flight(mv)
    } else if trial.is_noisy {
        let credit = trial.history / capture_history_divisor();
        capture_futility(pos.gain(mv) + credit, query, info)
            || fails_see((see_noisy_margin() * depth + credit).max(0))
    } else {
        let lmr_depth = (depth - reductions::base_lmr(trial, depth) / LMR_SCALE).max(0);
        if late_move(trial.number, depth, info) || futility(lmr_depth, query, info) {
            return Prune::AllQuiets;
        }
        bad_history(trial.history, depth)
            || threats.all.contains(mv.to())
                && fails_see(see_quiet_square_margin() * lmr_depth * lmr_depth)
    };
    if is_pruned { Prune::ThisMove } else { Prune::Nothing }
}

/// Whether every quiet move after this many would be pruned, so that none need be scored.
#[inline(always)]
pub fn is_past_quiets(tried: i32, query: &Query, info: &NodeInfo) -> bool {
    late_move(tried + 1, query.depth, info) || futility(query.depth, query, info)
}

#[inline(always)]
fn late_move(number: i32, depth: Depth, info: &NodeInfo) -> bool {
    let allowed = lmp_base() + depth * depth * lmp_depth_percent() / 100;
    100 * number > allowed * if info.is_improving { 100 } else { lmp_worsening_percent() }
}

/// So far below `alpha` that no quiet move will make it up.
#[inline(always)]
fn futility(depth: Depth, query: &Query, info: &NodeInfo) -> bool {
    depth <= futility_max_depth()
        && falls_short(futility_base() + futility_margin() * depth, query, info)
}

#[inline(always)]
fn capture_futility(gain: Centipawns, query: &Query, info: &NodeInfo) -> bool {
    let margin = capture_futility_base() + capture_futility_margin() * query.depth;
    query.depth <= capture_futility_max_depth() && falls_short(margin + gain, query, info)
}

#[inline(always)]
fn bad_history(history: i32, depth: Depth) -> bool {
    depth <= history_pruning_max_depth() && history < -history_pruning_margin() * depth
}

#[inline(always)]
fn falls_short(margin: Centipawns, query: &Query, info: &NodeInfo) -> bool {
    !query.alpha.is_decided() && info.static_eval.is_some_and(|eval| eval + margin <= query.alpha)
}
