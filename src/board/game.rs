//! A position with the history that repetitions are counted in.

use clockmate_tables::Clock;
use rustc_hash::FxHashMap;
use shakmaty::{Chess, Move, Position as _};

use super::{Key, Position, is_dead};

pub fn key_of(position: &Chess) -> Key {
    Position::of(position).key
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEnd {
    Checkmate,
    Stalemate,
    FiftyMoves,
    Repetition,
    DeadPosition,
}

#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Chess,
    /// Those since the last capture or pawn move, oldest first.
    earlier: Vec<Chess>,
    earlier_keys: Vec<Key>,
}

impl Game {
    pub fn new(position: Chess) -> Game {
        Game { position, earlier: Vec::new(), earlier_keys: Vec::new() }
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The move must be legal.
    pub fn play(&mut self, mv: Move) {
        if mv.is_zeroing() {
            self.earlier.clear();
            self.earlier_keys.clear();
        } else {
            self.earlier.push(self.position.clone());
            self.earlier_keys.push(key_of(&self.position));
        }
        self.position.play_unchecked(mv);
    }

    fn occurrences(&self, position: &Chess) -> usize {
        self.history().filter(|&earlier| earlier == position).count()
    }

    /// Whether a position has stood twice, so that it is a draw if it comes again.
    pub fn would_draw(&self, position: &Chess) -> bool {
        self.occurrences(position) >= 2
    }

    /// Each such position, once.
    pub fn repeated(&self) -> Vec<&Chess> {
        let mut counts = FxHashMap::<Key, u32>::default();
        let is_second = |position: &&Chess| {
            *counts.entry(key_of(position)).and_modify(|count| *count += 1).or_insert(1) == 2
        };
        self.history().filter(is_second).collect()
    }

    /// Draws count as soon as they could be claimed.
    pub fn end(&self) -> Option<GameEnd> {
        let position = &self.position;
        if position.legal_moves().is_empty() {
            Some(if position.is_check() { GameEnd::Checkmate } else { GameEnd::Stalemate })
        } else if Clock::of(position) >= Clock::FIFTY_MOVES {
            Some(GameEnd::FiftyMoves)
        } else if self.occurrences(position) >= 3 {
            Some(GameEnd::Repetition)
        } else {
            is_dead(position).then_some(GameEnd::DeadPosition)
        }
    }

    /// Those of [`Game::history`], but for the present position's.
    pub fn earlier_keys(&self) -> &[Key] {
        &self.earlier_keys
    }

    /// The positions that can still recur, oldest first, the present one last.
    pub fn history(&self) -> impl Iterator<Item = &Chess> {
        self.earlier.iter().chain([&self.position])
    }
}
