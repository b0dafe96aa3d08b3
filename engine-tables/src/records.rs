//! The extremes of a table, and its shares of wins, draws and losses.

use shakmaty::ByColor;

use crate::Ladder;

/// What the generator noted while it solved a table. White is the side named first.
///
/// Positions with a capture en passant are not counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Records {
    /// By who wins, over both sides to move; `None` if that side never does.
    pub winners: ByColor<Option<WinnerRecords>>,
    /// By the side to move.
    pub shares: ByColor<Shares>,
    /// By the side to move, every distinct ladder, best first; `None` if there are too many.
    pub ladders: ByColor<Option<Vec<LadderCount>>>,
}

impl Records {
    /// A side to move with more distinct ladders than this has no list of them.
    pub const MOST_LISTED: usize = 64;
}

/// A ladder, and how many positions have it. They are counted as for [`Shares`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LadderCount {
    /// For the side to move.
    pub ladder: Ladder,
    /// At least one.
    pub positions: u64,
}

/// The extremes of one side's wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinnerRecords {
    /// The longest mate at clock 0, in moves.
    pub longest_fresh: Record,
    /// The longest mate at any clock. The FEN has such a clock.
    pub longest: Record,
    /// The most runs in a ladder, the draw included.
    pub most_outcomes: Record,
    /// The greatest gap between a position's longest mate and its mate at clock 0.
    pub highest_cost: Record,
}

/// An extreme, and a position that reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The figure.
    pub value: u16,
    /// The position.
    pub fen: String,
}

/// The legal positions with one side to move, by their value to it at clock 0.
/// Mirror images count separately; like men exchanged do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shares {
    /// The side to move mates.
    pub wins: u64,
    /// Neither side mates in time.
    pub draws: u64,
    /// The side to move is mated.
    pub losses: u64,
    /// How many different ladders they have between them.
    pub distinct_ladders: u64,
}
