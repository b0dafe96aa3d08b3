//! The pawns in front of a king, and the pieces aimed at him.

use shakmaty::{Bitboard, Board, Color};

use super::{pawns, pieces::Activity, tapered::Tapered};

const SHIELD_PAWN: Tapered = Tapered::new(14, 0);
const ADVANCED_SHIELD_PAWN: Tapered = Tapered::new(7, 0);
const BARE_FILE: Tapered = Tapered::new(-22, 0);
const GREATEST_DANGER: i32 = 450;

pub fn shelter(board: &Board, color: Color) -> Tapered {
    let (king, pawns) = (board.by_piece(color.king()), board.by_piece(color.pawn()));
    let near: Bitboard = pawns::forward(color, king | pawns::beside(king));
    SHIELD_PAWN * (near & pawns).count() as i32
        + ADVANCED_SHIELD_PAWN * (pawns::forward(color, near) & pawns).count() as i32
        + BARE_FILE.when(pawns::ahead(color, king).is_disjoint(pawns))
}

/// One attacker is seldom a danger; with more it grows as the square of the pressure.
pub fn attack(activity: &Activity) -> Tapered {
    let danger = (activity.king_pressure.pow(2) / 2).min(GREATEST_DANGER);
    Tapered::new(danger, danger / 8).when(activity.king_attackers > 1)
}
