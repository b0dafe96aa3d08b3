//! Varied positions to start games from.

use shakmaty::{Board, CastlingMode, Chess, Position, Setup};

use super::self_play::Player;
use crate::board::Game;

/// Random moves from the start position, or fewer from a book's.
pub struct Openings {
    pub book: Vec<Chess>,
    /// With no book, so many in a hundred start as Chess960.
    pub chess960_percent: u8,
}

#[derive(Debug, thiserror::Error)]
#[error("the book leads to no balanced position")]
pub struct NoBalancedOpening;

const RANDOM_PLIES: usize = 8;
const RANDOM_PLIES_AFTER_BOOK: usize = 2;
/// An opening is kept if the player finds it no more lopsided than this.
const GREATEST_LEAD: i16 = 300;
const ATTEMPTS: usize = 1_000;

impl Openings {
    /// The same seed gives the same position.
    pub fn pick(&self, player: &mut Player, seed: u64) -> Result<Chess, NoBalancedOpening> {
        let mut random = fastrand::Rng::with_seed(seed);
        player.forget();
        let is_shuffled = random.u8(..100) < self.chess960_percent;
        (0..ATTEMPTS)
            .find_map(|_| {
                let (mut position, plies) = match random.choice(&self.book) {
                    Some(position) => (position.clone(), RANDOM_PLIES_AFTER_BOOK),
                    None if is_shuffled => (chess960(random.u32(..960))?, RANDOM_PLIES_AFTER_BOOK),
                    None => (Chess::new(), RANDOM_PLIES),
                };
                for _ in 0..plies + random.usize(..2) {
                    position.play_unchecked(random.choice(position.legal_moves())?);
                }
                let (_, score) = player.think(&Game::new(position.clone()), &[])?;
                (score.abs() <= GREATEST_LEAD).then_some(position)
            })
            .ok_or(NoBalancedOpening)
    }
}

fn chess960(number: u32) -> Option<Chess> {
    let board = Board::chess960(number);
    let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
    setup.position(CastlingMode::Chess960).ok()
}
