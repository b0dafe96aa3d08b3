//! What the tables can be asked about: positions of chess, and positions with commoners.

mod commoner;

use shakmaty::{Bitboard, Board, Chess, Color, EnPassantMode, Move, MoveList, Position, fen::Epd};

pub(crate) use self::commoner::board_fen;
pub use self::commoner::{CommonerError, CommonerPosition};
use crate::Clock;

mod sealed {
    pub trait Sealed {}
    impl Sealed for shakmaty::Chess {}
}

/// [`shakmaty::Chess`] or a [`CommonerPosition`].
pub trait TablePosition: sealed::Sealed + Clone + Send {
    /// With a knight for each commoner.
    fn placement(&self) -> &Board;
    /// Of both colours.
    fn commoner_squares(&self) -> Bitboard;
    /// The side to move.
    fn mover(&self) -> Color;
    /// The halfmove clock.
    fn clock(&self) -> Clock;
    /// The legal moves, whatever the clock.
    fn moves(&self) -> MoveList;
    /// The position after a legal move.
    #[must_use]
    fn after(&self, mv: Move) -> Self;
    /// Whether the side to move is in check.
    fn is_in_check(&self) -> bool;
    /// Whether one of the legal moves is a capture en passant.
    fn can_take_en_passant(&self) -> bool;
    /// Whether either side has castling rights.
    fn can_ever_castle(&self) -> bool;
    /// The FEN without its counters.
    fn epd(&self) -> String;
}

impl TablePosition for Chess {
    fn placement(&self) -> &Board {
        self.board()
    }

    fn commoner_squares(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    fn mover(&self) -> Color {
        self.turn()
    }

    fn clock(&self) -> Clock {
        Clock::of(self)
    }

    fn moves(&self) -> MoveList {
        self.legal_moves()
    }

    #[inline]
    fn after(&self, mv: Move) -> Chess {
        let mut child = self.clone();
        child.play_unchecked(mv);
        child
    }

    fn is_in_check(&self) -> bool {
        self.is_check()
    }

    fn can_take_en_passant(&self) -> bool {
        self.legal_ep_square().is_some()
    }

    fn can_ever_castle(&self) -> bool {
        self.castles().any()
    }

    fn epd(&self) -> String {
        Epd::from_position(self, EnPassantMode::Legal).to_string()
    }
}
