//! The search's use of the tables: counting hits, and carrying on when a table fails.

use clockmate_tables::{Error, Material, Tablebase};
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{SyzygyError, Wdl};

use super::{
    limits::Timer,
    score::{Ply, Score},
    syzygy::{self, Syzygy},
};
use crate::{board::State, game::Game};

/// The tables that every thread reads.
pub struct Library {
    pub tables: Tablebase,
    syzygy: Syzygy,
    max_men: usize,
}

impl Library {
    pub fn new(tables: Tablebase, syzygy: Syzygy) -> Library {
        Library { max_men: tables.max_men().max(syzygy.max_pieces()), tables, syzygy }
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
    is_syzygy_resting: bool,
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
    pub fn is_in_reach(&self, state: &State) -> bool {
        state.castling.is_empty() && state.occupied().count() <= self.library.max_men
    }

    pub fn may_cover(&self, position: &Chess) -> bool {
        let tables = &self.library.tables;
        position.board().occupied().count() <= tables.max_men()
            && tables.holds(position)
            && Material::of(position.board())
                .is_some_and(|material| !self.resting.contains(&material))
    }

    /// Unless it is `thorough`, it declines what would be slow.
    pub fn probe(&mut self, state: &State, ply: Ply, thorough: bool) -> Option<Score> {
        let (position, tables) = (&state.to_chess()?, &self.library.tables);
        let score = if self.may_cover(position) {
            let answer = match thorough {
                true => tables.probe(position).map(Some),
                false => tables.probe_quickly(position),
            };
            Score::of_value(self.or_rest(position, answer)??, ply)
        } else if thorough && state.clock == 0 && !self.is_syzygy_resting {
            let answer = self.library.syzygy.probe_wdl_after_zeroing(position);
            match self.or_rest_syzygy(answer)? {
                Wdl::Win => Score::win_at(ply),
                Wdl::Loss => -Score::win_at(ply),
                _ => Score::DRAW,
            }
        } else {
            return None;
        };
        self.hits += 1;
        Some(score)
    }

    /// Those of the root's `moves` that keep its result, and whether that is a draw.
    pub fn best_by_syzygy(&mut self, game: &Game, moves: &[Move]) -> Option<(Vec<Move>, bool)> {
        let (position, syzygy) = (game.position(), &self.library.syzygy);
        if position.board().occupied().count() > syzygy.max_pieces() || position.castles().any() {
            return None;
        }
        let best = self.or_rest_syzygy(syzygy::best_moves(syzygy, game, moves))?;
        self.hits += moves.len() as u64;
        // Probes would make those moves all look the same.
        self.is_syzygy_resting = true;
        Some(best)
    }

    /// Sets of Syzygy tables are often partial, so a missing one is no trouble.
    fn or_rest_syzygy<T>(&mut self, answer: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &answer {
            self.is_syzygy_resting = true;
            self.troubles.push(format!("Syzygy: {error}"));
        }
        answer.ok()
    }

    /// Where `moves` from `root` end in a table, adds its line to the mate while there is time.
    pub fn play_out(&mut self, root: &Chess, moves: &mut Vec<Move>, timer: &Timer) {
        let mut position = root.clone();
        moves.iter().for_each(|&play| position.play_unchecked(play));
        if self.may_cover(&position) {
            let played = self.library.tables.line(&position).and_then(|mut line| {
                while !timer.must_stop()
                    && let Some(play) = line.next()
                {
                    moves.push(play?);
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
