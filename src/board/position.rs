//! A position, and what can be read off it.

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, File, Position as _,
    PositionError, Role, Setup, Square, attacks,
};

use super::{
    Man, Move, bishop_attacks, cannot_mate,
    keys::{self, Key},
    rook_attacks,
};

/// A legal position. A move is made on a copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// By the role's number; at 0, every man.
    roles: [Bitboard; 7],
    colors: [Bitboard; 2],
    /// An empty square holds a pawn, which is what a move to it takes en passant.
    squares: [Role; 64],
    /// By colour.
    kings: [Square; 2],
    pub key: Key,
    pub pawn_key: Key,
    /// Of each colour's king and pieces.
    pub piece_keys: [Key; 2],
    pub checkers: Bitboard,
    /// The mover's men that shield his king from a slider.
    pub(super) pinned: Bitboard,
    /// The rooks that may still castle.
    pub castling: Bitboard,
    pub clock: u32,
    /// Only if the capture is legal.
    pub(super) en_passant: Option<Square>,
    pub turn: Color,
}

pub fn forward(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(color.fold_wb(squares.0 << 8, squares.0 >> 8))
}

pub fn beside(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::A)).shift(-1)
        | (squares & !Bitboard::from_file(File::H)).shift(1)
}

impl Position {
    pub fn of(position: &Chess) -> Position {
        let men = position.board().iter().map(|(at, piece)| Man::new(piece.color, piece.role, at));
        let mut pos = Position::of_men(men, position.turn());
        (pos.castling, pos.clock) = (position.castles().castling_rights(), position.halfmoves());
        pos.en_passant = position.legal_ep_square();
        pos.key ^= keys::castling(pos.castling) ^ keys::en_passant(pos.en_passant);
        pos
    }

    /// They must make a legal position. It has no castling or en passant, and clock 0.
    #[inline(always)]
    pub fn of_men(men: impl Iterator<Item = Man>, turn: Color) -> Position {
        let mut pos = Position {
            roles: [Bitboard::EMPTY; _],
            colors: [Bitboard::EMPTY; _],
            squares: [Role::Pawn; _],
            kings: [Square::A1; _],
            key: turn.fold_wb(0, keys::TURN),
            pawn_key: 0,
            piece_keys: [0; _],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            clock: 0,
            en_passant: None,
            turn,
        };
        for man in men {
            let (color, role, square) = man.parts();
            pos.put(color, role, square);
        }
        pos.find_checks_and_pins();
        pos
    }

    /// shakmaty's form, at move 1.
    pub fn to_chess(&self) -> Option<Chess> {
        let roles = ByRole::new_with(|role| self.by_role(role));
        let colors = ByColor::new_with(|color| self.by_color(color));
        let setup = Setup {
            board: Board::try_from_bitboards(roles, colors).ok()?,
            turn: self.turn,
            castling_rights: self.castling,
            ep_square: self.en_passant,
            halfmoves: self.clock,
            ..Setup::empty()
        };
        setup.position(CastlingMode::Chess960).or_else(PositionError::ignore_impossible_check).ok()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, color: Color, role: Role, square: Square) {
        self.toggle(color, role, square);
        self.squares[square as usize] = role;
        let king = &mut self.kings[color as usize];
        *king = if role == Role::King { square } else { *king };
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, color: Color, role: Role, square: Square) {
        self.toggle(color, role, square);
        self.squares[square as usize] = Role::Pawn;
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.roles[0].toggle(square);
        self.roles[role as usize].toggle(square);
        self.colors[color as usize].toggle(square);
        let key = keys::man(color, role, square);
        let pawn_key = if role == Role::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.piece_keys[color as usize] ^= key ^ pawn_key;
    }

    pub fn occupied(&self) -> Bitboard {
        self.roles[0]
    }

    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    pub fn men(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    #[inline(always)]
    pub fn all_men(&self) -> impl Iterator<Item = Man> {
        self.occupied().into_iter().map(|square| {
            let color = Color::from_white(self.by_color(Color::White).contains(square));
            Man::new(color, self.role_of(square), square)
        })
    }

    /// All but king and pawns.
    pub fn pieces(&self, color: Color) -> Bitboard {
        self.by_color(color) & !self.by_role(Role::Pawn) & !self.by_role(Role::King)
    }

    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    pub fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    pub fn king(&self, color: Color) -> Square {
        self.kings[color as usize]
    }

    pub fn pawn_and_king_key(&self) -> Key {
        let king = |color| keys::man(color, Role::King, self.king(color));
        self.pawn_key ^ king(Color::White) ^ king(Color::Black)
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.occupied().contains(square).then_some(self.role_of(square))
    }

    /// Of the man that stands there.
    #[inline(always)]
    pub fn role_of(&self, square: Square) -> Role {
        self.squares[square as usize]
    }

    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    pub fn pawn_attacks(&self, color: Color) -> Bitboard {
        beside(forward(color, self.men(color, Role::Pawn)))
    }

    /// Of both colours, if only the `occupied` squares held men.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns =
            |color: Color| attacks::pawn_attacks(!color, square) & self.men(color, Role::Pawn);
        let all = pawns(Color::White)
            | pawns(Color::Black)
            | attacks::knight_attacks(square) & self.by_role(Role::Knight)
            | attacks::king_attacks(square) & self.by_role(Role::King)
            | bishop_attacks(square, occupied) & self.diagonal_sliders()
            | rook_attacks(square, occupied) & self.straight_sliders();
        all & occupied
    }

    pub fn is_dead(&self) -> bool {
        let men = self.occupied() & !self.by_role(Role::King);
        cannot_mate(men, self.by_role(Role::Knight), self.by_role(Role::Bishop))
    }

    pub fn mover(&self, mv: Move) -> Role {
        self.role_of(mv.from())
    }

    pub fn victim(&self, mv: Move) -> Option<Role> {
        let takes = self.by_color(!self.turn).contains(mv.to()) | mv.is_en_passant();
        takes.then_some(self.role_of(mv.to()))
    }

    /// A capture, or a promotion to a queen.
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.by_color(!self.turn).contains(mv.to()) | mv.is_always_noisy()
    }
}
