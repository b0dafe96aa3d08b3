//! Which positions of a game are learnt, and what each is to be worth.

use super::sample::Sample;
use crate::{
    board::{Move, Position},
    eval::{expected_result, hand_written::HandWritten, scaling},
    training::archive::PlayedGame,
};

#[derive(Clone, Copy, Debug)]
pub enum Labels {
    /// The game's scores, as in TD(λ): each later one counts `lambda` times as much as the one
    /// before. `result_share` of the label is the result instead.
    Game { lambda: f32, result_share: f32 },
    /// The hand-written evaluation, of so many positions one or two random moves from each of the game's.
    HandWritten { neighbours: u32 },
}

impl Labels {
    pub fn of(self, game: &PlayedGame, teacher: &mut HandWritten) -> Vec<Sample> {
        match self {
            Labels::Game { lambda, result_share } => {
                let (result, targets) = (game.result(), smoothed(game, lambda));
                let calm = game.positions().zip(targets).filter(|((pos, mv), _)| is_calm(pos, *mv));
                let blend = |target: f32| target + result_share * (result - target);
                calm.map(|((pos, _), target)| Sample::new(&pos, blend(target), result)).collect()
            }
            Labels::HandWritten { neighbours } => taught(game, neighbours, teacher),
        }
    }
}

/// The search evaluates no position in check, and where it would capture, the men are not as they seem.
fn is_calm(pos: &Position, best: Move) -> bool {
    !pos.is_check() && !pos.is_noisy(best)
}

/// White's expected result in each position.
fn smoothed(game: &PlayedGame, lambda: f32) -> Vec<f32> {
    let mut targets: Vec<_> = game.moves.iter().map(|&(_, s)| expected_result(s.into())).collect();
    let mut later = game.result();
    for target in targets.iter_mut().rev() {
        *target += lambda * (later - *target);
        later = *target;
    }
    targets
}

fn taught(game: &PlayedGame, neighbours: u32, teacher: &mut HandWritten) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (start, _) in game.positions() {
        let (mut random, mut pos) = (fastrand::Rng::with_seed(start.key), start.clone());
        let first_moves = start.legal_moves();
        for step in 0..neighbours {
            let mv = if step % 2 == 0 {
                pos = start.clone();
                random.choice(&first_moves).copied()
            } else {
                random.choice(pos.legal_moves())
            };
            let Some(mv) = mv else { continue };
            pos.make(mv);
            if !pos.is_check() {
                let value = scaling::for_clock(teacher.evaluate(&pos, false), pos.clock);
                let target = expected_result(pos.turn.fold_wb(value, -value) as f32);
                samples.push(Sample::new(&pos, target, game.result()));
            }
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Color, Position as _, san::San};

    use super::*;

    #[test]
    fn later_scores_and_the_result_reach_back_and_captures_are_left_out() {
        // These scores expect 1/2, 0, 1/2 and 1 for White, who wins.
        let mut position = Chess::new();
        let moves =
            [("e4", 0), ("d5", -30_000), ("exd5", 0), ("Nf6", 30_000)].map(|(san, score)| {
                let mv = san.parse::<San>().unwrap().to_move(&position).unwrap();
                position.play_unchecked(mv);
                (mv, score)
            });
        let winner = Some(Color::White);
        let game = PlayedGame { number: 0, start: Chess::new(), moves: moves.into(), winner };
        for (lambda, result_share, for_movers) in [
            (0.0, 0.0, [0.5, 1.0, 0.0]),
            (0.0, 0.5, [0.75, 0.5, 0.0]),
            (0.5, 0.0, [0.4375, 0.625, 0.0]),
            (1.0, 0.0, [1.0, 0.0, 0.0]),
        ] {
            let samples =
                Labels::Game { lambda, result_share }.of(&game, &mut HandWritten::default());
            assert_eq!(samples.len(), 3);
            for (sample, expected) in samples.iter().zip(for_movers) {
                assert!((sample.target() - expected).abs() < 1e-4, "{lambda}, {result_share}");
            }
        }
    }
}
