//! How freely the pieces move, and how well they are posted.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use super::{pawns, tapered::Tapered};

/// The role, the worth of a safe square, the usual number of them, and the weight of an
/// attack on a square beside the enemy king.
const PIECES: [(Role, Tapered, i32, i32); 4] = [
    (Role::Knight, Tapered::new(5, 5), 4, 3),
    (Role::Bishop, Tapered::new(5, 5), 6, 2),
    (Role::Rook, Tapered::new(2, 4), 6, 3),
    (Role::Queen, Tapered::new(1, 3), 12, 4),
];

const BISHOP_PAIR: Tapered = Tapered::new(28, 50);
const ROOK_ON_HALF_OPEN_FILE: Tapered = Tapered::new(14, 8);
const ROOK_ON_OPEN_FILE: Tapered = Tapered::new(30, 8);
const ATTACKED_BY_PAWN: Tapered = Tapered::new(-40, -30);

/// What one side's pieces attack.
#[derive(Default)]
pub struct Activity {
    pub mobility: Tapered,
    /// The pieces that bear on the squares round the enemy king.
    pub king_attackers: i32,
    pub king_pressure: i32,
}

impl Activity {
    pub fn of(board: &Board, color: Color) -> Activity {
        let safe = !board.by_color(color) & !pawns::attacked(board, !color);
        let near_king = board.king_of(!color).map_or(Bitboard::EMPTY, attacks::king_attacks);
        let mut activity = Activity::default();
        for (role, per_square, usual, pressure) in PIECES {
            for from in board.by_piece(role.of(color)) {
                let attacked = attacks::attacks(from, role.of(color), board.occupied());
                activity.mobility += per_square * ((attacked & safe).count() as i32 - usual);
                activity.king_attackers += i32::from(attacked.intersects(near_king));
                activity.king_pressure += pressure * (attacked & near_king).count() as i32;
            }
        }
        activity
    }
}

pub fn posts(board: &Board, color: Color) -> Tapered {
    let pieces = board.by_color(color) & !board.pawns() & !board.kings();
    let mut total = BISHOP_PAIR.when(board.by_piece(color.bishop()).more_than_one())
        + ATTACKED_BY_PAWN * (pieces & pawns::attacked(board, !color)).count() as i32;
    for rook in board.by_piece(color.rook()) {
        let pawns = board.pawns() & Bitboard::from_file(rook.file());
        if pawns.is_empty() {
            total += ROOK_ON_OPEN_FILE;
        } else if pawns.is_disjoint(board.by_color(color)) {
            total += ROOK_ON_HALF_OPEN_FILE;
        }
    }
    total
}
