//! What the mate search remembers. It shares the TT with alpha-beta, under keys of its own.

use clockmate_tables::Clock;
use shakmaty::{Color, Position as _};

use super::{Cost, Finding, HIGHEST_COST, Moves, NEVER};
use crate::{
    board::{Game, Key, Move, Position, key_of},
    search::{
        score::{Bound, Score},
        tt::{TranspositionTable, TtEntry},
    },
};

#[derive(Clone, Copy, Default)]
pub struct Note {
    key: Key,
    /// The attacker's mating move, or the defender's last refutation.
    pub best: Move,
    /// The shortest that is proven, or 0.
    pub mate: Moves,
    /// The last search that failed had so many moves, or 0.
    pub failed: Moves,
    need: Cost,
}

impl Note {
    /// What is known to be needed for a mate in so many moves.
    pub fn need(&self, moves: Moves) -> Cost {
        match self.need {
            _ if moves > self.failed => 0,
            NEVER => NEVER,
            need => need.min(HIGHEST_COST * moves),
        }
    }

    pub fn settles(&self, moves: Moves, budget: Cost) -> Option<Finding> {
        if (1..=moves).contains(&self.mate) {
            return Some(Finding::Mate(self.mate));
        }
        Some(self.need(moves)).filter(|&need| need > budget).map(Finding::Needs)
    }
}

pub struct Notes<'a> {
    tt: &'a TranspositionTable,
    pub attacker: Color,
    /// Positions that the game has had twice: to reach one draws.
    repeated: Vec<Key>,
    /// At the root.
    men: usize,
    /// A note holds only for this attacker, and with these repetitions.
    salt: Key,
}

/// Odd, with its bits spread evenly: 2^64 over the golden ratio.
const SCATTER: Key = 0x9e37_79b9_7f4a_7c15;

impl<'a> Notes<'a> {
    pub fn new(tt: &'a TranspositionTable, game: &Game, attacker: Color) -> Notes<'a> {
        let repeated: Vec<Key> = game.repeated().into_iter().map(key_of).collect();
        let stir = |salt: Key, key: &Key| (salt ^ key).wrapping_mul(SCATTER).rotate_left(32);
        let salt = repeated.iter().fold(stir(attacker as Key, &SCATTER), stir);
        Notes { tt, attacker, repeated, men: game.position().board().occupied().count(), salt }
    }

    pub fn is_repetition(&self, pos: &Position) -> bool {
        self.repeated.contains(&pos.key)
    }

    /// Whether a repetition can still come: the game has had one, and no man is gone since.
    pub fn may_repeat(&self, pos: &Position) -> bool {
        !self.repeated.is_empty() && pos.occupied().count() == self.men
    }

    /// The clock is part of the key only if it can run out within so many moves.
    pub fn read(&self, pos: &Position, moves: Moves) -> Note {
        let may_run_out = pos.clock.saturating_add(2 * moves as u32) > Clock::FIFTY_MOVES.plies();
        let clock = if may_run_out { Key::from(pos.clock) + 1 } else { 0 };
        let key = pos.key ^ self.salt ^ clock.wrapping_mul(SCATTER);
        self.tt.probe(key, 0).map_or(Note { key, ..Note::default() }, |entry| {
            let (lengths, need) = (entry.raw_eval.unwrap_or(0), entry.score.to_centipawns());
            Note { key, best: entry.best, mate: lengths >> 8, failed: lengths & 255, need }
        })
    }

    pub fn prefetch(&self, key: Key) {
        self.tt.prefetch(key ^ self.salt);
    }

    /// Adds to a note the `finding` of a search with so many moves, which took so many nodes.
    pub fn write(&self, mut note: Note, moves: Moves, finding: Finding, best: Move, nodes: u64) {
        match finding {
            Finding::Mate(mate) => (note.mate, note.best) = (mate, best),
            Finding::Needs(need) => (note.failed, note.need) = (moves, need),
        }
        let entry = TtEntry {
            best: if note.mate == 0 { best } else { note.best },
            score: Score::centipawns(note.need),
            bound: Bound::Exact,
            depth: nodes.max(1).ilog2() as i32,
            clock: 0,
            raw_eval: Some(note.mate << 8 | note.failed),
            tt_pv: false,
        };
        self.tt.store(note.key, 0, entry);
    }
}
