//! Chooses a move: by the tables where they decide, and else by alpha-beta.

mod alpha_beta;
mod buckets;
mod deepening;
mod handicap;
mod hash;
mod history;
mod learning;
mod limits;
mod move_loop;
mod params;
mod picker;
mod probing;
mod quiescence;
mod repetitions;
mod root;
mod score;
mod selection;
mod shortcuts;
mod syzygy;
mod table_root;
mod worker;

use std::{
    io,
    sync::{Arc, atomic::Ordering::Relaxed},
    thread,
    time::Duration,
};

use rustc_hash::FxHashSet;
use shakmaty::{Move, Position};

pub use self::{
    handicap::Handicap,
    limits::{GameClock, Limits, Signals},
    probing::Library,
    score::{Bound, Score},
    syzygy::Syzygy,
};
use self::{
    hash::HashTable,
    limits::Timer,
    probing::Prober,
    table_root::Verdict,
    worker::{Crew, Memory, Worker},
};
use crate::game::Game;

/// For a thread that searches: it recurses with a list of moves in each frame.
pub const STACK_BYTES: usize = 16 << 20;

/// A move with what should follow it.
#[derive(Clone, Debug)]
pub struct Variation {
    pub score: Score,
    pub bound: Bound,
    pub moves: Vec<Move>,
}

impl Variation {
    /// Clients take an exact mate's line to end in the mate. If time cut it short, the score is
    /// given as a bound.
    fn claiming_no_more_than_its_line(mut self) -> Variation {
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
    /// Best first. When the game is over there is one, with no moves.
    pub variations: Vec<Variation>,
}

pub enum Event<'a> {
    Progress(&'a Report),
    /// A table failed, and the search goes on without it. Each failure is told once.
    TableTrouble(&'a str),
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
    pub style: Style,
}

/// Ways to play below full strength.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub ignores_the_square: bool,
    pub handicap: Option<Handicap>,
}

/// What lasts from one search to the next.
pub struct Searcher {
    hash: HashTable,
    library: Arc<Library>,
    /// The calling thread's, and then one for each helper.
    memory: Memory,
    helpers: Vec<Memory>,
    told: FxHashSet<String>,
}

impl Searcher {
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    pub fn new(library: Arc<Library>) -> Searcher {
        Searcher {
            hash: HashTable::new(Searcher::DEFAULT_HASH_MEGABYTES),
            library,
            memory: Memory::default(),
            helpers: Vec::new(),
            told: FxHashSet::default(),
        }
    }

    /// On failure the table stays as it was.
    pub fn resize_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.hash.resize(megabytes)
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.helpers.resize_with(threads.saturating_sub(1), Memory::default);
    }

    pub fn set_library(&mut self, library: Arc<Library>) {
        self.library = library;
        self.told.clear();
        self.hash.clear();
    }

    /// Forgets all that earlier searches learnt.
    pub fn clear(&mut self) {
        self.hash.clear();
        self.memory = Memory::default();
        self.helpers.fill_with(Memory::default);
    }

    /// Returns the last report that it gave `listener`.
    pub fn search(&mut self, request: &Request, listener: &mut dyn FnMut(Event)) -> Report {
        self.hash.begin_search();
        let Searcher { hash, library, memory, helpers, told } = self;
        let (hash, position) = (&*hash, request.game.position());
        let (timer, mut prober) =
            (Timer::new(request.limits, request.signals), Prober::new(library));
        let mut tell = |report: Option<&Report>, troubles: &mut Vec<String>| {
            for trouble in troubles.drain(..).filter(|trouble| told.insert(trouble.clone())) {
                listener(Event::TableTrouble(&trouble));
            }
            report.into_iter().for_each(|report| listener(Event::Progress(report)));
        };

        let mut moves = position.legal_moves().to_vec();
        moves.retain(|play| request.moves.is_empty() || request.moves.contains(play));
        let verdict = if moves.is_empty() {
            let score = if position.is_check() { Score::mated_in(0) } else { Score::DRAW };
            Verdict::Decided(vec![Variation { score, bound: Bound::Exact, moves }])
        } else {
            table_root::consult(&mut prober, request, moves, &timer)
        };
        let choice = &match verdict {
            Verdict::Open(choice) => choice,
            Verdict::Decided(variations) => {
                let report = Report::of_decided(variations, request, prober.hits, hash, &timer);
                tell(Some(&report), &mut prober.troubles);
                return report;
            }
        };

        // Lazy SMP: every thread searches the same root, and they meet in the hash table.
        let crew = &Crew::default();
        thread::scope(|scope| {
            let start = |memory| {
                let mut prober = prober.clone();
                prober.hits = 0;
                let assist = move || {
                    let mut helper = Worker::new(hash, memory, prober, crew, request, timer);
                    helper.assist(position, &choice.moves);
                    helper.prober.troubles
                };
                // If the system has no thread to give, the others carry on.
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, assist).ok()
            };
            let helpers: Vec<_> = helpers.iter_mut().filter_map(start).collect();
            let mut leader = Worker::new(hash, memory, prober, crew, request, timer);
            let report = leader
                .deepen(request, choice, &mut |report, troubles| tell(Some(report), troubles));
            crew.is_dismissed.store(true, Relaxed);
            for helper in helpers {
                tell(
                    None,
                    &mut helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            report
        })
    }
}

impl Report {
    /// With nothing searched, the depth is the line's length and the nodes are the probes.
    fn of_decided(
        variations: Vec<Variation>,
        request: &Request,
        table_hits: u64,
        hash: &HashTable,
        timer: &Timer,
    ) -> Report {
        let plies = variations.first().map_or(0, |best| best.moves.len() as u32);
        let asked = request.limits.depth.unwrap_or(plies).max(1);
        Report {
            depth: plies.min(asked).min(params::MAX_DEPTH as u32),
            selective_depth: plies,
            nodes: table_hits,
            table_hits,
            hash_permille: hash.permille_full(),
            elapsed: timer.elapsed(),
            is_draw_sure: true,
            variations,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fen, installed};

    #[test]
    fn a_mate_is_exact_only_with_its_whole_line() {
        let mut searcher = Searcher::new(Arc::new(installed::built_in().into()));
        for (turn, bound) in [("w", Bound::Lower), ("b", Bound::Upper)] {
            let game = &Game::new(fen::parse(&format!("8/8/6k1/3B4/3K4/4N3/8/8 {turn}")).unwrap());
            let (limits, signals, style) = (&Limits::default(), &Signals::new(), Style::default());
            let request = Request { game, moves: &[], variations: 1, limits, signals, style };
            let mut best = || searcher.search(&request, &mut |_| {}).variations.remove(0);
            let whole = best();
            signals.stop();
            let cut = best();
            assert_eq!((whole.bound, cut.bound, cut.score), (Bound::Exact, bound, whole.score));
            assert!(cut.moves.len() < whole.moves.len());
        }
    }
}
