//! What the men are worth, and where they like to stand.

use std::sync::LazyLock;

use shakmaty::{Board, ByRole, Color, Role, Square};

use super::tapered::Tapered;

const WORTH: ByRole<Tapered> = ByRole {
    pawn: Tapered::new(85, 110),
    knight: Tapered::new(330, 320),
    bishop: Tapered::new(340, 340),
    rook: Tapered::new(470, 570),
    queen: Tapered::new(1000, 1050),
    king: Tapered::ZERO,
};

/// For each step towards the centre, along a file or a rank.
const CENTRALITY: ByRole<Tapered> = ByRole {
    pawn: Tapered::ZERO,
    knight: Tapered::new(9, 8),
    bishop: Tapered::new(3, 4),
    rook: Tapered::ZERO,
    queen: Tapered::new(0, 6),
    king: Tapered::new(0, 12),
};

const UNDEVELOPED_MINOR: Tapered = Tapered::new(-14, 0);
const ROOK_ON_SEVENTH: Tapered = Tapered::new(16, 20);
const ROOK_TOWARDS_CENTRE: Tapered = Tapered::new(4, 0);
const PAWN_ADVANCE: Tapered = Tapered::new(0, 3);
/// For each of a pawn's first two steps, by its file's distance from the edge.
const PAWN_CLAIMS_CENTRE: [i32; 4] = [0, 0, 5, 13];
/// By the file's distance from the edge.
const KING_AT_HOME: [i32; 4] = [22, 32, 8, -8];
const KING_ADVANCE: Tapered = Tapered::new(-24, 0);

/// By square as White sees it.
static SQUARES: LazyLock<ByRole<[Tapered; 64]>> =
    LazyLock::new(|| ByRole::new_with(|role| Square::ALL.map(|square| liking(role, square))));

pub fn material(board: &Board, color: Color) -> Tapered {
    Role::ALL
        .into_iter()
        .map(|role| WORTH[role] * board.by_piece(role.of(color)).count() as i32)
        .sum()
}

pub fn squares(board: &Board, color: Color) -> Tapered {
    let mut total = Tapered::ZERO;
    for role in Role::ALL {
        let (men, likings) = (board.by_piece(role.of(color)), &SQUARES[role]);
        for square in color.fold_wb(men, men.flip_vertical()) {
            total += likings[square as usize];
        }
    }
    total
}

fn liking(role: Role, square: Square) -> Tapered {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let (file_inwards, rank_inwards) = (file.min(7 - file), rank.min(7 - rank));
    let own = match role {
        Role::Pawn => {
            let claim = PAWN_CLAIMS_CENTRE[file_inwards as usize] * (rank - 1).min(2);
            Tapered::new(claim, 0) + PAWN_ADVANCE * (rank - 1)
        }
        Role::Knight | Role::Bishop => UNDEVELOPED_MINOR.when(rank == 0),
        Role::Rook => ROOK_ON_SEVENTH.when(rank == 6) + ROOK_TOWARDS_CENTRE * file_inwards,
        Role::Queen => Tapered::ZERO,
        Role::King => {
            Tapered::new(KING_AT_HOME[file_inwards as usize], 0) + KING_ADVANCE * rank.min(4)
        }
    };
    own + CENTRALITY[role] * (file_inwards + rank_inwards - 3)
}
