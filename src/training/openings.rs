//! Varied positions to start games from.

use shakmaty::{Chess, Position};

use super::self_play::think;
use crate::{game::Game, search::Searcher};

/// Random moves from the start position, or fewer from a book's.
#[derive(Default)]
pub struct Openings {
    pub book: Vec<Chess>,
}

const RANDOM_PLIES: usize = 8;
const RANDOM_PLIES_AFTER_BOOK: usize = 2;
/// An opening is kept if a short search finds it no more lopsided than this.
const GREATEST_LEAD: i32 = 300;
const NODES_TO_JUDGE: u64 = 3_000;
const ATTEMPTS: usize = 1_000;

impl Openings {
    /// The same seed gives the same position. `None` if the book leads to none that is playable.
    pub fn pick(&self, searcher: &mut Searcher, seed: u64) -> Option<Chess> {
        let mut random = fastrand::Rng::with_seed(seed);
        searcher.clear();
        (0..ATTEMPTS).find_map(|_| {
            let (mut position, plies) = match random.choice(&self.book) {
                Some(position) => (position.clone(), RANDOM_PLIES_AFTER_BOOK),
                None => (Chess::new(), RANDOM_PLIES),
            };
            for _ in 0..plies + random.usize(..2) {
                position.play_unchecked(random.choice(position.legal_moves())?);
            }
            let (_, score) = think(searcher, &Game::new(position.clone()), NODES_TO_JUDGE)?;
            (score.abs() <= GREATEST_LEAD).then_some(position)
        })
    }
}
