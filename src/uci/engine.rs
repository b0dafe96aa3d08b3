//! The engine's own thread: its settings, its position and its searches.

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use clockmate_tables::Tablebase;
use shakmaty::{CastlingMode, Move, Position as _};

use super::{
    book::Book,
    coaching, command,
    go::Go,
    job::Job,
    options::{self, Setting},
    output::{Notation, Output},
    pace::Pace,
    perft, prompt,
    solver::{Solver, Solving},
    sources::Sources,
    watchdog::Watchdog,
};
use crate::{
    board::{Game, Position},
    eval::{Evaluation, Phase, nnue::Network},
    fen::{self, Variant},
    search::{Event, Handicap, Report, Searcher, Signals},
    system::{installed, machine},
};

pub enum Task {
    Ready,
    NewGame,
    Set(Result<Setting, String>),
    Position(Result<String, String>),
    ShowPosition,
    ShowEvaluation,
    Go(Arc<Thought>),
}

/// One `go`, from its arrival to its `bestmove`.
pub struct Thought {
    go: Go,
    pub signals: Arc<Signals>,
}

impl Thought {
    pub fn new(go: Go) -> Thought {
        Thought { go, signals: Arc::new(Signals::new()) }
    }

    pub fn is_open_ended(&self) -> bool {
        self.holds_its_move() || !self.go.has_limit()
    }

    fn hold(&self) {
        while self.holds_its_move() && !self.signals.is_stopped() {
            thread::park();
        }
    }

    fn holds_its_move(&self) -> bool {
        self.go.infinite || self.go.ponder && !self.signals.is_ponder_hit()
    }
}

pub struct Engine {
    output: Output,
    watchdog: Watchdog,
    /// `None` after a rejected `position`: the one before it must not be played from.
    game: Option<Game>,
    variations: usize,
    overhead: Duration,
    chess960: bool,
    shows_chances: bool,
    knows_the_square: bool,
    network: Arc<Network>,
    uses_network: bool,
    book: Option<Book>,
    uses_book: bool,
    is_analysing: bool,
    /// The coach has tables of its own, since the search may be denied them.
    coachs_tables: Option<Tablebase>,
    uses_solver: bool,
    solver_megabytes: usize,
    /// Made when it is first wanted, and again with other tables or memory.
    solver: Option<Solver>,
    elo: usize,
    /// Makes limited strength err in other ways in each game.
    seed: u64,
    sources: Sources,
    /// Folders are read when the client has had its say, so that `uciok` never waits for a disk.
    opened: Option<Sources>,
}

impl Engine {
    pub fn new(output: Output, default_folders: Vec<PathBuf>) -> Engine {
        Engine {
            output,
            watchdog: Watchdog::new(Searcher::new(Arc::new(Tablebase::new().into()))),
            game: Some(Game::default()),
            variations: 1,
            overhead: Duration::from_millis(options::DEFAULT_MOVE_OVERHEAD_MS as u64),
            chess960: false,
            shows_chances: false,
            knows_the_square: true,
            network: Network::built_in().clone(),
            uses_network: true,
            book: None,
            uses_book: false,
            is_analysing: false,
            coachs_tables: None,
            uses_solver: false,
            solver_megabytes: options::DEFAULT_SOLVER_MEGABYTES,
            solver: None,
            elo: options::DEFAULT_ELO,
            seed: fastrand::u64(..),
            sources: Sources::new(default_folders),
            opened: None,
        }
    }

    pub fn perform(&mut self, task: Task) {
        match task {
            Task::Ready => {
                self.refresh_tables();
                self.output.ready();
            }
            Task::NewGame => {
                self.watchdog.clear();
                self.seed = fastrand::u64(..);
            }
            Task::Set(setting) => {
                if let Err(message) = setting.and_then(|setting| self.apply(setting)) {
                    self.output.say(message);
                }
            }
            Task::ShowPosition => {
                if let Some(game) = self.game_or_complain() {
                    prompt::show_position(game.position(), &self.output);
                }
            }
            Task::ShowEvaluation => {
                if let Some(game) = self.game_or_complain() {
                    let evaluation = Evaluation::of(self.network().map(Arc::as_ref));
                    prompt::show_evaluation(game.position(), evaluation, &self.output);
                }
            }
            Task::Position(text) => {
                let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
                self.game = text
                    .and_then(|text| command::position(&text, variant))
                    .inspect_err(|why| self.output.say(format!("position rejected: {why}")))
                    .ok();
            }
            Task::Go(thought) if let Some(depth) = thought.go.perft => {
                if let Some(game) = self.game_or_complain() {
                    let mode = self.castling_mode();
                    perft::run(game.position(), depth, mode, &thought.signals, &self.output);
                }
            }
            Task::Go(thought) => {
                let mode = self.castling_mode();
                let line = self.think(&thought, mode);
                // Until the hit, the position is only a guess.
                if thought.go.ponder {
                    thought.hold();
                }
                if let Some((tables, game)) = self.coachs_tables.as_ref().zip(self.game.as_ref())
                    && (!thought.go.ponder || thought.signals.is_ponder_hit())
                {
                    let best = line.first().copied();
                    coaching::advise(tables, game, &thought.go, best, &self.output);
                }
                thought.hold();
                drop(thought);
                self.output.best_move(&line, mode);
            }
        }
    }

    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Hash { megabytes } => {
                if !fits_in_memory(megabytes)
                    || self.watchdog.searcher().resize_hash(megabytes).is_err()
                {
                    return Err(format!(
                        "not enough memory for a Hash of {megabytes} MiB; it stays as it was"
                    ));
                }
            }
            Setting::ClearHash => self.watchdog.clear(),
            Setting::MultiPv(variations) => self.variations = variations,
            Setting::MoveOverhead { milliseconds } => {
                self.overhead = Duration::from_millis(milliseconds as u64)
            }
            Setting::Chess960(chess960) => self.chess960 = chess960,
            Setting::Threads(threads) => self.watchdog.searcher().set_threads(threads),
            Setting::ShowWdl(shows) => self.shows_chances = shows,
            Setting::LimitStrength(is_limited) => self.sources.is_limited = is_limited,
            #[cfg(feature = "spsa")]
            Setting::Tunable(tunable, value) => tunable.set(value),
            Setting::Elo(elo) => self.elo = elo,
            Setting::RuleOfSquare(knows) => {
                self.knows_the_square = knows;
                self.watchdog.clear();
            }
            Setting::UseNetwork(uses) => {
                self.uses_network = uses;
                self.watchdog.clear();
            }
            Setting::EvalFile(file) => {
                self.network = match file {
                    Some(file) => {
                        let network = Network::read(&file).map_err(|error| {
                            format!("EvalFile {error}; the network stays as it was")
                        })?;
                        self.output.say(format!(
                            "loaded a network of width {} from {}",
                            network.width(),
                            file.display()
                        ));
                        Arc::new(network)
                    }
                    None => Network::built_in().clone(),
                };
                self.watchdog.clear();
            }
            Setting::AnalyseMode(is_on) => self.is_analysing = is_on,
            Setting::OwnBook(uses) => self.uses_book = uses,
            Setting::BookFile(file) => {
                self.book = (file.as_deref().map(Book::open).transpose())
                    .map_err(|error| format!("BookFile {error}; the book stays as it was"))?;
                if let Some(book) = &self.book {
                    self.output.say(format!("opened a book of {} moves", book.entries));
                }
            }
            Setting::UseTables(uses) => self.sources.uses_own_tables = uses,
            // Naming a folder again reads it again, for tables that have come since.
            Setting::TablePath(folders) => (self.sources.table_path, self.opened) = (folders, None),
            Setting::SyzygyPath(folders) => {
                (self.sources.syzygy_path, self.opened) = (folders, None)
            }
            Setting::TableCache { megabytes } => {
                self.sources.cache_bytes = megabytes.saturating_mul(1 << 20)
            }
            Setting::Coach(is_on) => self.coachs_tables = is_on.then(installed::built_in),
            Setting::Solver(is_on) => {
                self.uses_solver = is_on;
                self.solver.take_if(|_| !is_on);
            }
            Setting::SolverMemory { megabytes } if megabytes == self.solver_megabytes => {}
            Setting::SolverMemory { megabytes } => {
                if !fits_in_memory(megabytes) {
                    return Err(format!(
                        "not enough memory for a SolverMemory of {megabytes} MiB; it stays as it was"
                    ));
                }
                (self.solver_megabytes, self.solver) = (megabytes, None);
            }
            Setting::LogFile(_) | Setting::Nothing => {}
        }
        Ok(())
    }

    fn refresh_tables(&mut self) {
        if self.opened.as_ref() != Some(&self.sources) {
            self.watchdog.searcher().set_library(Arc::new(self.sources.open(&self.output)));
            self.watchdog.prepare_spare(self.sources.uses_own_tables);
            (self.opened, self.solver) = (Some(self.sources.clone()), None);
        }
    }

    /// Castling from other squares than the usual can only be written as king takes rook.
    fn castling_mode(&self) -> CastlingMode {
        let needs_it = self.game.as_ref().is_some_and(|game| fen::needs_chess960(game.position()));
        CastlingMode::from_chess960(self.chess960 || needs_it)
    }

    fn game_or_complain(&self) -> Option<&Game> {
        if self.game.is_none() {
            self.output.say("there is no position to search: the last one was rejected");
        }
        self.game.as_ref()
    }

    /// UCI_Elo's scale is that of the hand-written evaluation.
    fn network(&self) -> Option<&Arc<Network>> {
        (self.uses_network && !self.sources.is_limited).then_some(&self.network)
    }

    /// `allowed` is empty if every move is.
    fn book_move(&self, game: &Game, go: &Go, allowed: &[Move]) -> Option<Move> {
        if !self.uses_book || self.is_analysing || !go.is_for_play() || self.variations > 1 {
            return None;
        }
        let Some(book) = &self.book else {
            if game.position().fullmoves().get() == 1 {
                self.output.say("OwnBook is on, but there is no BookFile");
            }
            return None;
        };
        let is_allowed = |mv: &Move| allowed.is_empty() || allowed.contains(mv);
        book.choose(game.position(), is_allowed, &mut fastrand::Rng::new())
            .inspect_err(|error| self.output.say(format!("BookFile {error}; searching instead")))
            .ok()?
    }

    /// The best line; empty if there is no move to give.
    fn think(&mut self, thought: &Thought, mode: CastlingMode) -> Vec<Move> {
        self.refresh_tables();
        let (go, output) = (&thought.go, &self.output);
        go.complaints.iter().take(8).for_each(|complaint| output.say(complaint));
        let Some(game) = self.game_or_complain() else { return Vec::new() };
        let legal = go.search_moves.iter().filter_map(|word| {
            command::legal_move(game.position(), word)
                .inspect_err(|why| output.say(format!("searchmoves: {why}")))
                .ok()
        });
        let moves: Vec<Move> = legal.collect();
        if moves.is_empty() && !go.search_moves.is_empty() {
            return Vec::new();
        }
        if let Some(mv) = self.book_move(game, go, &moves) {
            output.say(format_args!("book move {}", mv.to_uci(mode)));
            return vec![mv];
        }
        let root = &Position::of(game.position());
        let job = &Arc::new(Job {
            game: game.clone(),
            moves,
            variations: self.variations,
            limits: go.limits(game.position().turn(), self.overhead),
            signals: thought.signals.clone(),
            network: self.network().cloned(),
            knows_the_square: self.knows_the_square,
            handicap: self.sources.is_limited.then(|| Handicap::new(self.elo, self.seed).at(root)),
        });
        let (phase, shows_chances) = (Phase::of(root), self.shows_chances);
        let write = move |job: &Job, output: &Output, report: &Report| {
            let evaluation = job.request().style.evaluation;
            output.report(report, &Notation { mode, evaluation, phase, shows_chances });
        };
        let solves =
            self.uses_solver && go.infinite && job.moves.is_empty() && job.handicap.is_none();
        let solving = solves.then(|| {
            let library = self.watchdog.searcher().library().clone();
            let solver =
                self.solver.get_or_insert_with(|| Solver::new(library, self.solver_megabytes));
            solver.start(job.clone(), output.clone(), write)
        });
        let correct = |report: Report| {
            solving.iter().fold(report, |report, solving: &Solving| solving.correct(report))
        };
        let mut pace = Pace::new(&job.limits);
        let report = self.watchdog.search(job, &mut |event| match event {
            Event::Progress(report) if pace.admits(report.elapsed) => {
                write(job, output, &correct(report.clone()))
            }
            Event::CurrentMove(current) => output.current_move(current, mode),
            Event::Progress(_) | Event::TableMove(_) => {}
            Event::TableTrouble(error) => output.say(format!("{error}; searching instead")),
        });
        if pace.is_behind {
            write(job, output, &correct(report.clone()));
        }
        if let Some(moves) = job.limits.mate.filter(|_| report.lists_every_mate) {
            let has_mate =
                report.variations.iter().any(|it| job.request().is_mate_in_time(it.score));
            output.say(format_args!("no {}mate in {moves}", if has_mate { "other " } else { "" }));
        }
        if solving.is_some() {
            thought.hold();
        }
        correct(report).variations.into_iter().next().map_or_else(Vec::new, |best| best.moves)
    }
}

/// Systems promise more memory than they have, and kill whoever then uses it.
fn fits_in_memory(megabytes: usize) -> bool {
    machine::total_memory().is_none_or(|total| (megabytes as u64) << 20 < total)
}
