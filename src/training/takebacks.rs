//! A game whose blunders are taken back once a later search shows them up. It spends nodes only
//! where a short search has erred, so its labels are those of a far longer one.

use shakmaty::{Chess, Move, Position};

use crate::{board::Game, eval::expected_result};

// In the mover's expected result.
/// A move is doubted when the score has fallen so far since, and by half as much again for each
/// ply between.
const FALL: f32 = 0.06;
/// Another move must promise so much more than what came of it.
const GAIN: f32 = 0.02;

const MOST_IN_A_POSITION: usize = 3;
const MOST_IN_A_GAME: usize = 2_000;

/// A move, and the score for White of the position before it.
pub type Scored = (Move, i16);

/// Where a move was played, and the moves that were taken back there.
struct Turn {
    game: Game,
    refuted: Vec<Move>,
}

pub struct Line {
    pub game: Game,
    pub moves: Vec<Scored>,
    turns: Vec<Turn>,
    /// How many plies back a move may be taken back.
    reach: usize,
    takebacks: usize,
}

impl Line {
    pub fn new(start: Chess, reach: usize) -> Line {
        Line { game: Game::new(start), moves: Vec::new(), turns: Vec::new(), reach, takebacks: 0 }
    }

    /// Plays on by a move, or changes an earlier one. `think` chooses among the moves that it is
    /// given, or among all if none. `None` if there is no move.
    pub fn advance(
        &mut self,
        mut think: impl FnMut(&Game, &[Move]) -> Option<Scored>,
    ) -> Option<()> {
        let mut next = think(&self.game, &[])?;
        let (end, outcome) = (self.moves.len(), next.1);
        let reach = if self.takebacks < MOST_IN_A_GAME { self.reach } else { 0 };
        let mut recent = (end.saturating_sub(reach)..end).rev();
        match recent.find_map(|ply| Some((ply, self.improve(ply, outcome, &mut think)?))) {
            Some((ply, better)) => {
                self.turns[ply].refuted.push(self.moves[ply].0);
                self.turns.truncate(ply + 1);
                self.moves.truncate(ply);
                (self.game, next) = (self.turns[ply].game.clone(), better);
                self.takebacks += 1;
            }
            None => self.turns.push(Turn { game: self.game.clone(), refuted: Vec::new() }),
        }
        self.game.play(next.0);
        self.moves.push(next);
        Some(())
    }

    /// A better move than the one at `ply`, which has led to `outcome`. If it is doubted and there
    /// is none, the outcome is its position's score.
    fn improve(
        &mut self,
        ply: usize,
        outcome: i16,
        think: &mut impl FnMut(&Game, &[Move]) -> Option<Scored>,
    ) -> Option<Scored> {
        let (Turn { game, refuted }, (played, expected)) = (&self.turns[ply], self.moves[ply]);
        let sign = game.position().turn().fold_wb(1.0, -1.0);
        let lead =
            |score: i16| sign * (expected_result(score.into()) - expected_result(outcome.into()));
        let fall = FALL * (self.moves.len() - ply + 1) as f32 / 2.0;
        if lead(expected) <= fall || refuted.len() >= MOST_IN_A_POSITION {
            return None;
        }
        let mut others = game.position().legal_moves();
        others.retain(|mv| *mv != played && !refuted.contains(mv));
        self.moves[ply].1 = outcome;
        (!others.is_empty()).then(|| think(game, &others))?.filter(|&(_, score)| lead(score) > GAIN)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::san::San;

    use super::*;

    /// The game after the searches have answered so, with scores for White.
    fn played(reach: usize, answers: &[(&str, i16)]) -> Vec<(String, i16)> {
        let (mut line, mut answers) = (Line::new(Chess::new(), reach), answers.iter());
        while answers.len() > 0 {
            line.advance(|game, allowed| {
                let &(san, score) = answers.next().unwrap();
                let mv = san.parse::<San>().unwrap().to_move(game.position()).unwrap();
                assert!(allowed.is_empty() || allowed.contains(&mv), "{san}");
                Some((mv, score))
            });
        }
        line.moves.iter().map(|(mv, score)| (mv.to().to_string(), *score)).collect()
    }

    #[test]
    fn a_move_is_changed_only_if_it_is_in_reach_and_another_is_better() {
        let blunder = [("f3", 0), ("e5", 0), ("g4", -300)];
        let check = |reach, more: &[_], expected: &[(&str, i16)]| {
            let game = played(reach, &[&blunder, more].concat());
            let game: Vec<_> = game.iter().map(|(to, score)| (to.as_str(), *score)).collect();
            assert_eq!(game, expected);
        };
        check(1, &[], &blunder);
        check(2, &[("e4", -10), ("c5", -10)], &[("e4", -10), ("c5", -10)]);
        check(2, &[("e4", -299)], &[("f3", -300), ("e5", 0), ("g4", -300)]);
    }

    #[test]
    fn a_game_goes_on_though_every_move_disappoints() {
        let (mut line, mut random) = (Line::new(Chess::new(), 8), fastrand::Rng::with_seed(1));
        let mut think = |game: &Game, allowed: &[Move]| {
            let legal = game.position().legal_moves();
            let mv = *random.choice(if allowed.is_empty() { &legal } else { allowed })?;
            Some((mv, game.position().turn().fold_wb(500, -500)))
        };
        let is_long = (0..10 * MOST_IN_A_GAME)
            .any(|_| line.advance(&mut think).is_none() || line.moves.len() == 60);
        assert!(is_long && line.takebacks > 60);

        let mut position = Chess::new();
        for &(mv, _) in &line.moves {
            position = position.play(mv).unwrap();
        }
        assert_eq!(&position, line.game.position());
    }
}
