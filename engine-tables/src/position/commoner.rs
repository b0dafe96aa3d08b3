//! Pawnless chess with commoners, which shakmaty does not play.

use std::{fmt, num::NonZeroU32};

use shakmaty::{Bitboard, Board, Color, Move, MoveList, Setup, Square, attacks};

use super::TablePosition;
use crate::{Clock, Material};

/// A position that may have commoners: men that move like a king, and can be taken.
/// On its board and in its moves, a knight stands in for each. Its FEN has `M` and `m`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommonerPosition {
    board: Board,
    commoners: Bitboard,
    turn: Color,
    clock: Clock,
    move_number: NonZeroU32,
}

/// Why men do not make a [`CommonerPosition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommonerError {
    /// A king is missing, or there is one too many.
    #[error("each side needs one king")]
    Kings,
    /// There is a pawn.
    #[error("a position with a commoner has no pawns")]
    Pawns,
    /// A side may still castle.
    #[error("a position with a commoner has no castling rights")]
    CastlingRights,
    /// No table could hold it.
    #[error("a position with a commoner has at most {} men", Material::MAX_MEN)]
    TooManyMen,
    /// The mover could take the king.
    #[error("the side that is not to move is in check")]
    OppositeCheck,
}

impl CommonerPosition {
    /// The knights on the squares of `commoners` are commoners.
    pub fn new(setup: Setup, commoners: Bitboard) -> Result<CommonerPosition, CommonerError> {
        let position = CommonerPosition {
            commoners: commoners & setup.board.knights(),
            board: setup.board,
            turn: setup.turn,
            clock: Clock::new(setup.halfmoves),
            move_number: setup.fullmoves,
        };
        let board = &position.board;
        if Color::ALL.iter().any(|color| board.by_piece(color.king()).count() != 1) {
            Err(CommonerError::Kings)
        } else if board.pawns().any() {
            Err(CommonerError::Pawns)
        } else if setup.castling_rights.any() {
            Err(CommonerError::CastlingRights)
        } else if board.occupied().count() > Material::MAX_MEN {
            Err(CommonerError::TooManyMen)
        } else if position.is_attacked(!setup.turn) {
            Err(CommonerError::OppositeCheck)
        } else {
            Ok(position)
        }
    }

    /// The same position at another clock.
    #[must_use]
    pub fn with_clock(&self, clock: Clock) -> CommonerPosition {
        CommonerPosition { clock, ..self.clone() }
    }

    /// The last field of its FEN.
    pub fn move_number(&self) -> NonZeroU32 {
        self.move_number
    }

    fn attacks_from(&self, square: Square) -> Bitboard {
        match self.commoners.contains(square) {
            true => attacks::king_attacks(square),
            false => self.board.attacks_from(square),
        }
    }

    fn is_attacked(&self, color: Color) -> bool {
        let king = self.board.by_piece(color.king());
        self.board.by_color(!color).into_iter().any(|from| self.attacks_from(from).intersects(king))
    }
}

/// The FEN.
impl fmt::Display for CommonerPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.epd(), self.clock, self.move_number)
    }
}

/// A FEN's first field.
pub(crate) fn board_fen(board: &Board, commoners: Bitboard) -> String {
    // A FEN begins at a8.
    let mut knights = board.knights().flip_vertical().into_iter().map(Square::flip_vertical);
    let mut is_commoner = || knights.next().is_some_and(|square| commoners.contains(square));
    let spell = |letter| match letter {
        'N' if is_commoner() => 'M',
        'n' if is_commoner() => 'm',
        other => other,
    };
    board.to_string().chars().map(spell).collect()
}

impl super::sealed::Sealed for CommonerPosition {}

impl TablePosition for CommonerPosition {
    fn placement(&self) -> &Board {
        &self.board
    }

    fn commoner_squares(&self) -> Bitboard {
        self.commoners
    }

    fn mover(&self) -> Color {
        self.turn
    }

    fn clock(&self) -> Clock {
        self.clock
    }

    fn moves(&self) -> MoveList {
        let (ours, mut moves) = (self.board.by_color(self.turn), MoveList::new());
        for (from, piece) in self.board.iter().filter(|(_, piece)| piece.color == self.turn) {
            for to in self.attacks_from(from) & !ours {
                let capture = self.board.role_at(to);
                let mv = Move::Normal { role: piece.role, from, capture, to, promotion: None };
                if !self.after(mv).is_attacked(self.turn) {
                    moves.push(mv);
                }
            }
        }
        moves
    }

    fn after(&self, mv: Move) -> CommonerPosition {
        let (mut child, from, to) = (self.clone(), mv.from().unwrap_or(mv.to()), mv.to());
        child.board.discard_piece_at(from);
        child.board.set_piece_at(to, mv.role().of(self.turn));
        child.commoners.discard(from);
        child.commoners.set(to, self.commoners.contains(from));
        child.turn = !self.turn;
        child.clock =
            Clock::new(if mv.is_capture() { 0 } else { self.clock.plies().saturating_add(1) });
        child.move_number = self.move_number.saturating_add(self.turn.fold_wb(0, 1));
        child
    }

    fn is_in_check(&self) -> bool {
        self.is_attacked(self.turn)
    }

    fn can_take_en_passant(&self) -> bool {
        false
    }

    fn can_ever_castle(&self) -> bool {
        false
    }

    fn epd(&self) -> String {
        format!("{} {} - -", board_fen(&self.board, self.commoners), self.turn.char())
    }
}
