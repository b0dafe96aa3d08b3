//! The squares that lessons draw on the board, for a lone white pawn.

use shakmaty::{Bitboard, Chess, Color, File, Position, Rank, Square};

fn pawn(position: &Chess) -> Option<Square> {
    position.board().by_piece(Color::White.pawn()).single_square()
}

pub fn none(_: &Chess) -> Bitboard {
    Bitboard::EMPTY
}

/// With the pawn to move, a king that stands here catches it; with the king to move, one that can
/// step here.
pub fn square_of_the_pawn(position: &Chess) -> Bitboard {
    let Some(pawn) = pawn(position) else { return Bitboard::EMPTY };
    let (from, goal) =
        (pawn.rank().max(Rank::Third), Square::from_coords(pawn.file(), Rank::Eighth));
    Square::ALL
        .into_iter()
        .filter(|king| king.distance(goal) <= from.distance(Rank::Eighth))
        .collect()
}

pub fn key_squares(position: &Chess) -> Bitboard {
    let Some(pawn) = pawn(position) else { return Bitboard::EMPTY };
    let is_key = |square: &Square| {
        let (aside, ahead) = (square.file().distance(pawn.file()), square.rank() - pawn.rank());
        match (pawn.file(), pawn.rank()) {
            (File::A | File::H, _) => aside == 1 && square.rank() >= Rank::Seventh,
            (_, rank) if rank <= Rank::Fourth => aside <= 1 && ahead == 2,
            (_, Rank::Seventh) => aside <= 1 && (0..=1).contains(&ahead) && *square != pawn,
            _ => aside <= 1 && (1..=2).contains(&ahead),
        }
    };
    Square::ALL.into_iter().filter(is_key).collect()
}

pub fn queening_square(position: &Chess) -> Bitboard {
    pawn(position).map(|pawn| Square::from_coords(pawn.file(), Rank::Eighth)).into_iter().collect()
}
