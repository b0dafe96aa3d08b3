//! Which of a material's positions a table holds.

use shakmaty::{Bitboard, Board, Color};

use super::{Force, Kind};

/// No move but a capture or a promotion leads out of a scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Scope {
    /// Each side that has just two bishops has one on each colour.
    pub opposite: bool,
    /// Each side has one pawn, and the two stand in each other's way.
    pub facing: bool,
}

impl Scope {
    pub const WHOLE: Scope = Scope { opposite: false, facing: false };

    /// The narrowest that holds a position.
    pub fn of(board: &Board) -> Scope {
        let bishops = Color::ALL.map(|color| board.by_piece(color.bishop()));
        let mut pairs = bishops.into_iter().filter(|set| set.count() == 2).peekable();
        let [white, black] = Color::ALL.map(|color| board.by_piece(color.pawn()));
        Scope {
            opposite: pairs.peek().is_some()
                && pairs.all(|pair| (pair & Bitboard::DARK_SQUARES).count() == 1),
            facing: are_facing(white, black),
        }
    }

    /// This and every other that holds all its positions, the widest first.
    pub fn and_wider(self) -> impl Iterator<Item = Scope> {
        let all = (0..4).map(|bits| Scope { opposite: bits & 1 != 0, facing: bits & 2 != 0 });
        all.filter(move |wider| wider.opposite <= self.opposite && wider.facing <= self.facing)
    }

    /// The scope of the table that a move leads to. After a capture that is a whole one, which is
    /// small beside this and of use to other tables too.
    pub fn after(self, before: [Force; 2], after: [Force; 2]) -> Scope {
        let men = |[one, other]: [Force; 2]| one.men() + other.men();
        let gains_pair =
            |side: usize| after[side].has_bishop_pair() && !before[side].has_bishop_pair();
        let keeps_pairs =
            after.iter().any(|force| force.has_bishop_pair()) && !(0..2).any(gains_pair);
        Scope {
            opposite: self.opposite && men(before) == men(after) && keeps_pairs,
            facing: self.facing && before == after,
        }
    }

    pub(super) fn can_face(forces: [Force; 2]) -> bool {
        forces.iter().all(|force| force.count(Kind::Pawn) == 1)
    }
}

/// Whether there is one pawn going up the board, and one coming down its file towards it.
pub(crate) fn are_facing(up: Bitboard, down: Bitboard) -> bool {
    let pawns = up.single_square().zip(down.single_square());
    pawns.is_some_and(|(up, down)| up.file() == down.file() && up < down)
}
