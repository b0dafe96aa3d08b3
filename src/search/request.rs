//! What a search is asked.

use shakmaty::Move;

use super::{
    handicap::Handicap,
    limits::{Limits, Signals},
};
use crate::{board::Game, eval::Evaluation};

pub struct Request<'a> {
    pub game: &'a Game,
    /// Legal moves to choose among; all of them if empty.
    pub moves: &'a [Move],
    /// How many of the best moves to report.
    pub variations: usize,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub style: Style<'a>,
}

impl Request<'_> {
    /// Helpers search one line, and heed no limit but the time.
    pub(super) fn wants_a_vote(&self) -> bool {
        let Limits { depth, mate, .. } = self.limits;
        self.variations <= 1 && depth.or(*mate).is_none() && self.style.handicap.is_none()
    }
}

/// How to play. The default is full strength.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    pub evaluation: Evaluation<'a>,
    pub ignores_the_square: bool,
    pub handicap: Option<Handicap>,
}
