//! The squares that one side attacks.

use shakmaty::{Bitboard, Color, File, Piece, Rank, Role, Square, attacks};

use crate::board::{Position, attacks_of, forward};

pub struct Reach {
    by_role: [Bitboard; 7],
    pub all: Bitboard,
    pub twice: Bitboard,
}

/// A slider looks through the friends that it backs up.
#[inline(always)]
pub fn of_piece(pos: &Position, piece: Piece, from: Square) -> Bitboard {
    let backed = match piece.role {
        Role::Bishop => pos.by_role(Role::Queen),
        Role::Rook => pos.straight_sliders(),
        _ => Bitboard::EMPTY,
    };
    attacks_of(from, piece, pos.occupied() ^ backed & pos.by_color(piece.color))
}

/// The nine squares round a king, moved in from the edge.
#[inline(always)]
pub fn king_zone(king: Square) -> Bitboard {
    let (file, rank) = king.coords();
    let centre =
        Square::from_coords(file.clamp(File::B, File::G), rank.clamp(Rank::Second, Rank::Seventh));
    attacks::king_attacks(centre).with(centre)
}

impl Reach {
    #[inline(always)]
    pub fn of(pos: &Position, color: Color) -> Reach {
        let mut reach = Reach::of_king_and_pawns(pos, color);
        reach.add_pieces(pos, color.knight());
        reach.add_pieces(pos, color.bishop());
        reach.add_pieces(pos, color.rook());
        reach.add_pieces(pos, color.queen());
        reach
    }

    #[inline(always)]
    fn add_pieces(&mut self, pos: &Position, piece: Piece) {
        for from in pos.men(piece.color, piece.role) {
            self.add(piece.role, of_piece(pos, piece, from));
        }
    }

    #[inline(always)]
    pub fn of_king_and_pawns(pos: &Position, color: Color) -> Reach {
        let (none, stepped) = (Bitboard::EMPTY, forward(color, pos.men(color, Role::Pawn)));
        let mut reach = Reach { by_role: [none; _], all: none, twice: none };
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::A)).shift(-1));
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::H)).shift(1));
        reach.add(Role::King, attacks::king_attacks(pos.king(color)));
        reach
    }

    #[inline(always)]
    pub fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    /// The squares that no man guards, or only the king or a queen.
    #[inline(always)]
    pub fn weak(&self) -> Bitboard {
        !self.twice & (!self.all | self.by(Role::King) | self.by(Role::Queen))
    }
}
