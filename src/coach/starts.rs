//! Random positions to learn from.

use std::ops::RangeInclusive;

use clockmate_tables::Value;
use serde::Deserialize;
use shakmaty::{Board, Chess, Color, Role, Setup, Square};

use super::{Coach, Result};
use crate::fen;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
    Any,
}

impl Difficulty {
    fn mates(self) -> RangeInclusive<u16> {
        match self {
            Difficulty::Easy => 4..=10,
            Difficulty::Medium => 11..=20,
            Difficulty::Hard => 21..=u16::MAX,
            Difficulty::Any => 1..=u16::MAX,
        }
    }
}

impl Coach<'_> {
    /// White is to move, at clock 0. Every such position is as likely as any other.
    pub fn random_start(&self, difficulty: Difficulty, seed: u64) -> Result<Chess> {
        let mut random = fastrand::Rng::with_seed(seed);
        let [king, bishop, knight] =
            [Role::King, Role::Bishop, Role::Knight].map(|role| role.of(Color::White));
        loop {
            let men = [king, bishop, knight, Color::Black.king()];
            let board = Board::from_iter(men.map(|man| (Square::new(random.u32(..64)), man)));
            if board.occupied().count() == men.len()
                && let Ok(position) = fen::position(Setup { board, ..Setup::empty() })
                && let Value::Win(moves) = self.tables.probe(&position)?
                && difficulty.mates().contains(&moves)
            {
                return Ok(position);
            }
        }
    }
}
