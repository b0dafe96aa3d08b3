//! Where the lone king could walk if the attacker stood still.

use shakmaty::{Bitboard, File, Square};

use super::men::Men;

pub fn area(men: Men) -> Bitboard {
    flood(men.lone, !men.guarded() & !men.pieces(), any_step)
}

/// The same, if there were no knight.
pub fn cage(men: Men) -> Bitboard {
    flood(men.lone, !men.fenced(), any_step)
}

/// With every step towards the nearest wrong corner.
pub fn way_to_wrong_corner(men: Men) -> Bitboard {
    let corner = men.wrong_corner();
    let step = |squares: Bitboard| {
        let wide = squares | if corner.file() == File::A { west(squares) } else { east(squares) };
        wide | wide.shift(if corner < Square::A2 { -8 } else { 8 })
    };
    flood(men.lone, !men.guarded() & !men.pieces(), step)
}

/// Eight times the furthest diagonal from the corner that the squares touch, and then how many
/// lie on it. The corner's own is diagonal 0, and the long one 7.
pub fn extent(squares: Bitboard, corner: Square) -> u32 {
    let mut squares = if corner.file() == File::A { squares } else { squares.flip_horizontal() };
    if corner >= Square::A2 {
        squares = squares.flip_vertical();
    }
    let furthest = DIAGONALS.iter().rposition(|diagonal| diagonal.intersects(squares)).unwrap_or(0);
    (8 * furthest + (squares & DIAGONALS[furthest]).count()) as u32
}

/// By their distance from a1.
const DIAGONALS: [Bitboard; 15] = {
    let (mut diagonals, mut square) = ([Bitboard::EMPTY; 15], 0);
    while square < 64 {
        diagonals[square / 8 + square % 8].0 |= 1 << square;
        square += 1;
    }
    diagonals
};

fn flood(start: Square, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let mut reached = Bitboard::from(start);
    loop {
        let further = reached | step(reached) & open;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

fn any_step(squares: Bitboard) -> Bitboard {
    let wide = squares | west(squares) | east(squares);
    wide | wide.shift(8) | wide.shift(-8)
}

fn west(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::A)).shift(-1)
}

fn east(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::H)).shift(1)
}
