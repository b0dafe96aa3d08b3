//! Pawn structure and passed pawns.

use shakmaty::{Bitboard, Board, Color, File};

use super::tapered::Tapered;

const DOUBLED: Tapered = Tapered::new(-10, -22);
const ISOLATED: Tapered = Tapered::new(-11, -12);
const CONNECTED: Tapered = Tapered::new(7, 6);

/// By rank.
const PASSED: [Tapered; 8] = [
    Tapered::ZERO,
    Tapered::new(2, 8),
    Tapered::new(4, 12),
    Tapered::new(10, 28),
    Tapered::new(26, 54),
    Tapered::new(52, 100),
    Tapered::new(90, 160),
    Tapered::ZERO,
];
/// These three count once for each rank past the third.
const PASSER_BLOCKED: Tapered = Tapered::new(-4, -12);
const ENEMY_KING_STEP_AWAY: Tapered = Tapered::new(0, 5);
const OWN_KING_STEP_AWAY: Tapered = Tapered::new(0, -2);

pub fn forward(color: Color, squares: Bitboard) -> Bitboard {
    squares.shift(color.fold_wb(8, -8))
}

pub fn beside(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::A)).shift(-1)
        | (squares & !Bitboard::from_file(File::H)).shift(1)
}

/// Every square in front of these, on their files.
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let spread = |span: Bitboard, by: i32| span | span.shift(color.fold_wb(by, -by));
    [8, 16, 32].into_iter().fold(forward(color, squares), spread)
}

pub fn attacked(board: &Board, color: Color) -> Bitboard {
    beside(forward(color, board.by_piece(color.pawn())))
}

/// The pawns that no enemy pawn can block or take, the foremost of each file.
pub fn passed(board: &Board, color: Color) -> Bitboard {
    let ours = board.by_piece(color.pawn());
    let guarded = ahead(!color, board.by_piece((!color).pawn()));
    ours & !guarded & !beside(guarded) & !ahead(!color, ours)
}

pub fn structure(board: &Board, color: Color) -> Tapered {
    let pawns = board.by_piece(color.pawn());
    let files = pawns | ahead(color, pawns) | ahead(!color, pawns);
    let count = |squares: Bitboard| (pawns & squares).count() as i32;
    DOUBLED * count(ahead(color, pawns))
        + ISOLATED * count(!beside(files))
        + CONNECTED * count(beside(pawns) | attacked(board, color))
}

pub fn passers(board: &Board, color: Color) -> Tapered {
    let mut total = Tapered::ZERO;
    for stop in forward(color, passed(board, color)) {
        let rank = color.relative_rank(stop.rank()) as i32 - 1;
        let steps =
            |color| board.king_of(color).map_or(0, |king| king.distance(stop).min(5) as i32);
        let prospects = PASSER_BLOCKED.when(board.occupied().contains(stop))
            + ENEMY_KING_STEP_AWAY * (steps(!color) - 2)
            + OWN_KING_STEP_AWAY * (steps(color) - 2);
        total += PASSED[rank as usize] + prospects * (rank - 2).max(0);
    }
    total
}
