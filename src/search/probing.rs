//! The search's use of the tables: counting hits, and carrying on when a table fails.

use clockmate_tables::{Error, Material, Tablebase, Value};
use rustc_hash::FxHashSet;
use shakmaty::{Chess, Move, Position};

use super::{Event, limits::Timer};

pub struct Prober {
    pub tables: Tablebase,
    pub hits: u64,
    installed: FxHashSet<Material>,
    /// Left alone in this search: those that failed, and a drawn root's own.
    resting: Vec<Material>,
    told: FxHashSet<String>,
    untold: Vec<Error>,
}

impl Prober {
    pub fn new(tables: Tablebase) -> Prober {
        Prober {
            installed: tables.tables().iter().map(|table| table.material).collect(),
            tables,
            hits: 0,
            resting: Vec::new(),
            told: FxHashSet::default(),
            untold: Vec::new(),
        }
    }

    pub fn begin_search(&mut self) {
        self.hits = 0;
        self.resting.clear();
    }

    pub fn may_cover(&self, position: &Chess) -> bool {
        let is_usable =
            |material| self.installed.contains(&material) && !self.resting.contains(&material);
        position.board().occupied().count() <= self.tables.max_men()
            && position.castles().is_empty()
            && Material::of(position.board()).is_some_and(is_usable)
    }

    /// Unless it is `thorough`, it declines what would be slow.
    pub fn probe(&mut self, position: &Chess, thorough: bool) -> Option<Value> {
        let answer = if thorough {
            self.tables.probe(position).map(Some)
        } else {
            self.tables.probe_quickly(position)
        };
        let value = self.or_rest(position, answer).flatten();
        self.hits += u64::from(value.is_some());
        value
    }

    /// Where `moves` from `root` end in a table, adds its line to the mate while there is time.
    pub fn play_out(&mut self, root: &Chess, moves: &mut Vec<Move>, timer: &Timer) {
        let mut position = root.clone();
        moves.iter().for_each(|&play| position.play_unchecked(play));
        if self.may_cover(&position) {
            let played = self.tables.line(&position).and_then(|mut line| {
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
        if self.told.insert(error.to_string()) {
            self.untold.push(error);
        }
        None
    }

    pub fn tell_troubles(&mut self, listener: &mut dyn FnMut(Event)) {
        for error in self.untold.drain(..) {
            listener(Event::TableTrouble(&error));
        }
    }
}
