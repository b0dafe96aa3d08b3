//! Zobrist keys.

use shakmaty::{Bitboard, Color, Role, Square};

/// Tells positions apart, whatever their clocks.
pub type Key = u64;

/// By colour, role and square. No role has the number 0, so those rows serve the other keys.
static KEYS: [[[Key; 64]; 7]; 2] = {
    let (mut keys, mut number) = ([[[0; 64]; 7]; 2], 0);
    while number < 2 * 7 * 64 {
        keys[number / (7 * 64)][number / 64 % 7][number % 64] = scramble(number as u64 + 1);
        number += 1;
    }
    keys
};

pub const TURN: Key = scramble(u64::MAX);

const fn scramble(mut bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut round = 0;
    while round < 4 {
        bits = bits.wrapping_mul(ODD);
        bits ^= bits >> 29;
        round += 1;
    }
    bits
}

pub fn man(color: Color, role: Role, square: Square) -> Key {
    KEYS[color as usize][role as usize][square as usize]
}

pub fn castling(rooks: Bitboard) -> Key {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[0][0][rook as usize])
}

pub fn en_passant(square: Option<Square>) -> Key {
    square.map_or(0, |square| KEYS[1][0][square as usize])
}
