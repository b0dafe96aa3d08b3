//! The main line of a proven mate.

use super::{Finding, Moves, forcing, proof::Prover};
use crate::{
    board::{Move, Position},
    search::worker::Aborted,
};

/// It ends in the mate, or where a table takes over.
#[derive(Clone)]
pub struct Line {
    /// The attacker's moves, those in the table too.
    pub length: Moves,
    pub moves: Vec<Move>,
}

impl Prover<'_, '_> {
    /// The defender is to move, and is known to be mated in so many moves. Parts of the proof may
    /// have been shortened since, and then the line's length is the better bound. What the TT has
    /// lost is proven again.
    pub fn longest_defence(&mut self, pos: &Position, moves: Moves) -> Result<Line, Aborted> {
        if let Some(Finding::Mate(length)) = self.probe(pos, moves)? {
            return Ok(Line { length, moves: Vec::new() });
        }
        let begun = |(mv, length)| (Line { length, moves: vec![mv] }, false);
        let mut replies = Vec::from_iter(self.mated_replies(pos, moves)?.into_iter().map(begun));
        while let Some((line, is_whole)) =
            replies.iter_mut().max_by_key(|(line, is_whole)| (line.length, *is_whole))
        {
            if *is_whole {
                return Ok(line.clone());
            }
            let rest = self.mating_line(&pos.after(line.moves[0]), line.length)?;
            line.moves.extend(rest.moves);
            (line.length, *is_whole) = (rest.length, true);
        }
        Ok(Line { length: 0, moves: Vec::new() })
    }

    /// Each move of a defender who is known to be mated in so many, with the length of its mate.
    pub fn mated_replies(
        &mut self,
        pos: &Position,
        moves: Moves,
    ) -> Result<Vec<(Move, Moves)>, Aborted> {
        let proven = |mv| Ok((mv, self.prove(&pos.after(mv), moves)?.ok_or(Aborted)?));
        pos.legal_moves().into_iter().map(proven).collect()
    }

    fn mating_line(&mut self, pos: &Position, moves: Moves) -> Result<Line, Aborted> {
        if let Some(mv) = forcing::mate_in_one(pos) {
            return Ok(Line { length: 1, moves: vec![mv] });
        }
        if let Some(Finding::Mate(length)) = self.probe(pos, moves)? {
            return Ok(Line { length, moves: Vec::new() });
        }
        let mv = self.mating_move(pos, moves)?;
        let rest = self.longest_defence(&pos.after(mv), moves - 1)?;
        Ok(Line { length: rest.length + 1, moves: [vec![mv], rest.moves].concat() })
    }

    /// Outside the tables, where there is a mate in so many moves and none in one.
    pub fn mating_move(&mut self, pos: &Position, moves: Moves) -> Result<Move, Aborted> {
        self.prove(pos, moves)?;
        let note = self.notes.read(pos, moves);
        let is_proven = (1..=moves).contains(&note.mate) && pos.is_legal(note.best);
        is_proven.then_some(note.best).ok_or(Aborted)
    }
}
