//! Chooses a move: by the tables where they decide, and else by alpha-beta.

mod alpha_beta;
mod deepening;
mod exchange;
mod hash;
mod limits;
mod ordering;
mod params;
mod probing;
mod quiescence;
mod repetitions;
mod score;
mod table_root;
mod worker;

use std::{collections::TryReserveError, time::Duration};

use clockmate_tables::{Error, Tablebase};
use shakmaty::{Move, Position};

use self::{
    hash::HashTable, limits::Timer, ordering::History, probing::Prober, table_root::Verdict,
    worker::Worker,
};
pub use self::{
    limits::{GameClock, Limits, Signals},
    score::{Bound, Score},
};
use crate::game::Game;

/// A move with what should follow it.
#[derive(Clone, Debug)]
pub struct Variation {
    pub score: Score,
    pub bound: Bound,
    pub moves: Vec<Move>,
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
    /// Best first. When the game is over there is one, with no moves.
    pub variations: Vec<Variation>,
}

pub enum Event<'a> {
    Progress(&'a Report),
    /// A table failed, and the search goes on without it. Each failure is told once.
    TableTrouble(&'a Error),
}

/// What to search.
pub struct Request<'a> {
    pub game: &'a Game,
    /// Legal moves to choose among; all of them if empty.
    pub moves: &'a [Move],
    /// How many of the best moves to report.
    pub variations: usize,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
}

/// What lasts from one search to the next.
pub struct Searcher {
    hash: HashTable,
    history: Box<History>,
    prober: Prober,
}

impl Searcher {
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    pub fn new(tables: Tablebase) -> Searcher {
        Searcher {
            hash: HashTable::new(Searcher::DEFAULT_HASH_MEGABYTES),
            history: Box::default(),
            prober: Prober::new(tables),
        }
    }

    /// On failure the table stays as it was.
    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        self.hash.resize(megabytes)
    }

    pub fn set_tables(&mut self, tables: Tablebase) {
        self.prober = Prober::new(tables);
    }

    /// Forgets all that earlier searches learnt.
    pub fn clear(&mut self) {
        self.hash.clear();
        *self.history = History::default();
    }

    /// Returns the last report that it gave `listener`.
    pub fn search(&mut self, request: &Request, listener: &mut dyn FnMut(Event)) -> Report {
        let position = request.game.position();
        let timer = Timer::new(request.limits, request.signals);
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|play| request.moves.is_empty() || request.moves.contains(play));
        self.prober.begin_search();

        let verdict = if moves.is_empty() {
            let score = if position.is_check() { Score::mated_in(0) } else { Score::DRAW };
            Verdict::Decided(vec![Variation { score, bound: Bound::Exact, moves }])
        } else {
            table_root::consult(&mut self.prober, request, moves, &timer)
        };
        self.prober.tell_troubles(listener);
        match verdict {
            Verdict::Decided(variations) => {
                let depth = variations.first().map_or(0, |best| best.moves.len() as u32);
                let report = Report {
                    depth: depth
                        .min(params::MAX_DEPTH as u32)
                        .min(request.limits.depth.unwrap_or(depth).max(1)),
                    selective_depth: depth,
                    nodes: self.prober.hits,
                    table_hits: self.prober.hits,
                    hash_permille: self.hash.permille_full(),
                    elapsed: timer.elapsed(),
                    variations,
                };
                listener(Event::Progress(&report));
                report
            }
            Verdict::Open(choice) => {
                self.hash.begin_search();
                Worker::new(self, request, timer).deepen(request, choice, listener)
            }
        }
    }
}
