//! A board in text.

use shakmaty::{Board, File, Rank, Square};

/// Nine lines of equal length, White at the bottom. Letters, as every terminal has them.
pub fn lines(board: &Board) -> Vec<String> {
    let rank_line = |rank: Rank| {
        let man = |file| {
            board.piece_at(Square::from_coords(file, rank)).map_or('.', |piece| piece.char())
        };
        File::ALL
            .into_iter()
            .fold(format!("  {rank} "), |line, file| format!("{line} {}", man(file)))
    };
    Rank::ALL.into_iter().rev().map(rank_line).chain(["     a b c d e f g h".to_owned()]).collect()
}
