//! Iterative deepening: when to go deeper, and what to report.

use std::cmp::Reverse;

use clockmate_tables::Clock;
use shakmaty::{Chess, Move, Position};

use super::{
    Bound, Report, Request, Score, Variation,
    params::*,
    root::Candidate,
    table_root::Choice,
    worker::{Node, Worker},
};
use crate::board::{Play, State};

/// How the best move has stood from one iteration to the next.
struct Trend {
    best: Play,
    score: Score,
    unchanged: usize,
}

impl Trend {
    /// Takes in an iteration, and returns the soft time limit in percent of the usual.
    fn patience(&mut self, best: &Candidate, nodes: u64) -> u32 {
        self.unchanged = if best.line[0] == self.best { self.unchanged + 1 } else { 0 };
        let fall = self.score.to_centipawns() - best.score.to_centipawns();
        (self.best, self.score) = (best.line[0], best.score);

        let stability = STABILITY_PERCENT[self.unchanged.min(STABILITY_PERCENT.len() - 1)];
        let [most, least] = EFFORT_PERCENT;
        let effort = most - (u64::from(most - least) * best.nodes / nodes.max(1)) as u32;
        stability * effort * (100 + fall.clamp(0, MOST_PERCENT_FOR_FALL) as u32) / (100 * 100)
    }
}

impl Worker<'_> {
    /// A helper searches the same root until it is dismissed. Only its hashed findings count.
    pub fn assist(&mut self, position: &Chess, moves: &[Move]) {
        let root = Node::root(State::of(position));
        let mut candidates = self.candidates(&root, moves);
        let _ = (1..=MAX_DEPTH).try_for_each(|depth| self.aspire(&root, &mut candidates, depth));
    }

    /// `listener` hears each iteration's report, and what went wrong with the tables meanwhile.
    pub fn deepen(
        &mut self,
        request: &Request,
        choice: &Choice,
        listener: &mut dyn FnMut(&Report, &mut Vec<String>),
    ) -> Report {
        let (limits, position) = (request.limits, request.game.position());
        let root = Node::root(State::of(position));
        let wanted = request.variations.clamp(1, choice.moves.len());
        let mut candidates = self.candidates(&root, &choice.moves);
        let mate_depth = limits.mate.map(|moves| 2 * moves.min(MAX_DEPTH as u32) as Depth - 1);
        let proof_depth = mate_depth.map(|depth| depth + MATE_SEARCH_SLACK + 1);
        let depth_limit = limits.depth.map(|depth| depth.min(MAX_DEPTH as u32) as Depth);
        let last_depth =
            depth_limit.into_iter().chain(proof_depth).fold(MAX_DEPTH, Depth::min).max(1);
        let node_limits = limits.nodes.into_iter().chain(request.style.handicap.map(|h| h.nodes));
        let node_limit = node_limits.min().unwrap_or(u64::MAX);

        let (mut report, mut completed) = (Report::default(), 1);
        let mut trend = Trend { best: Play::NONE, score: -Score::INFINITY, unchanged: 0 };
        for depth in 1..=last_depth {
            self.is_exhaustive = Some(depth) == proof_depth;
            let searched = mate_depth.filter(|_| self.is_exhaustive).unwrap_or(depth);
            // Lines of different depths must not be mixed.
            let before = (wanted > 1).then(|| candidates.clone());
            let finished = (0..wanted)
                .try_for_each(|rank| self.aspire(&root, &mut candidates[rank..], searched));
            if finished.is_ok() {
                completed = depth;
                candidates[..wanted].sort_by_key(|candidate| Reverse(candidate.score));
                candidates[wanted..].sort_by_key(|candidate| Reverse(candidate.nodes));
            } else if let Some(before) = before {
                candidates = before;
            }

            report = self.report(request, completed, &mut candidates[..wanted], choice);
            listener(&report, &mut self.prober.troubles);

            let mate = candidates[0].score.moves_to_mate().filter(|&moves| moves > 0);
            let has_mate =
                mate.zip(limits.mate).is_some_and(|(found, asked)| found as u32 <= asked);
            let is_forced = candidates.len() == 1 && self.timer.is_on_game_clock();
            let is_spent = limits.soft_nodes.is_some_and(|nodes| self.all_nodes() >= nodes)
                || self.timer.has_used(trend.patience(&candidates[0], self.nodes));
            if finished.is_err() || has_mate || is_forced || is_spent {
                break;
            }
            // The first iteration always ends, so that there is a move worth playing.
            self.node_limit = node_limit;
        }
        report
    }

    fn report(
        &mut self,
        request: &Request,
        depth: Depth,
        searched: &mut [Candidate],
        choice: &Choice,
    ) -> Report {
        let root = request.game.position();
        let mut variations = Vec::new();
        for Candidate { score, bound, line, .. } in &mut *searched {
            let mut variation =
                Variation { score: *score, bound: *bound, moves: Play::spell_out(root, line) };
            let is_zeroing = variation.moves.first().is_some_and(|play| play.is_zeroing());
            let runs_out_clock =
                root.halfmoves() >= Clock::FIFTY_MOVES.plies() - u32::from(!is_zeroing);
            let mates_in_time = *score == Score::mate_in(1) && Clock::of(root) < Clock::FIFTY_MOVES;
            if choice.is_drawn || runs_out_clock && !mates_in_time {
                (variation.score, variation.bound) = (Score::DRAW, Bound::Exact);
            } else if score.is_mate() && *bound == Bound::Exact {
                self.prober.play_out(root, &mut variation.moves, &self.timer);
                // The last report may have no time to find it again.
                *line = variation.moves.iter().copied().map(Play::of).collect();
            }
            variations.push(variation.claiming_no_more_than_its_line());
        }
        let spare = request.variations.saturating_sub(searched.len());
        variations.extend(choice.others.iter().take(spare).cloned());
        Report {
            depth: depth as u32,
            selective_depth: self.deepest.max(1) as u32,
            nodes: self.all_nodes(),
            table_hits: self.all_table_hits(),
            hash_permille: self.hash.permille_full(),
            elapsed: self.timer.elapsed(),
            is_draw_sure: choice.is_drawn || Clock::of(root) >= Clock::FIFTY_MOVES,
            variations,
        }
    }
}
