//! A node of the main search, up to its moves.

use super::{
    hash::Finding,
    params::*,
    score::{Bound, Score},
    selection,
    worker::{Aborted, Node, Searched, Worker},
};
use crate::{
    board::{Play, Threats},
    eval::Centipawns,
};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    /// Whether a move is expected to reach `beta`.
    pub expects_cut: bool,
}

impl Query {
    pub fn between(alpha: Score, beta: Score, depth: Depth) -> Query {
        Query { alpha, beta, depth, expects_cut: false }
    }

    /// Only whether the score is at least `beta`.
    pub fn whether(beta: Score, depth: Depth, expects_cut: bool) -> Query {
        Query { alpha: beta - 1, beta, depth, expects_cut }
    }

    pub fn is_principal(&self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The hashed finding, if its score holds at this clock.
    pub found: Option<Finding>,
    pub hashed: Play,
    pub evaluation: Option<Centipawns>,
    /// The corrected evaluation; `None` in check.
    pub standing: Option<Score>,
    /// Whether that is better than two plies ago.
    pub is_improving: bool,
    pub was_principal: bool,
    /// A move to leave out, to see whether it is the only good one.
    pub excluded: Play,
}

impl Outlook {
    pub fn finding(
        &self,
        node: &Node,
        best: Play,
        score: Score,
        bound: Bound,
        depth: Depth,
    ) -> Finding {
        let Outlook { evaluation, was_principal, .. } = *self;
        Finding { best, score, bound, depth, clock: node.state.clock, evaluation, was_principal }
    }

    /// The standing, or the hashed score where that says more.
    pub fn estimate(&self) -> Option<Score> {
        let standing = self.standing?;
        let better = self.found.filter(|f| !f.score.is_decided() && f.decides(standing, standing));
        Some(better.map_or(standing, |found| found.score))
    }
}

impl Worker<'_> {
    /// The node's score if it lies between `alpha` and `beta`, and else a bound on it.
    pub fn search(&mut self, node: &Node, mut query: Query) -> Searched {
        self.enter(node)?;
        if let Some(score) = self.score_by_rule(node) {
            return Ok(score);
        }
        // No line can beat a mate that is already nearer the root.
        if query.alpha >= Score::mate_in(node.ply + 1) {
            return Ok(query.alpha);
        }
        if query.beta <= Score::mated_in(node.ply) {
            return Ok(query.beta);
        }
        // A check is followed one ply further, but not for ever.
        if node.state.is_check() && (node.ply as Depth) < 2 * self.root_depth {
            query.depth = query.depth.max(0) + Depth::from(query.depth < CHECK_EXTENSION_MAX_DEPTH);
        }

        // These are found while the hash table's memory is on its way.
        if query.depth > 0 {
            self.path[node.ply].threats = Threats::of(&node.state);
        }

        let hashed = self.hash.find(node.state.key, node.ply);
        if let Some(score) = self.score_by_hash(node, hashed, &query) {
            return Ok(score);
        }
        if self.prober.is_in_reach(&node.state)
            && let Some(score) = self.score_by_table(node, &query)?
        {
            return Ok(score);
        }
        let outlook = self.survey(node, hashed, query.is_principal());
        if query.depth <= 0 || node.ply >= MAX_PLY - 1 {
            return self.quiesce(node, query.alpha, query.beta, &outlook);
        }

        self.path[node.ply + 1].killer = Play::NONE;
        self.path[node.ply + 2].cutoffs = 0;
        if let Some((before, now)) = self.path[node.ply - 1].standing.zip(outlook.standing) {
            let gain = -now.to_centipawns() - before.to_centipawns();
            self.reward_gain(node, gain);
            let change = selection::hindsight(self.path[node.ply - 1].reduction, gain);
            query.depth = (query.depth + change).max(1);
        }
        if !self.is_exhaustive {
            if let Some(score) = self.score_without_moves(node, &query, &outlook)? {
                return Ok(score);
            }
            // With no hashed move it is cheaper to come back when there is one.
            let wants_move = query.is_principal() || query.expects_cut;
            let lacks_move = outlook.hashed == Play::NONE;
            query.depth -= Depth::from(
                wants_move && lacks_move && query.depth >= UNHASHED_REDUCTION_MIN_DEPTH,
            );
        }
        self.search_moves(node, query, &outlook)
    }

    #[inline(always)]
    pub fn survey(&mut self, node: &Node, hashed: Option<Finding>, is_principal: bool) -> Outlook {
        let evaluation = (!node.state.is_check()).then(|| {
            hashed.and_then(|found| found.evaluation).unwrap_or_else(|| self.evaluate(&node.state))
        });
        let standing = evaluation.map(|evaluation| self.corrected(node, evaluation));
        self.path[node.ply].standing = standing;
        let earlier = |plies| self.path.get(node.ply.wrapping_sub(plies))?.standing;
        let outlook = Outlook {
            found: hashed.filter(|f| f.depth >= 0 && f.holds_at(node.state.clock, node.ply)),
            hashed: hashed.map_or(Play::NONE, |found| found.best),
            evaluation,
            standing,
            is_improving: standing > earlier(2).or_else(|| earlier(4)),
            was_principal: is_principal || hashed.is_some_and(|found| found.was_principal),
            excluded: Play::NONE,
        };
        if hashed.is_none() && evaluation.is_some() {
            let bare = outlook.finding(node, Play::NONE, Score::DRAW, Bound::Upper, -1);
            self.hash.store(node.state.key, node.ply, bare);
        }
        outlook
    }

    fn score_by_table(&mut self, node: &Node, query: &Query) -> Result<Option<Score>, Aborted> {
        let thorough = query.is_principal() || query.depth >= FULL_PROBE_MIN_DEPTH;
        let probed = self.prober.probe(&node.state, node.ply, thorough);
        // A probe may have waited for the disk.
        if self.timer.must_stop() {
            return Err(Aborted);
        }
        if let Some(score) = probed {
            let finding = Finding {
                best: Play::NONE,
                score,
                bound: Bound::Exact,
                depth: query.depth.max(0) + FULL_PROBE_MIN_DEPTH,
                clock: node.state.clock,
                evaluation: None,
                was_principal: false,
            };
            self.hash.store(node.state.key, node.ply, finding);
        }
        Ok(probed)
    }

    /// Never on the best line, which would be cut short, nor in a pass that must prune nothing.
    #[inline(always)]
    pub fn score_by_hash(
        &self,
        node: &Node,
        hashed: Option<Finding>,
        query: &Query,
    ) -> Option<Score> {
        let found =
            hashed.filter(|found| !query.is_principal() && found.depth >= query.depth.max(0))?;
        let holds =
            found.decides(query.alpha, query.beta) && found.holds_at(node.state.clock, node.ply);
        (holds && !self.is_exhaustive).then_some(found.score)
    }
}
