//! A function that shakmaty has, in a quicker form.

use shakmaty::{Bitboard, Piece, Role, Square, attacks};

use super::{bishop_attacks, rook_attacks};

#[inline(always)]
pub fn attacks_of(from: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn_attacks(piece.color, from),
        Role::Knight => attacks::knight_attacks(from),
        Role::Bishop => bishop_attacks(from, occupied),
        Role::Rook => rook_attacks(from, occupied),
        Role::Queen => bishop_attacks(from, occupied) | rook_attacks(from, occupied),
        Role::King => attacks::king_attacks(from),
    }
}
