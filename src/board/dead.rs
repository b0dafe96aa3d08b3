//! Men that can never mate.

use clockmate_tables::TablePosition;
use shakmaty::Bitboard;

/// Whether these men, kings aside, are a lone knight or bishops all of one colour of square.
#[inline(always)]
pub fn cannot_mate(men: Bitboard, knights: Bitboard, bishops: Bitboard) -> bool {
    men.is_subset(knights) && !men.more_than_one()
        || men.is_subset(bishops & Bitboard::DARK_SQUARES)
        || men.is_subset(bishops & Bitboard::LIGHT_SQUARES)
}

/// No series of moves can mate.
pub fn is_dead(position: &impl TablePosition) -> bool {
    let board = position.placement();
    let knights = board.knights() & !position.commoner_squares();
    cannot_mate(board.occupied() & !board.kings(), knights, board.bishops())
}
