//! What a search is asked.

use shakmaty::{Move, Position};

use super::{
    handicap::Handicap,
    limits::{Limits, Signals},
    params::{Depth, MAX_DEPTH},
    score::Score,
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
    pub(super) fn allowed_moves(&self) -> Vec<Move> {
        let legal = self.game.position().legal_moves().into_iter();
        legal.filter(|mv| self.moves.is_empty() || self.moves.contains(mv)).collect()
    }

    pub(super) fn last_depth(&self) -> Depth {
        self.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_DEPTH as u32) as Depth
    }

    pub(super) fn node_limit(&self) -> u64 {
        let handicap = self.style.handicap.map(|handicap| handicap.nodes);
        self.limits.nodes.into_iter().chain(handicap).min().unwrap_or(u64::MAX)
    }

    /// Whether it is what `go mate` asks for.
    pub fn is_mate_in_time(&self, score: Score) -> bool {
        let lengths = score.moves_to_mate().zip(self.limits.mate);
        lengths.is_some_and(|(found, asked)| found > 0 && found as u32 <= asked)
    }

    /// Helpers search one line, and heed no limit but the time.
    pub(super) fn wants_a_vote(&self) -> bool {
        self.variations <= 1 && self.limits.depth.is_none() && self.style.handicap.is_none()
    }
}

/// How to play. The default is full strength.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    pub evaluation: Evaluation<'a>,
    pub ignores_the_square: bool,
    /// The network's values count as they are. Scores that it will learn from must not be scaled,
    /// or each round of training would scale them again.
    pub is_unscaled: bool,
    pub handicap: Option<Handicap>,
}
