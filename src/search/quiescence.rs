//! Plays out the captures, so that only calm positions are evaluated.

use shakmaty::Position;

use super::{
    hash::MoveCode,
    ordering::{self, Picker},
    params::MAX_PLY,
    score::Score,
    worker::{Node, Searched, Worker},
};
use crate::eval;

impl Worker<'_> {
    /// The node has been entered, and no rule has ended the game there.
    pub fn quiesce(&mut self, node: &Node, mut alpha: Score, beta: Score) -> Searched {
        let position = &node.position;
        let (in_check, is_principal) = (position.is_check(), alpha + 1 < beta);
        let standing = || Score::centipawns(eval::evaluate(position));
        if node.ply >= MAX_PLY - 1 {
            return Ok(standing());
        }
        // Out of check, the side to move may decline every capture.
        let mut best = if in_check { Score::mated_in(node.ply) } else { standing() };
        if best >= beta {
            return Ok(best);
        }
        alpha = alpha.max(best);

        let mut moves = position.legal_moves();
        if !in_check {
            if moves.is_empty() {
                return Ok(Score::DRAW);
            }
            moves.retain(|play| !ordering::is_quiet(*play));
        }
        for picked in Picker::new(position, moves, MoveCode::default(), self.history, node.ply) {
            // Once a mate is ruled out, only sound captures can help.
            if !best.is_mated() && (picked.is_losing_capture || ordering::is_quiet(picked.play)) {
                break;
            }
            let child = node.child(picked.play);
            self.enter(&child)?;
            let score = -match self.score_by_rule(&child) {
                Some(score) => score,
                None => self.quiesce(&child, -beta, -alpha)?,
            };
            best = best.max(score);
            if score > alpha && is_principal {
                self.extend_line(node.ply, picked.play);
            }
            alpha = alpha.max(score);
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }
}
