//! Making moves.

use shakmaty::{Bitboard, CastlingSide, Role, Square, attacks};

use super::{
    Key, Play, State,
    keys::{self, TURN},
};

impl State {
    /// The move must be legal.
    pub fn make(&mut self, play: Play) {
        let (us, from, to, role) = (self.turn, play.from(), play.to(), self.mover(play));
        let victim = self.victim(play);
        self.clock =
            if role == Role::Pawn || victim.is_some() { 0 } else { self.clock.saturating_add(1) };

        self.lift(us, role, from);
        if play.is_castling() {
            let side = CastlingSide::from_king_side(from < to);
            self.lift(us, Role::Rook, to);
            self.put(us, Role::King, side.king_to(us));
            self.put(us, Role::Rook, side.rook_to(us));
        } else {
            if let Some(victim) = victim {
                let passed_by = Square::from_coords(to.file(), from.rank());
                self.lift(!us, victim, if play.is_en_passant() { passed_by } else { to });
            }
            self.put(us, play.promotion().unwrap_or(role), to);
        }

        if self.castling.any() {
            let home = if role == Role::King { us.backrank().into() } else { Bitboard::EMPTY };
            let lost = self.castling & home.with(from).with(to);
            self.castling ^= lost;
            self.key ^= keys::castling(lost);
        }
        self.hand_over();
        if role == Role::Pawn && from.abs_diff(to) == 16 {
            self.offer_en_passant(Square::new((from as u32 + to as u32) / 2));
        }
    }

    /// Gives the move away. The mover must not be in check.
    pub fn pass(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.hand_over();
    }

    /// The key after a move, but for castling, promotion and en passant: enough for a prefetch.
    pub fn likely_key_after(&self, play: Play) -> Key {
        let (us, role, to) = (self.turn, self.mover(play), play.to());
        let victim = self.role_at(to).map_or(0, |victim| keys::man(!us, victim, to));
        self.key ^ TURN ^ keys::man(us, role, play.from()) ^ keys::man(us, role, to) ^ victim
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.key ^= TURN ^ keys::en_passant(self.en_passant.take());
        self.turn = !self.turn;
        self.find_checks_and_pins();
    }

    fn offer_en_passant(&mut self, square: Square) {
        let takers = attacks::pawn_attacks(!self.turn, square) & self.men(self.turn, Role::Pawn);
        if takers.into_iter().any(|from| self.is_safe(Play::en_passant(from, square))) {
            self.en_passant = Some(square);
            self.key ^= keys::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (king, theirs) = (self.king(self.turn), self.by_color(!self.turn));
        let leapers = attacks::knight_attacks(king) & self.by_role(Role::Knight)
            | attacks::pawn_attacks(self.turn, king) & self.by_role(Role::Pawn);
        let sliders = attacks::bishop_attacks(king, theirs) & self.diagonal_sliders()
            | attacks::rook_attacks(king, theirs) & self.straight_sliders();
        (self.checkers, self.pinned) = (leapers & theirs, Bitboard::EMPTY);
        for slider in sliders & theirs {
            let shields = attacks::between(king, slider) & self.occupied();
            if shields.is_empty() {
                self.checkers.add(slider);
            } else if !shields.more_than_one() {
                self.pinned |= shields;
            }
        }
    }
}
