//! Which moves give check, without making them. Discovered checks are not seen.

use shakmaty::{Bitboard, ByRole, attacks};

use super::{Play, State};

impl State {
    /// For each man of the side to move, the squares from which it would give check.
    #[inline(always)]
    pub fn checking_squares(&self) -> ByRole<Bitboard> {
        let king = self.king(!self.turn);
        let bishop = attacks::bishop_attacks(king, self.occupied());
        let rook = attacks::rook_attacks(king, self.occupied());
        let (pawn, knight) =
            (attacks::pawn_attacks(!self.turn, king), attacks::knight_attacks(king));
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
        let is_guarded = |square| {
            child
                .attackers(square, child.occupied().without(king))
                .intersects(child.by_color(self.turn))
        };
        (attacks::king_attacks(king) & !child.occupied()).into_iter().all(is_guarded)
    }
}
