//! A board in text.

use clockmate_tables::TablePosition;
use shakmaty::{File, Rank, Square};

/// Nine lines of equal length, White at the bottom. Letters, as every terminal has them.
pub fn lines(position: &impl TablePosition) -> Vec<String> {
    marked(position, |_| None)
}

/// `mark` gives the signs of empty squares.
pub fn marked(position: &impl TablePosition, mark: impl Fn(Square) -> Option<char>) -> Vec<String> {
    let rank_line = |rank: Rank| {
        let man = |file| {
            let square = Square::from_coords(file, rank);
            match position.placement().piece_at(square) {
                Some(piece) if position.commoner_squares().contains(square) => {
                    piece.color.fold_wb('M', 'm')
                }
                piece => piece.map(|piece| piece.char()).or(mark(square)).unwrap_or('.'),
            }
        };
        File::ALL
            .into_iter()
            .fold(format!("  {rank} "), |line, file| format!("{line} {}", man(file)))
    };
    Rank::ALL.into_iter().rev().map(rank_line).chain(["     a b c d e f g h".to_owned()]).collect()
}
