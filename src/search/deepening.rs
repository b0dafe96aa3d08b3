//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use clockmate_tables::Clock;
use shakmaty::{Chess, Move, Position};

use super::{
    Bound, Event, Report, Request, Score, Variation,
    hash::MoveCode,
    ordering::Picker,
    params::*,
    table_root::Choice,
    worker::{Aborted, Node, Searched, Worker},
};
use crate::eval;

impl Worker<'_> {
    pub fn deepen(
        mut self,
        request: &Request,
        choice: Choice,
        listener: &mut dyn FnMut(Event),
    ) -> Report {
        let (limits, root) = (request.limits, Node::root(request.game.position()));
        let wanted = request.variations.clamp(1, choice.moves.len());
        let mut candidates = self.candidates(&root, &choice.moves);
        let mate_depth = limits.mate.map(|moves| 2 * moves.min(MAX_DEPTH as u32) as Depth - 1);
        let proof_depth = mate_depth.map(|depth| depth + MATE_SEARCH_SLACK + 1);
        let depth_limit = limits.depth.map(|depth| depth.min(MAX_DEPTH as u32) as Depth);
        let last_depth =
            depth_limit.into_iter().chain(proof_depth).fold(MAX_DEPTH, Depth::min).max(1);

        let mut report = Report::default();
        let mut completed = 0;
        for depth in 1..=last_depth {
            self.is_exhaustive = Some(depth) == proof_depth;
            if self.is_exhaustive {
                self.hash.clear();
            }
            let searched = mate_depth.filter(|_| self.is_exhaustive).unwrap_or(depth);
            let before = candidates.clone();
            let finished = (0..wanted)
                .try_for_each(|rank| self.aspire(&root, &mut candidates[rank..], searched));
            if finished.is_ok() {
                completed = depth;
                candidates[..wanted].sort_by_key(|candidate| Reverse(candidate.score));
            } else if wanted > 1 {
                // Lines of different depths must not be mixed.
                candidates = before;
            }

            report = self.report(
                &root.position,
                completed.max(1),
                &candidates[..wanted],
                &choice,
                request.variations,
            );
            self.prober.tell_troubles(listener);
            listener(Event::Progress(&report));

            let mate = candidates[0].score.moves_to_mate().filter(|&moves| moves > 0);
            let has_mate =
                mate.zip(limits.mate).is_some_and(|(found, asked)| found as u32 <= asked);
            let is_forced = candidates.len() == 1 && self.timer.is_on_game_clock();
            if finished.is_err() || has_mate || is_forced || self.timer.should_stop() {
                break;
            }
            // The first iteration always ends, so that there is a move worth playing.
            self.node_limit = limits.nodes.unwrap_or(u64::MAX);
        }
        report
    }

    fn candidates(&self, root: &Node, moves: &[Move]) -> Vec<Variation> {
        let score = Score::centipawns(eval::evaluate(&root.position));
        let picker = Picker::new(
            &root.position,
            moves.iter().copied().collect(),
            MoveCode::default(),
            self.history,
            0,
        );
        picker
            .map(|picked| Variation { score, bound: Bound::Exact, moves: vec![picked.play] })
            .collect()
    }

    /// Brings the best candidate to the front. It expects about the last score, and widens the
    /// window when that proves wrong.
    fn aspire(
        &mut self,
        root: &Node,
        candidates: &mut [Variation],
        depth: Depth,
    ) -> Result<(), Aborted> {
        let (expected, mut width) = (candidates[0].score, ASPIRATION_WINDOW);
        let (mut alpha, mut beta) = (-Score::INFINITY, Score::INFINITY);
        if depth >= ASPIRATION_MIN_DEPTH && !expected.is_mate() {
            (alpha, beta) = (expected - width, expected + width);
        }
        loop {
            let score = self.search_root(root, candidates, alpha, beta, depth)?;
            width *= 3;
            if score <= alpha {
                alpha = (score - width).max(-Score::INFINITY);
            } else if score >= beta {
                beta = (score + width).min(Score::INFINITY);
            } else {
                return Ok(());
            }
        }
    }

    /// A move goes to the front as soon as it proves best, so an aborted pass still counts.
    fn search_root(
        &mut self,
        root: &Node,
        candidates: &mut [Variation],
        mut alpha: Score,
        beta: Score,
        depth: Depth,
    ) -> Searched {
        let mut best = -Score::INFINITY;
        for tried in 0..candidates.len() {
            let play = candidates[tried].moves[0];
            let child = root.child(play);
            let score =
                if Clock::of(&child.position) >= Clock::LIMIT && !child.position.is_checkmate() {
                    self.unclaimed_draw(&child, depth)?
                } else {
                    let depth = depth - 1 + Depth::from(child.position.is_check());
                    self.search_child(&child, alpha, beta, depth, (tried > 0).then_some(0))?
                };
            best = best.max(score);
            if score > alpha {
                alpha = score;
                self.extend_line(0, play);
                let bound = if score >= beta { Bound::Lower } else { Bound::Exact };
                candidates[tried] = Variation { score, bound, moves: self.lines[0].clone() };
                candidates[..=tried].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// All moves that run out the clock draw, but the game goes on if nobody claims. So they
    /// differ by a trace of what would follow, and no piece is left hanging.
    fn unclaimed_draw(&mut self, child: &Node, depth: Depth) -> Searched {
        let depth = depth.min(UNCLAIMED_DRAW_MAX_DEPTH);
        let outlook =
            -self.search(&child.with_fresh_clock(), -Score::INFINITY, Score::INFINITY, depth)?;
        self.lines[child.ply].clear();
        let trace = outlook.to_centipawns() / UNCLAIMED_DRAW_DIVISOR;
        Ok(Score::centipawns(trace.clamp(-UNCLAIMED_DRAW_CAP, UNCLAIMED_DRAW_CAP)))
    }

    fn report(
        &mut self,
        root: &Chess,
        depth: Depth,
        searched: &[Variation],
        choice: &Choice,
        wanted: usize,
    ) -> Report {
        let mut variations = searched.to_vec();
        for variation in &mut variations {
            let runs_out_clock = root.halfmoves()
                >= Clock::LIMIT.plies() - u32::from(!variation.moves[0].is_zeroing());
            let mates_in_time =
                variation.score == Score::mate_in(1) && Clock::of(root) < Clock::LIMIT;
            if choice.is_drawn || runs_out_clock && !mates_in_time {
                (variation.score, variation.bound) = (Score::DRAW, Bound::Exact);
            } else if variation.score.is_mate() && variation.bound == Bound::Exact {
                self.prober.play_out(root, &mut variation.moves, &self.timer);
            }
        }
        variations
            .extend(choice.others.iter().take(wanted.saturating_sub(searched.len())).cloned());
        Report {
            depth: depth as u32,
            selective_depth: self.deepest.max(1) as u32,
            nodes: self.nodes,
            table_hits: self.prober.hits,
            hash_permille: self.hash.permille_full(),
            elapsed: self.timer.elapsed(),
            variations,
        }
    }
}
