//! One search from request to report, and what lasts from one to the next.

use std::{
    io,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use rustc_hash::FxHashSet;
use shakmaty::Position;

use super::{
    deepening::Milestone,
    helpers::Helpers,
    limits::{Limits, Signals, Timer},
    mate::{Example, Policy, Problem},
    probing::{Library, Prober},
    report::{Event, Pv, Report},
    request::{Request, Style},
    score::{Bound, Score},
    table_root::{self, Verdict},
    tt::TranspositionTable,
    vote::{self, Ballot},
    worker::{Memory, SharedState, Worker},
};
use crate::{board::Move, system::machine};

/// For a thread that searches: it recurses with a list of moves in each frame.
pub const STACK_BYTES: usize = 16 << 20;

/// What lasts from one search to the next.
pub struct Searcher {
    tt: TranspositionTable,
    library: Arc<Library>,
    /// The calling thread's.
    memory: Memory,
    helpers: Helpers,
    threads: usize,
    cores: usize,
    told: FxHashSet<String>,
}

impl Searcher {
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    pub fn new(library: Arc<Library>) -> Searcher {
        Searcher::with_hash(library, Searcher::DEFAULT_HASH_MEGABYTES)
    }

    /// For small sizes; [`Searcher::resize_hash`] can refuse a large one.
    pub fn with_hash(library: Arc<Library>, megabytes: usize) -> Searcher {
        Searcher {
            tt: TranspositionTable::new(megabytes),
            library,
            memory: Memory::default(),
            helpers: Helpers::default(),
            threads: 1,
            cores: 1,
            told: FxHashSet::default(),
        }
    }

    /// On failure the table stays as it was.
    pub fn resize_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.tt.resize(megabytes)
    }

    pub fn set_threads(&mut self, threads: usize) {
        (self.threads, self.cores) = (threads.max(1), machine::cores() as usize);
        self.helpers.resize(self.threads.min(self.cores) - 1);
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn set_library(&mut self, library: Arc<Library>) {
        self.library = library;
        self.told.clear();
        self.tt.clear();
    }

    /// Forgets all that earlier searches learnt.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.helpers.resize(self.helpers.count().min(self.cores - 1));
        self.helpers.clear();
        self.memory.history.clear();
    }

    /// For self-play, whose searches are so short that reports would weigh on them. It takes one
    /// thread, and asks no table about the root. `None` if there is no move.
    pub fn best_move(&mut self, request: &Request) -> Option<(shakmaty::Move, Score)> {
        let moves = match request.moves {
            [] => &request.game.position().legal_moves()[..],
            moves => moves,
        };
        if moves.is_empty() {
            return None;
        }
        self.tt.begin_search();
        let shared = &SharedState::default();
        let best = self.lone_worker(request, shared).deepen(request, moves, &mut |_| {}).best;
        Some((*moves.iter().find(|&&mv| Move::of(mv) == best.pv[0])?, best.score))
    }

    /// For the training of a mate policy. `None` if so many nodes do not solve the problem.
    pub fn study(
        &mut self,
        problem: &Problem,
        policy: &Policy,
        nodes: u64,
    ) -> Option<Vec<Example>> {
        self.tt.clear();
        let (limits, signals, style) = (&Limits::default(), &Signals::new(), Style::default());
        let request =
            &Request { game: &problem.game, moves: &[], variations: 1, limits, signals, style };
        let shared = &SharedState::default();
        let mut worker = self.lone_worker(request, shared);
        worker.node_limit = nodes;
        worker.study(problem, policy)
    }

    fn lone_worker<'a>(&'a mut self, request: &Request<'a>, shared: &'a SharedState) -> Worker<'a> {
        let (prober, timer) =
            (Prober::new(&self.library), Timer::new(request.limits, request.signals));
        Worker::new(&self.tt, &mut self.memory, prober, shared, request, timer)
    }

    /// Returns the last report that it gave `listener`.
    pub fn search(&mut self, request: &Request, listener: &mut dyn FnMut(Event)) -> Report {
        self.tt.begin_search();
        let Searcher { tt, library, memory, helpers, threads, cores, told } = self;
        let (tt, position) = (&*tt, request.game.position());
        let (timer, mut prober) =
            (Timer::new(request.limits, request.signals), Prober::new(library));
        let moves = request.allowed_moves();
        let verdict = if moves.is_empty() {
            let score = if position.is_check() { Score::mated_in(0) } else { Score::DRAW };
            Verdict::Decided(vec![Pv { score, bound: Bound::Exact, moves }])
        } else {
            table_root::consult(&mut prober, request, moves, &timer, &mut |best| {
                listener(Event::TableMove(best))
            })
        };
        let mut tell = |event: Option<Event>, troubles: &mut Vec<String>| {
            for trouble in troubles.drain(..).filter(|trouble| told.insert(trouble.clone())) {
                listener(Event::TableTrouble(&trouble));
            }
            event.into_iter().for_each(&mut *listener);
        };
        let shortlist = &match verdict {
            Verdict::Open(shortlist) => shortlist,
            Verdict::Decided(variations) => {
                let report = Report::of_decided(variations, request, prober.hits, tt, &timer);
                tell(Some(Event::Progress(&report)), &mut prober.troubles);
                return report;
            }
        };

        // Threads beyond the cores wait for their turn, and the move would wait with them.
        let wanted = if timer.is_timed() { *cores.min(threads) } else { *threads } - 1;
        helpers.resize(wanted.max(helpers.count()));

        // Lazy SMP: every thread searches the same root, and they meet in the transposition table.
        let shared = &SharedState::default();
        let mut helpers_prober = prober.clone();
        helpers_prober.hits = 0;
        let assist = |memory: &mut Memory| {
            let mut helper =
                Worker::new(tt, memory, helpers_prober.clone(), shared, request, timer);
            (helper.assist(position, &shortlist.moves), helper.prober.troubles)
        };
        let mut leader = Worker::new(tt, memory, prober, shared, request, timer);
        let mut report = Report::default();
        let ((own, lists_every_mate), found) = helpers.work_beside(wanted, assist, || {
            let listener = &mut |milestone: Milestone| match milestone {
                Milestone::Move(current) => {
                    tell(Some(Event::CurrentMove(current)), &mut Vec::new())
                }
                Milestone::Iteration(leader, depth, best) => {
                    report = leader.report(request, depth, best, shortlist);
                    tell(Some(Event::Progress(&report)), &mut leader.prober.troubles);
                }
            };
            let led = match request.limits.mate {
                Some(_) => (None, leader.seek_mate(request, shortlist, listener)),
                None => (Some(leader.deepen(request, &shortlist.moves, listener)), false),
            };
            shared.is_dismissed.store(true, Relaxed);
            led
        });
        let (ballots, troubles): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        tell(None, &mut troubles.concat());

        let ballots: Vec<Ballot> = ballots.into_iter().flatten().collect();
        if let Some(own) = own.filter(|_| request.wants_a_vote())
            && let Some(winner) = vote::overruling(&own, &ballots)
        {
            let depth = winner.depth.max(own.depth);
            report = leader.report(request, depth, &mut [winner.best.clone()], shortlist);
            tell(Some(Event::Progress(&report)), &mut leader.prober.troubles);
        }
        Report { lists_every_mate, ..report }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::Game, fen, system::installed};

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
