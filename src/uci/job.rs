//! One search with all that it needs, so that it can be handed to another thread.

use std::sync::Arc;

use shakmaty::Move;

use crate::{
    board::Game,
    eval::{Evaluation, nnue::Network},
    search::{Handicap, Limits, Request, Signals, Style},
};

pub struct Job {
    pub game: Game,
    pub moves: Vec<Move>,
    pub variations: usize,
    pub limits: Limits,
    pub signals: Arc<Signals>,
    /// `None` is the hand-written evaluation.
    pub network: Option<Arc<Network>>,
    pub knows_the_square: bool,
    pub handicap: Option<Handicap>,
}

impl Job {
    pub fn request(&self) -> Request<'_> {
        let Job { game, moves, limits, signals, .. } = self;
        let style = Style {
            evaluation: Evaluation::of(self.network.as_deref()),
            ignores_the_square: !self.knows_the_square,
            is_unscaled: false,
            handicap: self.handicap,
        };
        Request { game, moves, variations: self.variations, limits, signals, style }
    }
}
