//! One game of the engine against itself.

use std::sync::Arc;

use clockmate_tables::{Outcome, TablePosition, Value};
use shakmaty::{Chess, Color, Move, Position};

use super::{
    archive::PlayedGame,
    takebacks::{Line, Scored},
};
use crate::{
    board::{Game, GameEnd},
    eval::{Centipawns, Evaluation, expected_result},
    search::{Library, Limits, Request, Score, Searcher, Signals, Style},
};

/// A game is given up when the score has stayed beyond this for so many plies.
const DECISIVE: (i16, usize) = (1_000, 4);
/// But one in so many is not, so that the network learns to finish.
const PLAYED_OUT_EVERY: u32 = 8;
/// A game is drawn when the score has stayed within this, but not before the ply below.
const LEVEL: (i16, usize) = (8, 14);
const EARLIEST_DRAW: usize = 70;
const LONGEST_GAME: usize = 600;
const PLIES_IN_TABLES: usize = 12;
/// Tapering leaves a move at least this share of the nodes.
const LEAST_DOUBT: f32 = 1.0 / 16.0;

/// Where a game spends more nodes than the player's own, and where fewer.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For how many plies a move may be taken back.
    pub takebacks: usize,
    /// A lopsided position teaches little, so it gets fewer nodes.
    pub taper: bool,
}

/// The engine, at so many nodes a move.
pub struct Player<'a> {
    searcher: Searcher,
    library: Arc<Library>,
    evaluation: Evaluation<'a>,
    nodes: u64,
}

impl<'a> Player<'a> {
    pub fn new(library: Arc<Library>, evaluation: Evaluation<'a>, nodes: u64) -> Player<'a> {
        // A small table stays in the processor's cache, and is soon cleared.
        const NODES_PER_MEGABYTE: u64 = 2_000;
        let megabytes =
            nodes.div_ceil(NODES_PER_MEGABYTE).min(Searcher::DEFAULT_HASH_MEGABYTES as u64);
        let searcher = Searcher::with_hash(library.clone(), megabytes as usize);
        Player { searcher, library, evaluation, nodes }
    }

    /// So that what follows does not depend on what went before.
    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    /// The best of `moves`, or of all if there are none.
    pub fn think(&mut self, game: &Game, moves: &[Move]) -> Option<Scored> {
        self.think_for(self.nodes, game, moves)
    }

    fn think_for(&mut self, nodes: u64, game: &Game, moves: &[Move]) -> Option<Scored> {
        let limits = &Limits::about(nodes);
        let signals = &Signals::new();
        let style = Style { evaluation: self.evaluation, is_unscaled: true, ..Style::default() };
        let request = Request { game, moves, variations: 1, limits, signals, style };
        let (mv, score) = self.searcher.best_move(&request)?;
        Some((mv, for_white(game.position(), score.to_centipawns())))
    }

    pub fn play_game(&mut self, number: u32, start: Chess, effort: Effort) -> PlayedGame {
        let mut line = Line::new(start.clone(), effort.takebacks);
        let may_resign = !number.is_multiple_of(PLAYED_OUT_EVERY);
        let winner = loop {
            let position = line.game.position();
            match line.game.end() {
                Some(GameEnd::Checkmate) => break Some(!position.turn()),
                // It is left to the tables, so that the network sees it.
                None | Some(GameEnd::DeadPosition) => {}
                Some(_) => break None,
            }
            if let Some(value) = self.probe(position) {
                line.moves.extend(self.walk_in_tables(position.clone(), value, number));
                break match value.outcome() {
                    Outcome::Win => Some(position.turn()),
                    Outcome::Draw => None,
                    Outcome::Loss => Some(!position.turn()),
                };
            }
            if let Some(winner) = agreed_result(&line.moves, may_resign) {
                break winner;
            }
            let nodes = if effort.taper { tapered(self.nodes, &line.moves) } else { self.nodes };
            if line.advance(|game, moves| self.think_for(nodes, game, moves)).is_none() {
                break None;
            }
        };
        PlayedGame { number, start, moves: line.moves, winner }
    }

    fn probe(&self, position: &Chess) -> Option<Value> {
        self.library.tables.probe(position).ok()
    }

    /// Random moves that keep the result, each with its position's exact score. They show more of
    /// an ending than its best line would.
    fn walk_in_tables(&self, mut position: Chess, mut value: Value, seed: u32) -> Vec<Scored> {
        let mut random = fastrand::Rng::with_seed(seed.into());
        let step = |_| {
            let mut moves = position.legal_moves();
            random.shuffle(&mut moves);
            let (mv, next) = moves.into_iter().find_map(|mv| {
                let next = self.probe(&position.after(mv))?;
                (next.for_last_mover().outcome() == value.outcome()).then_some((mv, next))
            })?;
            let score = for_white(&position, Score::of_value(value, 0).to_centipawns());
            (position, value) = (position.after(mv), next);
            Some((mv, score))
        };
        (0..PLIES_IN_TABLES).map_while(step).collect()
    }
}

pub(super) fn for_white(position: &Chess, score: Centipawns) -> i16 {
    position.turn().fold_wb(score, -score) as i16
}

/// In proportion to the doubt about the result. One search alone does not lessen it.
fn tapered(nodes: u64, moves: &[Scored]) -> u64 {
    let Some(last) = moves.last_chunk::<2>() else { return nodes };
    let expected = last.map(|(_, score)| expected_result(score.into()));
    let doubt = expected.into_iter().map(|p| 4.0 * p * (1.0 - p)).fold(LEAST_DOUBT, f32::max);
    (nodes as f32 * doubt).ceil() as u64
}

/// The winner, or `Some(None)` for a draw.
pub(super) fn agreed_result(moves: &[Scored], may_resign: bool) -> Option<Option<Color>> {
    let has_stayed = |plies: usize, holds: &dyn Fn(i16) -> bool| {
        moves.iter().rev().take_while(|&&(_, score)| holds(score)).nth(plies - 1).is_some()
    };
    let leads = |color: &Color| has_stayed(DECISIVE.1, &|s| color.fold_wb(s, -s) >= DECISIVE.0);
    let is_level = moves.len() >= EARLIEST_DRAW && has_stayed(LEVEL.1, &|s| s.abs() <= LEVEL.0);
    match Color::ALL.into_iter().filter(|_| may_resign).find(leads) {
        None => (is_level || moves.len() >= LONGEST_GAME).then_some(None),
        winner => Some(winner),
    }
}

#[cfg(test)]
mod tests {
    use clockmate_tables::Tablebase;

    use super::*;

    #[test]
    fn self_play_scores_an_ending_unscaled() {
        let game = &Game::new(crate::fen::parse("1r4k1/5pp1/8/8/8/8/5PPP/R5K1 w").unwrap());
        let library = Arc::new(Library::from(Tablebase::new()));
        let (limits, signals, style) = (&Limits::about(1), &Signals::new(), Style::default());
        let request = Request { game, moves: &[], variations: 1, limits, signals, style };
        let (_, in_play) = Searcher::with_hash(library.clone(), 1).best_move(&request).unwrap();
        let (_, to_learn) = Player::new(library, style.evaluation, 1).think(game, &[]).unwrap();
        assert!((1..to_learn.into()).contains(&in_play.to_centipawns()), "{to_learn}");
    }

    #[test]
    fn nodes_taper_once_two_searches_agree_that_a_side_leads() {
        let mv = Chess::new().legal_moves()[0];
        // 187 units expect 3/4 of a point.
        for (scores, nodes) in [
            (&[900][..], 160),
            (&[900, 0], 160),
            (&[0, 900], 160),
            (&[0, 187, 900], 120),
            (&[-187, -187], 120),
            (&[31_000, 31_000], 10),
        ] {
            let moves: Vec<_> = scores.iter().map(|&score| (mv, score)).collect();
            assert_eq!(tapered(160, &moves), nodes, "{scores:?}");
        }
    }
}
