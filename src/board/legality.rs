//! Whether a move may be made.

use shakmaty::{Bitboard, CastlingSide, Rank, Role, Square, attacks};

use super::{Move, Position, attacks_of, forward};

impl Position {
    /// For any 16 bits, such as those from a hash table.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_possible(mv) && self.is_safe(mv)
    }

    /// Whether the mover has a man that moves so.
    fn is_possible(&self, mv: Move) -> bool {
        let (us, from, to, role) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        if !self.by_color(us).contains(from) {
            return false;
        }
        if mv.is_castling() {
            return role == Role::King && self.may_castle(to);
        }
        let reach = attacks_of(from, role.of(us), self.occupied()) & !self.by_color(us);
        if role != Role::Pawn {
            return mv.is_plain() && reach.contains(to);
        }
        if mv.is_en_passant() {
            return self.en_passant == Some(to) && reach.contains(to);
        }
        let (single, double) = self.pushes(from.into());
        let promotes = Bitboard::BACKRANKS.contains(to);
        (single | double | reach & self.by_color(!us)).contains(to)
            && if promotes { mv.promotion().is_some() } else { mv.is_plain() }
    }

    /// Whether a move that its man can make leaves the king out of check.
    #[inline(always)]
    pub fn is_safe(&self, mv: Move) -> bool {
        let (king, from, to) = (self.king(self.turn), mv.from(), mv.to());
        if mv.is_en_passant() {
            let victim = Square::from_coords(to.file(), from.rank());
            !self.is_attacked(king, self.occupied().without(from).without(victim).with(to))
        } else if from == king {
            mv.is_castling() || !self.is_attacked(to, self.occupied().without(king))
        } else {
            self.check_stoppers().contains(to)
                && (!self.pinned.contains(from) || attacks::aligned(king, from, to))
        }
    }

    /// Where a man other than the king may go, as far as check is concerned.
    #[inline(always)]
    pub(super) fn check_stoppers(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker).with(checker),
        }
    }

    /// Where these pawns of the mover get with one step, and with two.
    pub(super) fn pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let step = |squares| forward(self.turn, squares) & !self.occupied();
        let single = step(pawns);
        (single, step(single & Bitboard::from_rank(self.turn.relative_rank(Rank::Third))))
    }

    pub(super) fn may_castle(&self, rook: Square) -> bool {
        let (us, king) = (self.turn, self.king(self.turn));
        if self.is_check() || !(self.castling & self.by_color(us)).contains(rook) {
            return false;
        }
        let side = CastlingSide::from_king_side(king < rook);
        let path = |from, to| attacks::between(from, to).with(to);
        let (king_path, rook_path) = (path(king, side.king_to(us)), path(rook, side.rook_to(us)));
        // In Chess960 the rook may be all that shields the king's target.
        let others = self.occupied().without(king).without(rook);
        others.is_disjoint(king_path | rook_path)
            && !king_path.into_iter().any(|square| self.is_attacked(square, others))
    }

    pub(super) fn is_attacked(&self, square: Square, occupied: Bitboard) -> bool {
        self.attackers(square, occupied).intersects(self.by_color(!self.turn))
    }
}
