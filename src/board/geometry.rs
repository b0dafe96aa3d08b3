//! Two functions that shakmaty has, in a form that is inlined.

use shakmaty::{Bitboard, Piece, Role, Square, attacks};

#[inline(always)]
pub fn attacks_of(from: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn_attacks(piece.color, from),
        Role::Knight => attacks::knight_attacks(from),
        Role::Bishop => attacks::bishop_attacks(from, occupied),
        Role::Rook => attacks::rook_attacks(from, occupied),
        Role::Queen => attacks::queen_attacks(from, occupied),
        Role::King => attacks::king_attacks(from),
    }
}

/// In a king's steps.
#[inline(always)]
pub fn distance(one: Square, other: Square) -> usize {
    one.file().distance(other.file()).max(one.rank().distance(other.rank())) as usize
}
