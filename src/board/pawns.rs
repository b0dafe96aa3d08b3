//! The geometry of pawns.

use shakmaty::{Bitboard, Color, Role};

use super::position::{Position, beside, forward};

/// Every square in front of these, on their files.
#[inline(always)]
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let spread = |span: Bitboard, by: i32| span | span.shift(color.fold_wb(by, -by));
    spread(spread(spread(forward(color, squares), 8), 16), 32)
}

/// The pawns that no enemy pawn can block or take, the foremost of each file.
#[inline(always)]
pub fn passed(pos: &Position, color: Color) -> Bitboard {
    let ours = pos.men(color, Role::Pawn);
    let guarded = ahead(!color, pos.men(!color, Role::Pawn));
    ours & !guarded & !beside(guarded) & !ahead(!color, ours)
}
