//! Finds moves, the noisy and the quiet apart. They may yet leave the king in check:
//! [`Position::is_safe`] is asked only of those that the search comes to.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, File, Role, Square, attacks};

use super::{Move, Position, bishop_attacks, forward, moves::PROMOTIONS, rook_attacks};

/// Nine queens and the other pieces, each with the board to itself, have fewer.
pub const MOST_MOVES: usize = 324;

impl Position {
    #[inline(always)]
    pub fn noisy_moves(&self, mut add: impl FnMut(Move)) {
        let (us, theirs) = (self.turn, self.by_color(!self.turn));
        let (pawns, stoppers) = (self.men(us, Role::Pawn), self.check_stoppers());
        for (edge, sideways) in [(File::A, -1), (File::H, 1)] {
            let reach = forward(us, pawns & !Bitboard::from_file(edge)).shift(sideways);
            for to in reach & theirs & stoppers {
                let from = self.pawn_origin(to, 1, sideways);
                if Bitboard::BACKRANKS.contains(to) {
                    PROMOTIONS.into_iter().for_each(|role| add(Move::promoting(from, to, role)));
                } else {
                    add(Move::plain(from, to));
                }
            }
        }
        for to in self.pushes(pawns).0 & Bitboard::BACKRANKS & stoppers {
            add(Move::promoting(self.pawn_origin(to, 1, 0), to, Role::Queen));
        }
        if let Some(to) = self.en_passant {
            for from in attacks::pawn_attacks(!us, to) & pawns {
                add(Move::en_passant(from, to));
            }
        }
        self.piece_moves(|_| theirs, stoppers, add);
    }

    #[inline(always)]
    pub fn quiet_moves(&self, add: impl FnMut(Move)) {
        self.quiet_moves_to(|_| Bitboard::FULL, add);
    }

    /// `wanted` gives the targets for each origin.
    #[inline(always)]
    pub fn quiet_moves_to(&self, wanted: impl Fn(Square) -> Bitboard, mut add: impl FnMut(Move)) {
        self.pushes_and_castlings(
            #[inline(always)]
            |mv| {
                if wanted(mv.from()).contains(mv.to()) {
                    add(mv);
                }
            },
        );
        self.piece_moves(|from| wanted(from) & !self.occupied(), self.check_stoppers(), add);
    }

    #[inline(always)]
    fn pushes_and_castlings(&self, mut add: impl FnMut(Move)) {
        let (us, stoppers) = (self.turn, self.check_stoppers());
        let (single, double) = self.pushes(self.men(us, Role::Pawn));
        for (targets, steps) in [(single & !Bitboard::BACKRANKS, 1), (double, 2)] {
            for to in targets & stoppers {
                add(Move::plain(self.pawn_origin(to, steps, 0), to));
            }
        }
        for to in single & Bitboard::BACKRANKS & stoppers {
            for role in [Role::Knight, Role::Bishop, Role::Rook] {
                add(Move::promoting(self.pawn_origin(to, 1, 0), to, role));
            }
        }
        for rook in self.castling & self.by_color(us) {
            if self.may_castle(rook) {
                add(Move::castling(self.king(us), rook));
            }
        }
    }

    pub fn legal_moves(&self) -> ArrayVec<Move, MOST_MOVES> {
        let mut moves = ArrayVec::new();
        // The other men's moves are generated only where they answer a check.
        let doubtful = self.pinned.with(self.king(self.turn));
        let mut add = |mv: Move| {
            if !(doubtful.contains(mv.from()) || mv.is_en_passant()) || self.is_safe(mv) {
                moves.push(mv);
            }
        };
        self.noisy_moves(&mut add);
        self.quiet_moves(add);
        moves
    }

    pub fn is_checkmate(&self) -> bool {
        // Most checks leave the king a square, and that is quickly seen.
        let king = self.king(self.turn);
        let mut steps = (attacks::king_attacks(king) & !self.by_color(self.turn)).into_iter();
        self.is_check()
            && steps.all(|to| self.is_attacked(to, self.occupied().without(king)))
            && self.legal_moves().is_empty()
    }

    #[inline(always)]
    fn piece_moves(
        &self,
        targets: impl Fn(Square) -> Bitboard,
        stoppers: Bitboard,
        mut add: impl FnMut(Move),
    ) {
        let (ours, occupied, king) =
            (self.by_color(self.turn), self.occupied(), self.king(self.turn));
        let helpful = |from| targets(from) & stoppers;
        for from in ours & self.by_role(Role::Knight) {
            add_all(from, attacks::knight_attacks(from) & helpful(from), &mut add);
        }
        for from in ours & self.diagonal_sliders() {
            add_all(from, bishop_attacks(from, occupied) & helpful(from), &mut add);
        }
        for from in ours & self.straight_sliders() {
            add_all(from, rook_attacks(from, occupied) & helpful(from), &mut add);
        }
        add_all(king, attacks::king_attacks(king) & targets(king), &mut add);
    }

    fn pawn_origin(&self, to: Square, steps: i32, sideways: i32) -> Square {
        Square::new((to as i32 - steps * self.turn.fold_wb(8, -8) - sideways) as u32 % 64)
    }
}

#[inline(always)]
fn add_all(from: Square, targets: Bitboard, add: &mut impl FnMut(Move)) {
    for to in targets {
        add(Move::plain(from, to));
    }
}
