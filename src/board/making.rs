//! Making moves.

use shakmaty::{Bitboard, CastlingSide, Role, Square, attacks};

use super::{
    Change, Key, Man, Move, Position, bishop_attacks,
    keys::{self, TURN},
    rook_attacks,
};

impl Position {
    /// The move must be legal.
    pub fn make(&mut self, mv: Move) -> Change {
        let (us, from, to, role) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        let victim = self.victim(mv);
        self.clock =
            if role == Role::Pawn || victim.is_some() { 0 } else { self.clock.saturating_add(1) };

        self.lift(us, role, from);
        let left = Man::new(us, role, from);
        let change = if mv.is_castling() {
            let side = CastlingSide::from_king_side(from < to);
            let (king, rook) = (side.king_to(us), side.rook_to(us));
            self.lift(us, Role::Rook, to);
            self.put(us, Role::King, king);
            self.put(us, Role::Rook, rook);
            Change::Castling {
                from: [left, Man::new(us, Role::Rook, to)],
                to: [Man::new(us, Role::King, king), Man::new(us, Role::Rook, rook)],
            }
        } else {
            let arriving = mv.promotion().unwrap_or(role);
            let arrived = Man::new(us, arriving, to);
            let mut change = Change::Quiet { from: left, to: arrived };
            if let Some(victim) = victim {
                let passed_by = Square::from_coords(to.file(), from.rank());
                let square = if mv.is_en_passant() { passed_by } else { to };
                self.lift(!us, victim, square);
                let victim = Man::new(!us, victim, square);
                change = Change::Capture { from: left, to: arrived, victim };
            }
            self.put(us, arriving, to);
            change
        };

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
        change
    }

    #[inline(always)]
    pub fn after(&self, mv: Move) -> Position {
        let mut child = self.clone();
        child.make(mv);
        child
    }

    /// Gives the move away. The mover must not be in check.
    pub fn pass(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.hand_over();
    }

    /// The key after a move, but for castling, promotion and en passant: enough for a prefetch.
    pub fn likely_key_after(&self, mv: Move) -> Key {
        let (us, role, to) = (self.turn, self.mover(mv), mv.to());
        let victim = self.role_at(to).map_or(0, |victim| keys::man(!us, victim, to));
        self.key ^ TURN ^ keys::man(us, role, mv.from()) ^ keys::man(us, role, to) ^ victim
    }

    /// Whether a quiet move of a piece or the king leads to the position with these squares and this key.
    #[inline(always)]
    pub fn can_reach(&self, occupied: Bitboard, key: Key) -> bool {
        let (left, entered) = (self.occupied() & !occupied, occupied & !self.occupied());
        left.single_square().zip(entered.single_square()).is_some_and(|(from, to)| {
            let mv = Move::plain(from, to);
            self.likely_key_after(mv) == key && self.is_legal(mv)
        })
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.key ^= TURN ^ keys::en_passant(self.en_passant.take());
        self.turn = !self.turn;
        self.find_checks_and_pins();
    }

    fn offer_en_passant(&mut self, square: Square) {
        let takers = attacks::pawn_attacks(!self.turn, square) & self.men(self.turn, Role::Pawn);
        if takers.into_iter().any(|from| self.is_safe(Move::en_passant(from, square))) {
            self.en_passant = Some(square);
            self.key ^= keys::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (king, theirs) = (self.king(self.turn), self.by_color(!self.turn));
        let leapers = attacks::knight_attacks(king) & self.by_role(Role::Knight)
            | attacks::pawn_attacks(self.turn, king) & self.by_role(Role::Pawn);
        let sliders = bishop_attacks(king, theirs) & self.diagonal_sliders()
            | rook_attacks(king, theirs) & self.straight_sliders();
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
