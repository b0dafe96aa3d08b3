//! Iterative deepening: when to go deeper, and what to report.

use std::{cmp::Reverse, time::Duration};

use clockmate_tables::{Clock, Outcome};
use shakmaty::{Chess, Position as _};

use super::{
    node::Node,
    params::*,
    report::{CurrentMove, Pv, Report},
    request::Request,
    root::RootMove,
    score::{Bound, Score},
    table_root::Shortlist,
    trend::Trend,
    vote::Ballot,
    worker::{Aborted, Worker},
};
use crate::{
    board::{Move, Position},
    eval::Phase,
};

/// Until then the root's moves pass too quickly to be read.
const QUIET_TIME: Duration = Duration::from_secs(3);
const SLOW_DEPTH: Depth = 5;

/// What the leading thread has reached.
pub enum Milestone<'a, 'w> {
    Move(CurrentMove),
    /// With its depth and its best moves.
    Iteration(&'a mut Worker<'w>, Depth, &'a mut [RootMove]),
}

impl Worker<'_> {
    /// A helper searches the same root until it is dismissed. `None` if no iteration ended.
    pub fn assist(&mut self, position: &Chess, moves: &[shakmaty::Move]) -> Option<Ballot> {
        let root = Node::root(Position::of(position));
        let mut root_moves = self.root_moves(&root, moves);
        let ends = |&depth: &Depth| {
            self.aspiration_search(&root, &mut root_moves, depth, &mut |_, _| {}).is_ok()
        };
        let depth = (1..=MAX_DEPTH).take_while(ends).last()?;
        Some(Ballot { depth, best: root_moves.swap_remove(0) })
    }

    /// Returns the best of `moves`.
    pub fn deepen(
        &mut self,
        request: &Request,
        moves: &[shakmaty::Move],
        listener: &mut dyn FnMut(Milestone),
    ) -> Ballot {
        let (limits, position) = (request.limits, request.game.position());
        let root = Node::root(Position::of(position));
        let wanted = request.variations.clamp(1, moves.len());
        let earlier = self.tt.probe(root.pos.key, 0).filter(|entry| entry.depth > 0);
        let expected = earlier.map(|entry| entry.score);
        let mut trend = Trend::new(expected, Phase::of(&root.pos), limits.clock);
        let mut root_moves = self.root_moves(&root, moves);

        let mut completed = 1;
        for depth in 1..=request.last_depth() {
            let finished = self.iterate(&root, &mut root_moves, wanted, depth, moves, listener);
            if finished.is_ok() {
                completed = depth;
            }
            listener(Milestone::Iteration(self, completed, &mut root_moves[..wanted]));

            let is_forced = root_moves.len() == 1 && self.timer.is_on_game_clock();
            let is_spent = limits.soft_nodes.is_some_and(|nodes| self.all_nodes() >= nodes)
                || self.timer.has_used(trend.patience(&root_moves[0], self.nodes));
            if finished.is_err() || is_forced || is_spent {
                break;
            }
            // The first iteration always ends, so that there is a move worth playing.
            self.node_limit = request.node_limit();
        }
        Ballot { depth: completed, best: root_moves.swap_remove(0) }
    }

    /// Brings the `wanted` best moves to the front.
    pub fn iterate(
        &mut self,
        root: &Node,
        root_moves: &mut Vec<RootMove>,
        wanted: usize,
        depth: Depth,
        moves: &[shakmaty::Move],
        listener: &mut dyn FnMut(Milestone),
    ) -> Result<(), Aborted> {
        // Lines of different depths must not be mixed.
        let (before, timer) = ((wanted > 1).then(|| root_moves.clone()), self.timer);
        // Reading the clock at every move would weigh on the first iterations.
        let may_be_slow = depth >= SLOW_DEPTH;
        let finished = (0..wanted).try_for_each(|rank| {
            self.aspiration_search(root, &mut root_moves[rank..], depth, &mut |mv, tried| {
                if may_be_slow
                    && timer.elapsed() >= QUIET_TIME
                    && let Some(&mv) = moves.iter().find(|&&legal| Move::of(legal) == mv)
                {
                    let (depth, number) = (depth as u32, rank + tried + 1);
                    listener(Milestone::Move(CurrentMove { depth, mv, number }));
                }
            })
        });
        if finished.is_ok() {
            root_moves[..wanted].sort_by_key(|root_move| Reverse(root_move.score));
            root_moves[wanted..].sort_by_key(|root_move| Reverse(root_move.nodes));
        } else if let Some(before) = before {
            *root_moves = before;
        }
        finished
    }

    pub fn report(
        &mut self,
        request: &Request,
        depth: Depth,
        searched: &mut [RootMove],
        shortlist: &Shortlist,
    ) -> Report {
        let root = request.game.position();
        let (mut variations, is_drawn) = (Vec::new(), shortlist.outcome == Some(Outcome::Draw));
        for RootMove { score, bound, pv, .. } in &mut *searched {
            let mut variation =
                Pv { score: *score, bound: *bound, moves: Move::spell_out(root, pv) };
            let is_zeroing = variation.moves.first().is_some_and(|mv| mv.is_zeroing());
            let runs_out_clock =
                root.halfmoves() >= Clock::FIFTY_MOVES.plies() - u32::from(!is_zeroing);
            let mates_in_time = *score == Score::mate_in(1) && Clock::of(root) < Clock::FIFTY_MOVES;
            if is_drawn || runs_out_clock && !mates_in_time {
                (variation.score, variation.bound) = (Score::DRAW, Bound::Exact);
            } else if let Some(outcome) = shortlist.outcome.filter(|_| !score.is_mate()) {
                (variation.score, variation.bound) = (Score::of_outcome(outcome), Bound::Exact);
            } else if score.is_mate() && *bound == Bound::Exact {
                self.prober.play_out(root, &mut variation.moves, &self.timer);
                // The last report may have no time to find it again.
                *pv = variation.moves.iter().copied().map(Move::of).collect();
            }
            variations.push(variation.claiming_no_more_than_its_line());
        }
        let spare = request.variations.saturating_sub(searched.len());
        // The mate search also tries moves that are not on the shortlist.
        let is_new = |other: &&Pv| searched.iter().all(|it| it.pv[0] != Move::of(other.moves[0]));
        variations.extend(shortlist.others.iter().filter(is_new).take(spare).cloned());
        Report {
            depth: depth as u32,
            selective_depth: self.deepest.max(1) as u32,
            nodes: self.all_nodes(),
            table_hits: self.all_table_hits(),
            hash_permille: self.tt.permille_full(),
            elapsed: self.timer.elapsed(),
            is_draw_sure: is_drawn || Clock::of(root) >= Clock::FIFTY_MOVES,
            lists_every_mate: false,
            variations,
        }
    }
}
