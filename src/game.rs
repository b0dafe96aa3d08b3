//! A position with the history that repetitions are counted in.

use shakmaty::{Chess, EnPassantMode, Move, Position, zobrist::Zobrist64};

/// Tells positions apart, whatever their clocks.
pub type Key = u64;

pub fn key_of(position: &Chess) -> Key {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

/// The position after a legal move, and its key.
pub fn after(position: &Chess, key: Key, play: Move) -> (Chess, Key) {
    let updated = position.update_zobrist_hash(Zobrist64(key), play, EnPassantMode::Legal);
    let mut child = position.clone();
    child.play_unchecked(play);
    let key = updated.map_or_else(|| key_of(&child), |key| key.0);
    (child, key)
}

#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Chess,
    /// Those since the last capture or pawn move, oldest first.
    earlier: Vec<Chess>,
}

impl Game {
    pub fn new(position: Chess) -> Game {
        Game { position, earlier: Vec::new() }
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The move must be legal.
    pub fn play(&mut self, play: Move) {
        if play.is_zeroing() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.position.clone());
        }
        self.position.play_unchecked(play);
    }

    /// The positions that can still recur, oldest first, the present one last.
    pub fn history(&self) -> impl Iterator<Item = &Chess> {
        self.earlier.iter().chain([&self.position])
    }
}
