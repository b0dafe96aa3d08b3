//! What crosses the boundary, and its meaning in Rust.

use clockmate_tables::RankedMove;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, PositionError, Setup, Square,
};

use crate::failure::{Failure, Status};

/// No position has more legal moves.
pub const CM_MAX_MOVES: usize = 256;
/// One for each clock.
pub const CM_MAX_RUNS: usize = 100;

/// Bit 0 and square 0 are a1, 7 is h1, and 63 is h8.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub white: u64,
    pub black: u64,
    pub kings: u64,
    pub queens: u64,
    pub rooks: u64,
    pub bishops: u64,
    pub knights: u64,
    pub pawns: u64,
    /// The halfmove clock: plies since the last capture or pawn move.
    pub clock: u32,
    /// Not 0 if either side may still castle.
    pub castling: u32,
    /// The square that a pawn has just passed over, or 0.
    pub en_passant: u32,
    pub white_to_move: bool,
}

/// For the side to move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// 1 is a win, 0 a draw and -1 a loss.
    pub outcome: i32,
    /// Full moves to the mate, whoever gives it. It is 0 in a draw, and when checkmated.
    pub mate_in: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// For the mover, counting this move.
    pub value: Value,
    pub from: u8,
    pub to: u8,
    /// 'q', 'r', 'b', 'n', or 0.
    pub promotion: u8,
    /// Whether it resets the clock.
    pub zeroing: bool,
}

/// Best first.
#[repr(C)]
pub struct Moves {
    pub count: usize,
    pub moves: [Move; CM_MAX_MOVES],
}

/// The value at the clocks from `from` to `to`, both included.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub value: Value,
    pub from: u32,
    pub to: u32,
}

/// The values at clocks 0 to 99.
#[repr(C)]
pub struct Ladder {
    pub count: usize,
    pub runs: [Run; CM_MAX_RUNS],
}

impl Position {
    pub(crate) fn chess(&self) -> Result<Chess, Failure> {
        let bad = |why: &dyn ToString| Failure::new(Status::CmBadPosition, why.to_string());
        if self.castling != 0 {
            return Err(clockmate_tables::Error::CastlingRights.into());
        }
        let Position { white, black, kings, queens, rooks, bishops, knights, pawns, .. } = *self;
        let roles = ByRole {
            pawn: pawns,
            knight: knights,
            bishop: bishops,
            rook: rooks,
            queen: queens,
            king: kings,
        };
        let colors = ByColor { white, black };
        let board = Board::try_from_bitboards(roles.map(Bitboard), colors.map(Bitboard));
        let passed = (self.en_passant != 0).then(|| Square::try_from(self.en_passant));
        let setup = Setup {
            board: board.map_err(|error| bad(&error))?,
            turn: Color::from_white(self.white_to_move),
            ep_square: passed.transpose().map_err(|_| bad(&"en_passant is not a square"))?,
            halfmoves: self.clock,
            ..Setup::empty()
        };
        setup
            .position(CastlingMode::Standard)
            .or_else(PositionError::ignore_impossible_check)
            .map_err(|error| bad(&error))
    }
}

impl From<clockmate_tables::Value> for Value {
    fn from(value: clockmate_tables::Value) -> Value {
        let outcome = value.cmp(&clockmate_tables::Value::Draw) as i32;
        Value { outcome, mate_in: value.mate_in().unwrap_or(0).into() }
    }
}

impl From<&RankedMove> for Move {
    fn from(&RankedMove { play, value, .. }: &RankedMove) -> Move {
        Move {
            value: value.into(),
            from: play.from().map_or(0, u8::from),
            to: play.to().into(),
            promotion: play.promotion().map_or(0, |role| role.char() as u8),
            zeroing: play.is_zeroing(),
        }
    }
}

impl From<&clockmate_tables::Run> for Run {
    fn from(run: &clockmate_tables::Run) -> Run {
        Run { value: run.value.into(), from: run.from.plies(), to: run.to.plies() }
    }
}

/// The items, and then defaults.
pub(crate) fn padded<'a, A, B: From<&'a A> + Default, const N: usize>(items: &'a [A]) -> [B; N] {
    std::array::from_fn(|at| items.get(at).map(B::from).unwrap_or_default())
}
