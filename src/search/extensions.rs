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

/// A reduced move that beats `alpha` by far is searched again a ply deeper than usual.
#[inline(always)]
pub fn after_reduced_search(score: Score, alpha: Score, depth: Depth) -> Depth {
    Depth::from(score > alpha + lmr_deeper_base() + lmr_deeper_margin() * depth)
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

impl SingularTest {
    /// `others` is what the other moves scored, and `node` what is asked of their node.
    pub fn judge(&self, others: Score, node: &Query) -> Singular {
        let beta = self.query.beta;
        if others < beta {
            let is_double = !node.is_pv_node() && others < beta - double_extension_base();
            Singular::Extend(1 + Depth::from(is_double))
        } else if beta >= node.beta {
            Singular::MultiCut(beta)
        } else {
            Singular::Extend(-Depth::from(self.tt_score >= node.beta || node.is_cut_node))
        }
    }
}
