//! A position with the history that repetitions are counted in.

use shakmaty::{Chess, Move, Position};

use crate::board::{Key, State};

pub fn key_of(position: &Chess) -> Key {
    State::of(position).key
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

    /// How often this position has stood in the game.
    pub fn occurrences(&self, position: &Chess) -> usize {
        self.history().filter(|&earlier| earlier == position).count()
    }

    /// The positions that can still recur, oldest first, the present one last.
    pub fn history(&self) -> impl Iterator<Item = &Chess> {
        self.earlier.iter().chain([&self.position])
    }
}
