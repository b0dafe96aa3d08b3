//! The four men of the ending, and their moves. Colours do not matter.

use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Men {
    pub king: Square,
    pub bishop: Square,
    pub knight: Square,
    /// The defender's king.
    pub lone: Square,
}

impl Men {
    /// With the attacker's colour; `None` for any other ending.
    pub fn of(position: &Chess) -> Option<(Men, Color)> {
        let board = position.board();
        let bishop = board.bishops().single_square()?;
        let attacker = board.color_at(bishop)?;
        let men = Men {
            king: board.king_of(attacker)?,
            bishop,
            knight: board.by_piece(Role::Knight.of(attacker)).single_square()?,
            lone: board.king_of(!attacker)?,
        };
        (board.occupied().count() == 4).then_some((men, attacker))
    }

    pub fn pieces(self) -> Bitboard {
        Bitboard::from(self.bishop).with(self.knight)
    }

    /// What the king and the bishop attack. The bishop looks through the lone king.
    pub fn fenced(self) -> Bitboard {
        let in_the_way = Bitboard::from(self.king).with(self.knight);
        attacks::king_attacks(self.king) | attacks::bishop_attacks(self.bishop, in_the_way)
    }

    pub fn guarded(self) -> Bitboard {
        self.fenced() | attacks::knight_attacks(self.knight)
    }

    /// Where the lone king may step, a capture included.
    pub fn flights(self) -> Bitboard {
        attacks::king_attacks(self.lone) & !self.guarded()
    }

    pub fn is_check(self) -> bool {
        self.guarded().contains(self.lone)
    }

    /// The positions after each of the attacker's moves.
    pub fn after_each_move(self) -> impl Iterator<Item = Men> {
        let occupied = self.pieces().with(self.king).with(self.lone);
        let kings = attacks::king_attacks(self.king) & !attacks::king_attacks(self.lone);
        let knights = attacks::knight_attacks(self.knight);
        let bishops = attacks::bishop_attacks(self.bishop, occupied);
        let free = move |squares: Bitboard| (squares & !occupied).into_iter();
        (free(kings).map(move |king| Men { king, ..self }))
            .chain(free(knights).map(move |knight| Men { knight, ..self }))
            .chain(free(bishops).map(move |bishop| Men { bishop, ..self }))
    }

    /// The move in `position`, which holds these men, that leads to those.
    pub fn move_to(self, after: Men, position: &Chess) -> Option<Move> {
        let [before, after] = [self, after].map(|men| men.pieces().with(men.king));
        let (from, to) = ((before & !after).first(), (after & !before).first());
        position.legal_moves().into_iter().find(|mv| mv.from() == from && Some(mv.to()) == to)
    }

    /// The corners that the bishop can reach, where alone mate can be forced.
    pub fn right_corners(self) -> [Square; 2] {
        if self.bishop.is_dark() { [Square::A1, Square::H8] } else { [Square::H1, Square::A8] }
    }

    pub fn right_corner(self) -> Square {
        self.nearer(self.right_corners())
    }

    pub fn wrong_corner(self) -> Square {
        self.nearer(self.right_corners().map(Square::flip_horizontal))
    }

    fn nearer(self, [one, other]: [Square; 2]) -> Square {
        if manhattan(self.lone, one) <= manhattan(self.lone, other) { one } else { other }
    }

    pub fn index(self) -> u32 {
        u32::from_le_bytes([self.king, self.bishop, self.knight, self.lone].map(|at| at as u8))
    }
}

pub fn manhattan(one: Square, other: Square) -> u32 {
    one.file().distance(other.file()) + one.rank().distance(other.rank())
}
