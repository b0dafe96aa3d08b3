//! The engine's own thread: its settings, its position and its searches.

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use clockmate_tables::Tablebase;
use shakmaty::{CastlingMode, Chess, File, Move, Position};

use super::{
    command,
    go::Go,
    options::{self, Setting},
    output::Output,
};
use crate::{
    game::Game,
    installed::{self, Folders},
    machine,
    search::{Event, Request, Searcher, Signals},
};

pub enum Task {
    Ready,
    NewGame,
    SetOption { name: String, value: String },
    Position(Result<Game, String>),
    Go(Arc<Thought>),
}

/// One `go`, from its arrival to its `bestmove`.
pub struct Thought {
    go: Go,
    pub signals: Signals,
}

impl Thought {
    pub fn new(go: Go) -> Thought {
        Thought { go, signals: Signals::new() }
    }

    pub fn is_open_ended(&self) -> bool {
        self.holds_its_move() || !self.go.has_limit()
    }

    fn holds_its_move(&self) -> bool {
        self.go.infinite || self.go.ponder && !self.signals.is_ponder_hit()
    }
}

pub struct Engine {
    output: Output,
    searcher: Searcher,
    /// `None` after a rejected `position`: the one before it must not be played from.
    game: Option<Game>,
    variations: usize,
    overhead: Duration,
    chess960: bool,
    default_folders: Vec<PathBuf>,
    table_path: Vec<PathBuf>,
    cache_bytes: usize,
    /// Folders are read when the client has had its say, so that `uciok` never waits for a disk.
    tables_are_stale: bool,
}

impl Engine {
    pub fn new(output: Output, default_folders: Vec<PathBuf>) -> Engine {
        Engine {
            output,
            searcher: Searcher::new(Tablebase::new()),
            game: Some(Game::default()),
            variations: 1,
            overhead: Duration::from_millis(options::DEFAULT_MOVE_OVERHEAD_MS as u64),
            chess960: false,
            default_folders,
            table_path: Vec::new(),
            cache_bytes: Tablebase::DEFAULT_CACHE_BYTES,
            tables_are_stale: true,
        }
    }

    pub fn perform(&mut self, task: Task) {
        match task {
            Task::Ready => {
                self.refresh_tables();
                self.output.ready();
            }
            Task::NewGame => self.searcher.clear(),
            Task::SetOption { name, value } => {
                if let Err(message) =
                    options::parse(&name, &value).and_then(|setting| self.apply(setting))
                {
                    self.output.say(message);
                }
            }
            Task::Position(game) => {
                self.game = game
                    .inspect_err(|why| self.output.say(format!("position rejected: {why}")))
                    .ok();
            }
            Task::Go(thought) => {
                let mode = self.castling_mode();
                let line = self.think(&thought, mode);
                while thought.holds_its_move() && !thought.signals.is_stopped() {
                    thread::park();
                }
                drop(thought);
                self.output.best_move(&line, mode);
            }
        }
    }

    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Hash { megabytes } => {
                // Systems promise more memory than they have, and kill whoever then uses it.
                let fits =
                    machine::total_memory().is_none_or(|total| (megabytes as u64) << 20 < total);
                if !fits || self.searcher.resize_hash(megabytes).is_err() {
                    return Err(format!(
                        "not enough memory for a Hash of {megabytes} MiB; it stays as it was"
                    ));
                }
            }
            Setting::ClearHash => self.searcher.clear(),
            Setting::MultiPv(variations) => self.variations = variations,
            Setting::MoveOverhead { milliseconds } => {
                self.overhead = Duration::from_millis(milliseconds as u64)
            }
            Setting::Chess960(chess960) => self.chess960 = chess960,
            Setting::TablePath(folders) => {
                (self.table_path, self.tables_are_stale) = (folders, true)
            }
            Setting::TableCache { megabytes } => {
                (self.cache_bytes, self.tables_are_stale) =
                    (megabytes.saturating_mul(1 << 20), true);
            }
            Setting::Nothing => {}
        }
        Ok(())
    }

    fn refresh_tables(&mut self) {
        if !std::mem::take(&mut self.tables_are_stale) {
            return;
        }
        let mut tables = installed::built_in();
        tables.set_cache_bytes(self.cache_bytes);
        let built_in = tables.tables().len();
        let named =
            if self.table_path.is_empty() { &self.default_folders } else { &self.table_path };
        for error in Folders::or_default(named.clone()).add_to(&mut tables) {
            self.output.say(format!("cannot read the tables in {error}"));
        }
        let found = tables.tables().len() - built_in;
        if found > 0 || !self.table_path.is_empty() {
            self.output.say(format!("found {found} tables beside the {built_in} built in"));
        }
        self.searcher.set_tables(tables);
    }

    /// Castling from other squares than the usual can only be written as king takes rook.
    fn castling_mode(&self) -> CastlingMode {
        let is_unusual = |position: &Chess| {
            position.castles().castling_rights().into_iter().any(|rook| {
                let king = position
                    .board()
                    .color_at(rook)
                    .and_then(|color| position.board().king_of(color));
                ![File::A, File::H].contains(&rook.file())
                    || king.is_some_and(|king| king.file() != File::E)
            })
        };
        CastlingMode::from_chess960(
            self.chess960 || self.game.as_ref().is_some_and(|game| is_unusual(game.position())),
        )
    }

    /// The best line; empty if there is no move to give.
    fn think(&mut self, thought: &Thought, mode: CastlingMode) -> Vec<Move> {
        self.refresh_tables();
        let (go, output) = (&thought.go, &self.output);
        go.complaints.iter().take(8).for_each(|complaint| output.say(complaint));
        let Some(game) = &self.game else {
            output.say("there is no position to search: the last one was rejected");
            return Vec::new();
        };
        let legal = go.search_moves.iter().filter_map(|word| {
            command::legal_move(game.position(), word)
                .inspect_err(|why| output.say(format!("searchmoves: {why}")))
                .ok()
        });
        let moves: Vec<Move> = legal.collect();
        if moves.is_empty() && !go.search_moves.is_empty() {
            return Vec::new();
        }
        let request = Request {
            game,
            moves: &moves,
            variations: self.variations,
            limits: &go.limits(game.position().turn(), self.overhead),
            signals: &thought.signals,
        };
        let report = self.searcher.search(&request, &mut |event| match event {
            Event::Progress(report) => output.report(report, mode),
            Event::TableTrouble(error) => output.say(format!("{error}; searching instead")),
        });
        report.variations.into_iter().next().map_or_else(Vec::new, |best| best.moves)
    }
}
