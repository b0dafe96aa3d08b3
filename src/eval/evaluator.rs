//! An evaluation at work along one thread's path through the tree.

use super::{
    Centipawns, Evaluation, hand_written::HandWritten, known_endings, nnue::Accumulators,
    rule_of_square, scaling,
};
use crate::board::{Change, Position};

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct EvaluatorMemory {
    accumulators: Accumulators,
    hand_written: HandWritten,
}

pub struct Evaluator<'a> {
    pub knows_the_square: bool,
    /// Leaves out [`scaling::for_strong_play`].
    pub is_unscaled: bool,
    evaluation: Evaluation<'a>,
    memory: &'a mut EvaluatorMemory,
}

impl<'a> Evaluator<'a> {
    /// For paths of fewer than `plies` moves from `root`.
    pub fn new(
        evaluation: Evaluation<'a>,
        memory: &'a mut EvaluatorMemory,
        root: &Position,
        plies: usize,
    ) -> Evaluator<'a> {
        if let Evaluation::Network(network) = evaluation {
            memory.accumulators.begin(network, root, plies);
        }
        Evaluator { knows_the_square: true, is_unscaled: false, evaluation, memory }
    }

    /// The path's position at `ply` is now `pos`.
    #[inline(always)]
    pub fn push(&mut self, ply: usize, pos: &Position, change: Change) {
        match self.evaluation {
            Evaluation::Network(_) => self.memory.accumulators.push(ply, pos, change),
            Evaluation::HandWritten => self.memory.hand_written.prefetch(pos),
        }
    }

    /// Of the path's position at `ply`: for the side to move, and at clock 0, so that it can be hashed.
    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize, pos: &Position) -> Centipawns {
        let value = match self.evaluation {
            Evaluation::Network(network) => {
                let mut value = self.memory.accumulators.evaluate(network, ply, pos);
                if !self.is_unscaled {
                    value = scaling::for_strong_play(pos, value);
                }
                match self.knows_the_square {
                    true => rule_of_square::beside_network(pos, value),
                    false => value,
                }
            }
            Evaluation::HandWritten => {
                self.memory.hand_written.evaluate(pos, self.knows_the_square)
            }
        };
        known_endings::correct(pos, value)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

    use super::*;
    use crate::{eval::Phase, fen};

    fn evaluate(
        evaluation: Evaluation,
        memory: &mut EvaluatorMemory,
        position: &Chess,
    ) -> Centipawns {
        let pos = &Position::of(position);
        Evaluator::new(evaluation, memory, pos, 1).evaluate(0, pos)
    }

    #[test]
    fn colours_do_not_matter_and_the_terms_add_up() {
        let (mut random, memory) = (fastrand::Rng::with_seed(1), &mut EvaluatorMemory::default());
        for evaluation in [Evaluation::default(), Evaluation::HandWritten].repeat(10) {
            let mut position = Chess::new();
            while let Some(mv) =
                random.choice(position.legal_moves()).filter(|_| position.halfmoves() < 100)
            {
                position.play_unchecked(mv);
                let (pos, name) = (Position::of(&position), fen::write(&position));
                let worth = evaluate(evaluation, memory, &position);

                let swapped = position.to_setup(EnPassantMode::Legal).into_mirrored();
                let swapped: Chess = swapped.position(CastlingMode::Standard).unwrap();
                assert_eq!(worth, evaluate(evaluation, memory, &swapped), "{name}");

                let shown: Centipawns = evaluation.terms(&pos).iter().map(|(_, worth)| worth).sum();
                let faded =
                    evaluation.normalise(scaling::for_clock(worth, pos.clock), Phase::of(&pos));
                assert_eq!(shown, pos.turn.fold_wb(faded, -faded), "{name}");
            }
        }
    }

    #[test]
    fn nine_queens_do_not_overflow() {
        let position = &fen::parse("6rk/6pp/8/QQQQQQ2/QQQ5/8/RRBBNN2/K7 b").unwrap();
        let memory = &mut EvaluatorMemory::default();
        assert!(evaluate(Evaluation::HandWritten, memory, position) < -5_000);
        assert!(evaluate(Evaluation::default(), memory, position) < -1_000);
    }

    #[test]
    fn a_hundred_centipawns_wins_half_the_time() {
        let evaluation = Evaluation::default();
        for phase in (0..=Phase::FULL).map(Phase) {
            let score = (0..).find(|&score| evaluation.normalise(score, phase) >= 100).unwrap();
            assert!((evaluation.outcomes().chances(score, phase)[0] - 0.5).abs() < 0.01);
        }
    }
}
