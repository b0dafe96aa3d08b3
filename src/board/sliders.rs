//! What sliders attack, by kindergarten bitboards. shakmaty's magic tables are some seventy times as
//! large, and would crowd the network and the histories out of the processor's cache.

use shakmaty::{Bitboard, Square};

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers a line's six inner files in the top six bits.
const GATHER_FILES: u64 = A_FILE << 1;
/// The same for the inner ranks of the a-file.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

struct Tables {
    /// By square: its diagonal and its antidiagonal.
    diagonals: [[u64; 2]; 64],
    /// By the slider's file and the gathered men: the whole of each file that it reaches.
    files: [[u64; 64]; 8],
    /// By its rank and the gathered men: what it reaches on the a-file.
    ranks: [[u64; 64]; 8],
}

static TABLES: Tables = {
    const fn slide(from: usize, occupied: u64, (right, up): (isize, isize)) -> u64 {
        let (mut file, mut rank, mut reach) = (from % 8, from / 8, 0);
        loop {
            (file, rank) = (file.wrapping_add_signed(right), rank.wrapping_add_signed(up));
            if file > 7 || rank > 7 || reach & occupied != 0 {
                return reach;
            }
            reach |= 1 << (8 * rank + file);
        }
    }
    const fn line(from: usize, occupied: u64, (right, up): (isize, isize)) -> u64 {
        slide(from, occupied, (right, up)) | slide(from, occupied, (-right, -up))
    }
    let mut tables = Tables { diagonals: [[0; _]; _], files: [[0; _]; _], ranks: [[0; _]; _] };
    let mut number = 0;
    while number < 8 * 64 {
        let (place, men) = (number / 64, number % 64);
        tables.diagonals[men] = [line(men, 0, (1, 1)), line(men, 0, (1, -1))];
        let on_rank = (men as u64) << 1;
        tables.files[place][men] = line(place, on_rank, (1, 0)) * A_FILE;
        let on_file = Bitboard(on_rank).flip_diagonal().0;
        tables.ranks[place][gather(on_file, GATHER_RANKS)] = line(8 * place, on_file, (0, 1));
        number += 1;
    }
    tables
};

#[inline(always)]
const fn gather(men: u64, factor: u64) -> usize {
    (men.wrapping_mul(factor) >> 58) as usize
}

#[inline(always)]
pub fn bishop_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    let (files, [one, other]) = (&TABLES.files[from as usize % 8], TABLES.diagonals[from as usize]);
    let along = |line: u64| files[gather(occupied.0 & line, GATHER_FILES)] & line;
    Bitboard(along(one) | along(other))
}

#[inline(always)]
pub fn rook_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, first) = (from as usize % 8, from as usize & !7);
    let on_rank = TABLES.files[file][(occupied.0 >> first >> 1) as usize % 64] & 0xff;
    let on_file = TABLES.ranks[first / 8][gather(occupied.0 >> file & A_FILE, GATHER_RANKS)];
    Bitboard(on_rank << first | on_file << file)
}

#[cfg(test)]
mod tests {
    use shakmaty::attacks;

    use super::*;

    #[test]
    fn they_are_shakmatys_for_any_men_on_the_lines() {
        for from in Square::ALL {
            let diagonals = attacks::bishop_attacks(from, Bitboard::EMPTY);
            let lines = attacks::rook_attacks(from, Bitboard::EMPTY);
            for men in diagonals.carry_rippler().chain(lines.carry_rippler()) {
                for men in [men, !men] {
                    assert_eq!(bishop_attacks(from, men), attacks::bishop_attacks(from, men));
                    assert_eq!(rook_attacks(from, men), attacks::rook_attacks(from, men));
                }
            }
        }
    }
}
