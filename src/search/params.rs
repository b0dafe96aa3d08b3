//! The numbers that shape the search.

use super::score::Ply;
use crate::eval::Centipawns;

/// In plies. At 0 and below only captures are searched.
pub type Depth = i32;

pub const MAX_DEPTH: Depth = 100;
pub const MAX_PLY: Ply = 128;

pub const ASPIRATION_MIN_DEPTH: Depth = 5;
pub const ASPIRATION_WINDOW: Centipawns = 25;

pub const REVERSE_FUTILITY_MAX_DEPTH: Depth = 6;
pub const REVERSE_FUTILITY_MARGIN: Centipawns = 85;

pub const NULL_MOVE_MIN_DEPTH: Depth = 3;
pub const NULL_MOVE_REDUCTION: Depth = 3;
pub const NULL_MOVE_DEPTH_PER_EXTRA_PLY: Depth = 4;

pub const FUTILITY_MAX_DEPTH: Depth = 5;
pub const FUTILITY_BASE: Centipawns = 90;
pub const FUTILITY_MARGIN: Centipawns = 100;
pub const LATE_MOVE_BASE: Depth = 4;

pub const REDUCTION_MIN_DEPTH: Depth = 3;
/// A reduction is the product of the two binary logarithms, of depth and move number, over this.
pub const REDUCTION_DIVISOR: u32 = 4;

/// Probes that look at every move wait for this depth; the quick ones do not.
pub const FULL_PROBE_MIN_DEPTH: Depth = 3;

/// From this clock on, a hashed score counts only at the very clock it was found at.
pub const CLOCK_SENSITIVE: u32 = 80;

/// How deep to look past a draw that the opponent may fail to claim.
pub const UNCLAIMED_DRAW_MAX_DEPTH: Depth = 4;
/// Such a draw is worth what follows over this, and at most the cap.
pub const UNCLAIMED_DRAW_DIVISOR: Centipawns = 64;
pub const UNCLAIMED_DRAW_CAP: Centipawns = 30;

/// `go mate` tries this many plies beyond the mate's length with pruning, and then one pass without.
pub const MATE_SEARCH_SLACK: Depth = 6;

/// With no time limit, the most positions searched for a way round a repetition in a table.
pub const REPETITION_SEARCH_POSITIONS: u64 = 100_000;

/// The moves that the remaining time is shared among when the control does not say.
pub const MOVES_TO_PLAN_FOR: u32 = 24;
/// In percent of a move's share: no new iteration begins after the first, and all stops at the second.
pub const SOFT_TIME_PERCENT: u32 = 60;
pub const HARD_TIME_PERCENT: u32 = 300;
/// No move takes more of the remaining time than this.
pub const MOST_OF_CLOCK_PERCENT: u32 = 60;
