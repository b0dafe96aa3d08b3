//! Which moves give check, without making them. Discovered checks are not seen.

use shakmaty::{Bitboard, ByRole, Color, attacks};

use super::{Play, State};

impl State {
    /// For each of a side's men, the squares from which it would give check.
    #[inline(always)]
    pub fn checking_squares(&self, color: Color) -> ByRole<Bitboard> {
        let king = self.king(!color);
        let bishop = attacks::bishop_attacks(king, self.occupied());
        let rook = attacks::rook_attacks(king, self.occupied());
        let (pawn, knight) = (attacks::pawn_attacks(!color, king), attacks::knight_attacks(king));
        ByRole { pawn, knight, bishop, rook, queen: bishop | rook, king: Bitboard::EMPTY }
    }

    #[inline(always)]
    pub fn gives_check(&self, play: Play) -> bool {
        let man = self.mover(play).of(self.turn);
        attacks::attacks(play.to(), man, self.occupied()).contains(self.king(!self.turn))
    }

    /// Whether the enemy king would have no empty square to flee to from this check.
    pub fn leaves_no_flight(&self, play: Play) -> bool {
        let mut child = self.clone();
        child.make(play);
        let king = child.king(child.turn);
        let is_guarded = |square| child.is_attacked(square, child.occupied().without(king));
        (attacks::king_attacks(king) & !child.occupied()).into_iter().all(is_guarded)
    }
}
