//! The main search.

use arrayvec::ArrayVec;
use clockmate_tables::Clock;
use shakmaty::{Move, Position};

use super::{
    hash::{Finding, MoveCode},
    ordering::{self, Picked, Picker},
    params::*,
    score::{Bound, Score},
    worker::{Aborted, Node, Searched, Worker},
};
use crate::eval;

/// What the loop over a node's moves needs to know of it.
struct Outlook {
    depth: Depth,
    is_principal: bool,
    /// `None` in check, and wherever else nothing may be pruned.
    standing: Option<Score>,
    hashed: MoveCode,
}

impl Worker<'_> {
    /// The node's score if it lies between `alpha` and `beta`, and else a bound on it.
    pub fn search(
        &mut self,
        node: &Node,
        mut alpha: Score,
        mut beta: Score,
        depth: Depth,
    ) -> Searched {
        self.enter(node)?;
        let is_principal = alpha + 1 < beta;
        if let Some(score) = self.score_by_rule(node) {
            return Ok(score);
        }
        // No line can beat a mate that is already nearer the root.
        alpha = alpha.max(Score::mated_in(node.ply));
        beta = beta.min(Score::mate_in(node.ply + 1) + 1);
        if alpha >= beta {
            return Ok(alpha);
        }

        let found = self.hash.find(node.key, node.ply);
        if let Some(found) = found.filter(|found| !is_principal && found.depth >= depth)
            && found.holds_at(node.position.halfmoves(), node.ply)
            && found.decides(alpha, beta)
        {
            return Ok(found.score);
        }
        if let Some(score) = self.score_by_table(node, depth, is_principal)? {
            return Ok(score);
        }
        if depth <= 0 || node.ply >= MAX_PLY - 1 {
            return self.quiesce(node, alpha, beta);
        }

        let may_prune = !self.is_exhaustive && !node.position.is_check();
        let standing = may_prune.then(|| Score::centipawns(eval::evaluate(&node.position)));
        if let Some(standing) = standing.filter(|_| !is_principal && !beta.is_mate()) {
            if is_far_ahead(standing, beta, depth) {
                return Ok(standing);
            }
            if standing >= beta && self.passing_suffices(node, beta, depth)? {
                return Ok(beta);
            }
        }
        let hashed = found.map(|found| found.best).unwrap_or_default();
        self.search_moves(node, alpha, beta, &Outlook { depth, is_principal, standing, hashed })
    }

    /// Searches a node's child: with a null window at reduced depth, and more fully as it proves good.
    pub fn search_child(
        &mut self,
        child: &Node,
        alpha: Score,
        beta: Score,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Searched {
        if let Some(reduction) = reduction {
            let mut score = -self.search(child, -alpha - 1, -alpha, depth - reduction)?;
            if score > alpha && reduction > 0 {
                score = -self.search(child, -alpha - 1, -alpha, depth)?;
            }
            if score <= alpha || alpha + 1 == beta {
                return Ok(score);
            }
        }
        Ok(-self.search(child, -beta, -alpha, depth)?)
    }

    fn search_moves(
        &mut self,
        node: &Node,
        mut alpha: Score,
        beta: Score,
        outlook: &Outlook,
    ) -> Searched {
        let (position, depth) = (&node.position, outlook.depth);
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(if position.is_check() { Score::mated_in(node.ply) } else { Score::DRAW });
        }
        let (mut best_score, mut best, mut bound) =
            (-Score::INFINITY, MoveCode::default(), Bound::Upper);
        let mut failed_quiets = ArrayVec::<Move, 32>::new();

        let picker = Picker::new(position, moves, outlook.hashed, self.history, node.ply);
        for (tried, Picked { play, is_losing_capture }) in (0..).zip(picker) {
            let child = node.child(play);
            let (is_quiet, gives_check) = (ordering::is_quiet(play), child.position.is_check());
            let is_dull =
                outlook.standing.is_some() && !gives_check && (is_quiet || is_losing_capture);
            if is_dull && !best_score.is_mated() && is_futile(outlook, alpha, tried) {
                continue;
            }
            // A check is followed one ply further, but not for ever.
            let child_depth = depth - 1 + Depth::from(gives_check && node.ply < MAX_PLY / 2);
            let reduction =
                (tried > 0).then(|| if is_dull { late_move_reduction(outlook, tried) } else { 0 });
            let score = self.search_child(&child, alpha, beta, child_depth, reduction)?;

            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best, bound) = (score, MoveCode::of(play), Bound::Exact);
                if outlook.is_principal {
                    self.extend_line(node.ply, play);
                }
            }
            if score >= beta {
                bound = Bound::Lower;
                if is_quiet {
                    self.history.reward(position.turn(), play, &failed_quiets, depth, node.ply);
                }
                break;
            }
            if is_quiet && !failed_quiets.is_full() {
                failed_quiets.push(play);
            }
        }
        let finding =
            Finding { best, score: best_score, bound, depth, clock: position.halfmoves() };
        self.hash.store(node.key, node.ply, finding);
        Ok(best_score)
    }

    /// Repetition, dead positions and the fifty-move rule, which a mate overrides.
    pub fn score_by_rule(&self, node: &Node) -> Option<Score> {
        let position = &node.position;
        if Clock::of(position) >= Clock::LIMIT {
            return Some(if position.is_checkmate() {
                Score::mated_in(node.ply)
            } else {
                Score::DRAW
            });
        }
        let board = position.board();
        let is_dead = (board.pawns() | board.rooks_and_queens()).is_empty()
            && position.is_insufficient_material();
        (is_dead || self.is_repetition(node)).then_some(Score::DRAW)
    }

    fn score_by_table(
        &mut self,
        node: &Node,
        depth: Depth,
        is_principal: bool,
    ) -> Result<Option<Score>, Aborted> {
        if !self.prober.may_cover(&node.position) {
            return Ok(None);
        }
        let value =
            self.prober.probe(&node.position, is_principal || depth >= FULL_PROBE_MIN_DEPTH);
        // A probe may have waited for the disk.
        if self.timer.must_stop() {
            return Err(Aborted);
        }
        let Some(score) = value.map(|value| Score::of_value(value, node.ply)) else {
            return Ok(None);
        };
        let clock = node.position.halfmoves();
        let finding = Finding {
            best: MoveCode::default(),
            score,
            bound: Bound::Exact,
            depth: depth + FULL_PROBE_MIN_DEPTH,
            clock,
        };
        self.hash.store(node.key, node.ply, finding);
        Ok(Some(score))
    }

    /// Null move: if even passing holds `beta`, a real move will. With only pawns, zugzwang is too common.
    fn passing_suffices(
        &mut self,
        node: &Node,
        beta: Score,
        depth: Depth,
    ) -> Result<bool, Aborted> {
        let has_pieces = (node.position.us() & !node.position.board().pawns()).more_than_one();
        let passed = (depth >= NULL_MOVE_MIN_DEPTH && has_pieces).then(|| node.after_passing());
        let Some(passed) = passed.flatten() else {
            return Ok(false);
        };
        let depth = depth - 1 - NULL_MOVE_REDUCTION - depth / NULL_MOVE_DEPTH_PER_EXTRA_PLY;
        Ok(-self.search(&passed, -beta, -beta + 1, depth)? >= beta)
    }
}

/// Reverse futility: so far above `beta` that a few plies will not bring it down.
fn is_far_ahead(standing: Score, beta: Score, depth: Depth) -> bool {
    depth <= REVERSE_FUTILITY_MAX_DEPTH && standing - REVERSE_FUTILITY_MARGIN * depth >= beta
}

/// Near the leaves, a dull move that comes late, or from far below `alpha`, is not worth a look.
fn is_futile(outlook: &Outlook, alpha: Score, tried: Depth) -> bool {
    let Outlook { depth, standing, is_principal, .. } = *outlook;
    let is_far_behind = standing
        .is_some_and(|standing| standing + FUTILITY_BASE + FUTILITY_MARGIN * depth <= alpha);
    !is_principal
        && depth <= FUTILITY_MAX_DEPTH
        && (is_far_behind || tried >= LATE_MOVE_BASE + depth * depth)
}

/// The later a dull move comes, the less likely it is to be best.
fn late_move_reduction(outlook: &Outlook, tried: Depth) -> Depth {
    if outlook.depth < REDUCTION_MIN_DEPTH || tried < 2 {
        return 0;
    }
    let reduction = 1 + (outlook.depth.ilog2() * tried.ilog2() / REDUCTION_DIVISOR) as Depth;
    (reduction - Depth::from(outlook.is_principal)).min(outlook.depth - 2)
}
