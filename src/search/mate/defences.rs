//! The order of the defender's moves.

use arrayvec::ArrayVec;
use shakmaty::Role;

use super::params::*;
use crate::{
    board::{Checks, MOST_MOVES, Move, Position},
    search::history::add_bonus,
};

/// How each move has done as a refutation, by its man and its squares.
pub struct Defences(Vec<[i16; 4096]>);

const LIMIT: i32 = 1 << 10;

impl Defences {
    pub fn new() -> Defences {
        Defences(vec![[0; _]; Role::ALL.len() + 1])
    }

    pub fn learn(&mut self, pos: &Position, mv: Move, holds: bool) {
        let score = &mut self.0[pos.mover(mv) as usize][mv.squares()];
        let bonus = if holds { DEFENCE_BONUS } else { -DEFENCE_MALUS };
        add_bonus(score, bonus, LIMIT);
    }

    /// Each legal move with its promise.
    pub fn rate(&self, pos: &Position) -> ArrayVec<(i32, Move), MOST_MOVES> {
        let checks = Checks::of(pos);
        let rate = |mv: Move| {
            let history = i32::from(self.0[pos.mover(mv) as usize][mv.squares()]);
            let is_check = checks.include(pos, mv);
            history
                + pos.gain(mv) * DEFENCE_GAIN_PERCENT / 100
                + i32::from(is_check) * DEFENCE_CHECK
                + i32::from(pos.mover(mv) == Role::King) * DEFENCE_FLIGHT
        };
        pos.legal_moves().into_iter().map(|mv| (rate(mv), mv)).collect()
    }
}
