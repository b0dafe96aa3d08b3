//! What the policy learns from: lines of a proof, and the failures beside them.

use fastrand::Rng;

use super::{Moves, Policy, Scene, forcing, proof::Prover};
use crate::{
    board::{Game, Move, Position},
    search::worker::{Aborted, Worker},
};

pub struct Problem {
    pub game: Game,
    /// Negative if the side to move is the one that is mated.
    pub mate: Moves,
}

/// The attacker is to move.
pub struct Example {
    pub pos: Position,
    pub moves: Moves,
    /// `None` if no mate was found.
    pub best: Option<Move>,
}

/// So many lines of each proof are followed.
const LINES: usize = 12;
/// How much likelier a defence is to be followed for each move more that it lasts.
const STUBBORNNESS: f32 = 3.0;

impl Worker<'_> {
    /// `None` if the problem is not solved within the limits.
    pub fn study(&mut self, problem: &Problem, policy: &Policy) -> Option<Vec<Example>> {
        let (root, moves) = (Position::of(problem.game.position()), problem.mate.abs());
        let attacker = if problem.mate > 0 { root.turn } else { !root.turn };
        let mut prover = Prover::new(self, &problem.game, attacker, policy);
        prover.prove(&root, moves).ok()??;
        prover.worker.node_limit = prover.worker.node_limit.saturating_mul(2);
        let (mut random, mut examples) = (Rng::with_seed(root.key), Vec::new());
        for _ in 0..LINES {
            // A line that ends early has still given its examples.
            let _ = prover.follow(root.clone(), moves, &mut random, &mut examples);
        }
        Some(examples)
    }
}

impl Prover<'_, '_> {
    fn follow(
        &mut self,
        mut pos: Position,
        mut moves: Moves,
        random: &mut Rng,
        examples: &mut Vec<Example>,
    ) -> Result<(), Aborted> {
        loop {
            if pos.turn != self.notes.attacker {
                let weighed = |(mv, length)| (mv, length as f32 * STUBBORNNESS.ln());
                let replies = self.mated_replies(&pos, moves)?.into_iter().map(weighed);
                pos = pos.after(draw(replies.collect(), random).ok_or(Aborted)?);
            }
            if forcing::mate_in_one(&pos).is_some() {
                return Ok(());
            }
            let best = self.mating_move(&pos, moves)?;
            let mut astray = (pos.clone(), moves);
            while let Some(next) = self.failure(&astray.0, astray.1, random) {
                astray = (next.clone(), astray.1 - 1);
                examples.push(Example { pos: next, moves: astray.1, best: None });
                if random.bool() {
                    break;
                }
            }
            examples.push(Example { pos: pos.clone(), moves, best: Some(best) });
            (pos, moves) = (pos.after(best), moves - 1);
        }
    }

    /// The position after a move that the policy likes, and the reply that refuted it.
    fn failure(&self, pos: &Position, moves: Moves, random: &mut Rng) -> Option<Position> {
        let (scene, legal) = (Scene::new(pos, moves), pos.legal_moves());
        let refuted = |(&mv, glance)| {
            let child = pos.after(mv);
            let note = self.notes.read(&child, moves - 1);
            (moves > 2 && note.mate == 0 && child.is_legal(note.best))
                .then(|| (child.after(note.best), self.policy.look(&scene, mv, glance)))
        };
        let failures = legal.iter().zip(self.policy.glance(&scene, &legal)).filter_map(refuted);
        draw(failures.collect(), random)
    }
}

/// One of the choices, each of which comes with the logarithm of its weight.
fn draw<T>(choices: Vec<(T, f32)>, random: &mut Rng) -> Option<T> {
    // The largest weight wins once Gumbel noise is added.
    let noisy =
        choices.into_iter().map(|(choice, weight)| (choice, weight - (-random.f32().ln()).ln()));
    noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(choice, _)| choice)
}
