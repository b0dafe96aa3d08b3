//! One game of the engine against itself.

use clockmate_tables::{Clock, Outcome, Tablebase};
use shakmaty::{Chess, Color, Move, Position};

use super::archive::PlayedGame;
use crate::{
    eval::Centipawns,
    game::Game,
    search::{Limits, Request, Searcher, Signals, Style},
};

/// A game is given up when the score has stayed beyond this for so many plies.
const DECISIVE: (i16, usize) = (1_200, 4);
/// And drawn when it has stayed within this, but not before the ply below.
const LEVEL: (i16, usize) = (8, 14);
const EARLIEST_DRAW: usize = 70;
const LONGEST_GAME: usize = 600;

/// The best move and its score for the mover, after about so many nodes.
pub fn think(searcher: &mut Searcher, game: &Game, nodes: u64) -> Option<(Move, Centipawns)> {
    let limits = &Limits {
        soft_nodes: Some(nodes),
        nodes: Some(nodes.saturating_mul(20)),
        ..Limits::default()
    };
    let (signals, style) = (&Signals::new(), Style::default());
    let request = Request { game, moves: &[], variations: 1, limits, signals, style };
    let best = searcher.search(&request, &mut |_| {}).variations.into_iter().next()?;
    Some((*best.moves.first()?, best.score.to_centipawns()))
}

pub fn play_game(
    searcher: &mut Searcher,
    tables: &Tablebase,
    number: u32,
    start: Chess,
    nodes: u64,
) -> PlayedGame {
    let (mut game, mut moves) = (Game::new(start.clone()), Vec::new());
    let winner = loop {
        if let Some(winner) = exact_result(&game, tables).or_else(|| agreed_result(&moves)) {
            break winner;
        }
        let Some((play, score)) = think(searcher, &game, nodes) else { break None };
        moves.push((play, game.position().turn().fold_wb(score, -score) as i16));
        game.play(play);
    };
    PlayedGame { number, start, moves, winner }
}

/// By the rules or the tables: the winner, or `Some(None)` for a draw.
fn exact_result(game: &Game, tables: &Tablebase) -> Option<Option<Color>> {
    let position = game.position();
    if let Some(outcome) = position.outcome().known() {
        return Some(outcome.winner());
    }
    if Clock::of(position) >= Clock::FIFTY_MOVES || game.occurrences(position) >= 3 {
        return Some(None);
    }
    Some(match tables.probe(position).ok()?.outcome() {
        Outcome::Win => Some(position.turn()),
        Outcome::Draw => None,
        Outcome::Loss => Some(!position.turn()),
    })
}

fn agreed_result(moves: &[(Move, i16)]) -> Option<Option<Color>> {
    let has_stayed = |plies: usize, holds: &dyn Fn(i16) -> bool| {
        moves.iter().rev().take_while(|&&(_, score)| holds(score)).nth(plies - 1).is_some()
    };
    let leads = |color: &Color| has_stayed(DECISIVE.1, &|s| color.fold_wb(s, -s) >= DECISIVE.0);
    let is_level = moves.len() >= EARLIEST_DRAW && has_stayed(LEVEL.1, &|s| s.abs() <= LEVEL.0);
    match Color::ALL.into_iter().find(leads) {
        None => (is_level || moves.len() >= LONGEST_GAME).then_some(None),
        winner => Some(winner),
    }
}
