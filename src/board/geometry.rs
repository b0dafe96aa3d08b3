//! Two functions that shakmaty has, in a quicker form.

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

/// In a king's steps.
#[inline(always)]
pub fn distance(one: Square, other: Square) -> usize {
    DISTANCES[other as usize][one as usize].into()
}

static DISTANCES: [[u8; 64]; 64] = {
    let (mut distances, mut pair) = ([[0; 64]; 64], 0usize);
    while pair < 64 * 64 {
        let (one, other) = (pair / 64, pair % 64);
        let (files, ranks) = ((one % 8).abs_diff(other % 8), (one / 8).abs_diff(other / 8));
        distances[one][other] = if files > ranks { files } else { ranks } as u8;
        pair += 1;
    }
    distances
};
