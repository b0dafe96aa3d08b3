//! What is searched more deeply.

use super::{
    node::{NodeInfo, Query},
    params::*,
    score::{Bound, Ply, Score},
};

/// Without a bound, extensions could follow each other for ever.
#[inline(always)]
fn may_extend(plies: Depth, root_depth: Depth) -> bool {
    100 * plies < extension_max_ply_percent() * root_depth
}

#[inline(always)]
pub fn depth_in_check(depth: Depth, ply: Ply, root_depth: Depth) -> Depth {
    match may_extend(ply as Depth, root_depth) {
        true => depth.max(0) + Depth::from(depth < check_extension_max_depth()),
        false => depth,
    }
}

/// What to add to the usual depth when a reduced move, which beat alpha, is searched again.
#[inline(always)]
pub fn after_reduced_search(score: Score, best_score: Score, depth: Depth) -> Depth {
    Depth::from(score > best_score + lmr_deeper_base() + lmr_deeper_margin() * depth)
        - Depth::from(score < best_score + lmr_shallower_base())
}

/// A TT move that no other comes near is singular.
pub struct SingularTest {
    /// To be asked of the other moves.
    pub query: Query,
    tt_score: Score,
}

pub enum Singular {
    Extend(Depth),
    /// Another move holds `beta` too, so one of the two surely will.
    MultiCut(Score),
}

/// `None` unless the node is deep, and its TT entry a lower bound that is nearly as deep.
#[inline(always)]
pub fn singular_test(
    ply: Ply,
    root_depth: Depth,
    query: &Query,
    info: &NodeInfo,
) -> Option<SingularTest> {
    let depth = query.depth;
    let entry = info.tt_entry.filter(|entry| {
        depth >= singular_min_depth()
            && may_extend(ply as Depth + depth, root_depth)
            && entry.depth >= depth - singular_tt_depth_slack()
            && entry.bound != Bound::Upper
            && !entry.score.is_decided()
    })?;
    let beta = entry.score - depth * singular_margin_percent() / 100;
    let shallow = (depth - 1) * singular_depth_percent() / 100;
    Some(SingularTest {
        query: Query::null_window(beta, shallow, query.is_cut_node),
        tt_score: entry.score,
    })
}

/// Too shallow for the test, a TT move is taken as singular if it lifted the node from well below `alpha`.
#[inline(always)]
pub fn seems_singular(ply: Ply, root_depth: Depth, query: &Query, info: &NodeInfo) -> bool {
    query.depth < singular_min_depth()
        && query.is_cut_node
        && may_extend(ply as Depth, root_depth)
        && info
            .tt_entry
            .is_some_and(|entry| entry.bound == Bound::Lower && entry.score >= query.beta)
        && info.static_eval.is_some_and(|eval| eval + shallow_singular_base() <= query.alpha)
}

impl SingularTest {
    /// `others` is what the other moves scored, and `node` what is asked of their node.
    pub fn judge(&self, others: Score, is_noisy: bool, node: &Query) -> Singular {
        let beta = self.query.beta;
        if others < beta {
            let is_double = !node.is_pv_node() && others < beta - double_extension_base();
            let is_triple = is_double && !is_noisy && others < beta - triple_extension_base();
            Singular::Extend(1 + Depth::from(is_double) + Depth::from(is_triple))
        } else if others >= node.beta && !others.is_decided() && !node.is_pv_node() {
            Singular::MultiCut(others)
        } else if self.tt_score >= node.beta {
            Singular::Extend(-negative_extension())
        } else {
            Singular::Extend(-negative_extension_cut_node() * Depth::from(node.is_cut_node))
        }
    }
}
