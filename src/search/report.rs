//! What a search has found.

use std::time::Duration;

use shakmaty::Move;

use super::{
    limits::Timer,
    params::MAX_DEPTH,
    request::Request,
    score::{Bound, Score},
    tt::TranspositionTable,
};

/// A principal variation: a move with what should follow it.
#[derive(Clone, Debug)]
pub struct Pv {
    pub score: Score,
    pub bound: Bound,
    pub moves: Vec<Move>,
}

impl Pv {
    /// Clients take an exact mate's line to end in the mate. If time cut it short, the score is
    /// given as a bound.
    pub(super) fn claiming_no_more_than_its_line(mut self) -> Pv {
        let is_cut = self.score.plies_to_mate().is_some_and(|plies| plies != self.moves.len());
        if is_cut && self.bound == Bound::Exact {
            self.bound = if self.score.is_lost() { Bound::Upper } else { Bound::Lower };
        }
        self
    }
}

/// Where a search has got to.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub depth: u32,
    pub selective_depth: u32,
    pub nodes: u64,
    pub table_hits: u64,
    pub hash_permille: u16,
    pub elapsed: Duration,
    /// Whether a score of 0 is certain, by the rules or the tables.
    pub is_draw_sure: bool,
    /// After `go mate`: it is proven that no other move mates in time.
    pub lists_every_mate: bool,
    /// Best first. When the game is over there is one, with no moves.
    pub variations: Vec<Pv>,
}

/// The root's move that is being searched.
#[derive(Clone, Copy)]
pub struct CurrentMove {
    pub depth: u32,
    pub mv: Move,
    /// From 1, in the order of this iteration.
    pub number: usize,
}

pub enum Event<'a> {
    Progress(&'a Report),
    /// Only in a long search.
    CurrentMove(CurrentMove),
    /// A move that keeps the tables' result, ahead of any report.
    TableMove(Pv),
    /// A table failed, and the search goes on without it. Each failure is told once.
    TableTrouble(&'a str),
}

impl Report {
    /// Whether the result is proven, so that no deeper search knows better.
    pub fn is_settled(&self) -> bool {
        self.is_draw_sure || self.variations.first().is_some_and(|best| best.score.is_decided())
    }

    /// With nothing searched, the depth is the line's length and the nodes are the probes.
    pub(super) fn of_decided(
        variations: Vec<Pv>,
        request: &Request,
        table_hits: u64,
        tt: &TranspositionTable,
        timer: &Timer,
    ) -> Report {
        let plies = variations.first().map_or(0, |best| best.moves.len() as u32);
        let asked = request.limits.depth.unwrap_or(plies).max(1);
        Report {
            depth: plies.min(asked).min(MAX_DEPTH as u32),
            selective_depth: plies,
            nodes: table_hits,
            table_hits,
            hash_permille: tt.permille_full(),
            elapsed: timer.elapsed(),
            is_draw_sure: true,
            lists_every_mate: request.limits.mate.is_some()
                && variations.last().is_some_and(|last| {
                    last.bound == Bound::Exact && !request.is_mate_in_time(last.score)
                }),
            variations,
        }
    }
}
