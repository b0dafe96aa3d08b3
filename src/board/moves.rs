//! A move in 16 bits.

use shakmaty::{Chess, Position, Role, Square};

/// The origin, the target and a kind. Castling is king takes rook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(pub u16);

const CASTLING: u16 = 1;
const EN_PASSANT: u16 = 2;
/// The two lower bits tell which of [`PROMOTIONS`].
const PROMOTION: u16 = 4;

pub(super) const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

impl Move {
    /// Legal nowhere.
    pub const NONE: Move = Move(0);

    pub fn plain(from: Square, to: Square) -> Move {
        Move::of_kind(from, to, 0)
    }

    pub fn castling(king: Square, rook: Square) -> Move {
        Move::of_kind(king, rook, CASTLING)
    }

    pub fn en_passant(from: Square, to: Square) -> Move {
        Move::of_kind(from, to, EN_PASSANT)
    }

    pub fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move::of_kind(from, to, PROMOTION + role as u16 - Role::Knight as u16)
    }

    fn of_kind(from: Square, to: Square, kind: u16) -> Move {
        Move(from as u16 | (to as u16) << 6 | kind << 12)
    }

    pub fn of(mv: shakmaty::Move) -> Move {
        let (from, to) = (mv.from().unwrap_or(mv.to()), mv.to());
        match mv.promotion() {
            Some(role) => Move::promoting(from, to, role),
            None if mv.is_castle() => Move::castling(from, to),
            None if mv.is_en_passant() => Move::en_passant(from, to),
            None => Move::plain(from, to),
        }
    }

    /// shakmaty's form of a line, as far as it is legal.
    pub fn spell_out(start: &Chess, line: &[Move]) -> Vec<shakmaty::Move> {
        let mut position = start.clone();
        let spell = |&mv: &Move| {
            let found = position.legal_moves().into_iter().find(|&m| Move::of(m) == mv)?;
            position.play_unchecked(found);
            Some(found)
        };
        line.iter().map_while(spell).collect()
    }

    pub fn from(self) -> Square {
        Square::new(u32::from(self.0) % 64)
    }

    pub fn to(self) -> Square {
        Square::new(u32::from(self.0 >> 6) % 64)
    }

    /// The origin and the target as one number below 4096.
    pub fn squares(self) -> usize {
        usize::from(self.0) % 4096
    }

    pub fn is_plain(self) -> bool {
        self.0 >> 12 == 0
    }

    pub fn is_castling(self) -> bool {
        self.0 >> 12 == CASTLING
    }

    pub fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    /// En passant, or a promotion to a queen.
    #[inline(always)]
    pub(super) fn is_always_noisy(self) -> bool {
        (1u32 << EN_PASSANT | 1 << (PROMOTION + 3)) >> (self.0 >> 12) & 1 == 1
    }

    pub fn promotion(self) -> Option<Role> {
        let kind = self.0 >> 12;
        (kind & !3 == PROMOTION).then(|| PROMOTIONS[usize::from(kind & 3)])
    }
}
