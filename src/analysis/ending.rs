//! How positions and their moves are written, with commoners and without.

use clockmate_tables::{Clock, CommonerPosition, TablePosition};
use shakmaty::{Bitboard, Board, Chess, Color, Move, Setup, san::San};

use crate::{fen, pgn};

pub trait Ending: TablePosition {
    fn fen(&self) -> String;
    fn san(&self, mv: Move) -> String;
    /// `72.` or `72...`
    fn numbering(&self) -> String;
    fn at_clock(&self, clock: u32) -> Self;
    /// At the same clock, with no castling or en passant; `None` if it is not legal.
    fn rearranged(&self, board: Board, commoners: Bitboard, turn: Color) -> Option<Self>;
}

impl Ending for Chess {
    fn fen(&self) -> String {
        fen::write(self)
    }

    fn san(&self, mv: Move) -> String {
        pgn::san(self, mv)
    }

    fn numbering(&self) -> String {
        pgn::move_number(self)
    }

    fn at_clock(&self, clock: u32) -> Chess {
        fen::with_clock(self, clock)
    }

    fn rearranged(&self, board: Board, _: Bitboard, turn: Color) -> Option<Chess> {
        fen::position(setup(self, board, turn)).ok()
    }
}

impl Ending for CommonerPosition {
    fn fen(&self) -> String {
        self.to_string()
    }

    fn san(&self, mv: Move) -> String {
        let is_commoners =
            |mv: Move| mv.from().is_some_and(|from| self.commoner_squares().contains(from));
        let mut rivals = self.moves();
        rivals.retain(|rival| is_commoners(*rival) == is_commoners(mv));
        let san = San::disambiguate(mv, &rivals).to_string();
        let child = self.after(mv);
        let suffix = match child.is_in_check() {
            true if child.moves().is_empty() => "#",
            true => "+",
            false => "",
        };
        if is_commoners(mv) { san.replacen('N', "M", 1) + suffix } else { san + suffix }
    }

    fn numbering(&self) -> String {
        format!("{}{}", self.move_number(), self.mover().fold_wb(".", "..."))
    }

    fn at_clock(&self, clock: u32) -> CommonerPosition {
        self.with_clock(Clock::new(clock))
    }

    fn rearranged(&self, board: Board, commoners: Bitboard, turn: Color) -> Option<Self> {
        CommonerPosition::new(setup(self, board, turn), commoners).ok()
    }
}

fn setup(position: &impl TablePosition, board: Board, turn: Color) -> Setup {
    Setup { board, turn, halfmoves: position.clock().plies(), ..Setup::empty() }
}
