//! The search's use of the tables: counting hits, and carrying on when a table fails.

use clockmate_tables::{Error, Material, Tablebase};
use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{Dtz, MaybeRounded, SyzygyError, Wdl};

use super::{
    limits::Timer,
    score::{Ply, Score},
    syzygy_files::Syzygy,
};
use crate::board::Position;

/// The tables that every thread reads.
pub struct Library {
    pub tables: Tablebase,
    syzygy: Syzygy,
    max_men: usize,
}

impl Library {
    pub fn new(tables: Tablebase, syzygy: Syzygy) -> Library {
        Library { max_men: tables.max_men().max(syzygy.tables.max_pieces()), tables, syzygy }
    }

    /// Whether a probe can wait for a disk.
    pub fn has_files(&self) -> bool {
        self.syzygy.tables.max_pieces() > 0
            || self.tables.tables().iter().any(|table| table.path.is_some())
    }

    pub fn syzygy_may_cover(&self, position: &Chess) -> bool {
        position.board().occupied().count() <= self.syzygy.tables.max_pieces()
            && !position.castles().any()
    }
}

impl From<Tablebase> for Library {
    fn from(tables: Tablebase) -> Library {
        Library::new(tables, Syzygy::new())
    }
}

/// One thread's probes in one search.
#[derive(Clone)]
pub struct Prober<'a> {
    pub library: &'a Library,
    pub hits: u64,
    /// Left alone in this search: those that failed, and a drawn root's own.
    resting: Vec<Material>,
    pub is_syzygy_resting: bool,
    pub troubles: Vec<String>,
}

impl<'a> Prober<'a> {
    pub fn new(library: &'a Library) -> Prober<'a> {
        Prober {
            library,
            hits: 0,
            resting: Vec::new(),
            is_syzygy_resting: false,
            troubles: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn is_in_reach(&self, pos: &Position) -> bool {
        pos.castling.is_empty() && pos.occupied().count() <= self.library.max_men
    }

    pub fn may_cover(&self, position: &Chess) -> bool {
        let tables = &self.library.tables;
        position.board().occupied().count() <= tables.max_men()
            && tables.holds(position)
            && Material::of(position.board())
                .is_some_and(|material| !self.resting.contains(&material))
    }

    /// Unless it is `thorough`, it declines what would be slow.
    pub fn probe(&mut self, pos: &Position, ply: Ply, thorough: bool) -> Option<Score> {
        let (position, tables) = (&pos.to_chess()?, &self.library.tables);
        let score = if self.may_cover(position) {
            let answer = match thorough {
                true => tables.probe(position).map(Some),
                false => tables.probe_quickly(position),
            };
            Score::of_value(self.or_rest(position, answer)??, ply)
        } else if thorough && pos.clock == 0 && !self.is_syzygy_resting {
            return Some(match self.probe_wdl(position)? {
                Wdl::Win => Score::win_at(ply),
                Wdl::Loss => -Score::win_at(ply),
                _ => Score::DRAW,
            });
        } else {
            return None;
        };
        self.hits += 1;
        Some(score)
    }

    pub fn probe_wdl(&mut self, position: &Chess) -> Option<Wdl> {
        self.or_note_syzygy(self.library.syzygy.tables.probe_wdl_after_zeroing(position))
    }

    pub fn probe_dtz(&mut self, position: &Chess) -> Option<MaybeRounded<Dtz>> {
        self.or_note_syzygy(self.library.syzygy.tables.probe_dtz(position))
    }

    /// A file that fails costs only the positions that need it.
    fn or_note_syzygy<T>(&mut self, answer: Result<T, SyzygyError>) -> Option<T> {
        self.hits += u64::from(answer.is_ok());
        let trouble = answer.as_ref().err().and_then(|error| self.library.syzygy.trouble(error));
        let news = trouble.filter(|trouble| !self.troubles.contains(trouble));
        self.troubles.extend(news);
        answer.ok()
    }

    /// Where `moves` from `root` end in a table, adds its line to the mate while there is time.
    pub fn play_out(&mut self, root: &Chess, moves: &mut Vec<Move>, timer: &Timer) {
        let mut position = root.clone();
        moves.iter().for_each(|&mv| position.play_unchecked(mv));
        if self.may_cover(&position) {
            let played = self.library.tables.line(&position).and_then(|mut line| {
                while !timer.must_stop()
                    && let Some(mv) = line.next()
                {
                    match mv {
                        // The line leaves the installed tables, and nothing is wrong with this one.
                        Err(Error::Missing(_)) => break,
                        mv => moves.push(mv?),
                    }
                    self.hits += 1;
                }
                Ok(())
            });
            self.or_rest(&position, played);
        }
    }

    /// Probes no more positions of this one's material in this search.
    pub fn rest(&mut self, position: &Chess) {
        self.resting.extend(Material::of(position.board()));
    }

    pub fn or_rest<T>(&mut self, position: &Chess, answer: Result<T, Error>) -> Option<T> {
        let error = match answer {
            Ok(answer) => return Some(answer),
            Err(error) => error,
        };
        self.rest(position);
        self.troubles.push(error.to_string());
        None
    }
}
