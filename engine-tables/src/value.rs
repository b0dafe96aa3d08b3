//! The halfmove clock, and what a position is worth at one.

use std::{cmp::Ordering, fmt};

use shakmaty::Position;

/// The halfmove clock: plies since the last capture or pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clock(u32);

impl Clock {
    /// The clock after a capture or a pawn move.
    pub const ZERO: Clock = Clock(0);
    /// From this clock on, the fifty-move rule makes anything but checkmate a draw.
    pub const FIFTY_MOVES: Clock = Clock(100);

    /// The clock after so many plies.
    pub const fn new(plies: u32) -> Clock {
        Clock(plies)
    }

    /// A position's own clock.
    pub fn of(position: &impl Position) -> Clock {
        Clock(position.halfmoves())
    }

    /// The number that a FEN shows.
    pub const fn plies(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How the game ends for the side to move, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The side to move is mated.
    Loss,
    /// Neither side can force mate in time.
    Draw,
    /// The side to move mates.
    Win,
}

impl Outcome {
    /// The same game's outcome for the other side.
    #[must_use]
    pub fn for_opponent(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }
}

/// What a position is worth to the side to move. Better values compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Is mated in so many full moves; 0 is checkmate on the board.
    Loss(u16),
    /// Neither side can force mate in time.
    Draw,
    /// Mates in so many full moves.
    Win(u16),
}

impl Value {
    /// The value of a side that has been mated.
    pub const CHECKMATED: Value = Value::Loss(0);

    /// The value without its length.
    pub fn outcome(self) -> Outcome {
        match self {
            Value::Loss(_) => Outcome::Loss,
            Value::Draw => Outcome::Draw,
            Value::Win(_) => Outcome::Win,
        }
    }

    /// Full moves to mate, whoever gives it.
    pub fn mate_in(self) -> Option<u16> {
        match self {
            Value::Loss(moves) | Value::Win(moves) => Some(moves),
            Value::Draw => None,
        }
    }

    /// Plies to mate, whoever gives it.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Loss(moves) => Some(2 * u32::from(moves)),
            Value::Draw => None,
            Value::Win(moves) => Some((2 * u32::from(moves)).saturating_sub(1)),
        }
    }

    /// What the move that led here is worth to the side that played it, counting that move.
    #[must_use]
    pub fn for_last_mover(self) -> Value {
        match self {
            Value::Loss(moves) => Value::Win(moves.saturating_add(1)),
            Value::Draw => Value::Draw,
            Value::Win(moves) => Value::Loss(moves),
        }
    }

    /// The opponent's value after a move that is worth this: the inverse of [`Value::for_last_mover`].
    #[must_use]
    pub fn after_best_move(self) -> Value {
        match self {
            Value::Loss(moves) => Value::Win(moves),
            Value::Draw => Value::Draw,
            Value::Win(moves) => Value::Loss(moves.saturating_sub(1)),
        }
    }

    /// The next value down. There is none below checkmate.
    pub(crate) fn just_worse(self) -> Value {
        match self {
            Value::Loss(moves) => Value::Loss(moves.saturating_sub(1)),
            Value::Draw => Value::Loss(u16::MAX),
            Value::Win(moves) => Value::Win(moves + 1),
        }
    }

    fn merit(self) -> i32 {
        const BEYOND_ANY_MATE: i32 = 1 << 16;
        match self {
            Value::Loss(moves) => i32::from(moves) - BEYOND_ANY_MATE,
            Value::Draw => 0,
            Value::Win(moves) => BEYOND_ANY_MATE - i32::from(moves),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Loss(0) => f.write_str("checkmated"),
            Value::Loss(moves) => write!(f, "mated in {moves}"),
            Value::Draw => f.write_str("draw"),
            Value::Win(moves) => write!(f, "mate in {moves}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::{Draw, Loss, Win};

    #[test]
    fn faster_wins_and_slower_losses_are_better() {
        assert!([Loss(0), Loss(1), Loss(200), Draw, Win(200), Win(1)].is_sorted());
    }

    #[test]
    fn a_move_adds_one_ply() {
        for (earlier, plies, later) in [
            (Win(1), 1, Loss(0)),
            (Loss(1), 2, Win(1)),
            (Win(2), 3, Loss(1)),
            (Loss(141), 282, Win(141)),
        ] {
            assert_eq!((later.for_last_mover(), earlier.after_best_move()), (earlier, later));
            assert_eq!(earlier.plies(), Some(plies));
        }
    }
}
