//! A fixed search, whose node count is the search's signature.

use std::sync::Arc;

use super::{Limits, Report, Request, Searcher, Signals, Style};
use crate::{
    board::Game,
    eval::Evaluation,
    fen::{self, FenError},
    system::installed,
};

const POSITIONS: [&str; 4] = [
    include_str!("../../bench-positions/openings.fen"),
    include_str!("../../bench-positions/middlegames.fen"),
    include_str!("../../bench-positions/endings.fen"),
    include_str!("../../bench-positions/high-clocks.fen"),
];

/// Each position's FEN and report, as it is searched.
pub fn searches(
    depth: u32,
    evaluation: Evaluation,
) -> impl Iterator<Item = Result<(&'static str, Report), FenError>> {
    // Only the built-in tables, so that the count is the same everywhere.
    let mut searcher = Searcher::new(Arc::new(installed::built_in().into()));
    let (limits, style) = (
        Limits { depth: Some(depth), ..Limits::default() },
        Style { evaluation, ..Style::default() },
    );
    POSITIONS.iter().flat_map(|file| file.lines()).map(move |text| {
        let game = &Game::new(fen::parse(text)?);
        searcher.clear();
        let signals = &Signals::new();
        let request = Request { game, moves: &[], variations: 1, limits: &limits, signals, style };
        Ok((text, searcher.search(&request, &mut |_| {})))
    })
}
