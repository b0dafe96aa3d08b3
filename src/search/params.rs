//! The numbers that shape the search. Margins are for each ply of depth, unless called a base.

use super::score::Ply;
use crate::eval::Centipawns;

/// In plies. At 0 and below only captures are searched.
pub type Depth = i32;

pub const MAX_DEPTH: Depth = 100;
pub const MAX_PLY: Ply = 128;

pub const ASPIRATION_MIN_DEPTH: Depth = 4;
pub const ASPIRATION_WINDOW: Centipawns = 14;
/// Each time the root fails high it is searched one ply less deeply, up to so many.
pub const ASPIRATION_MAX_RETREAT: Depth = 3;

pub const REVERSE_FUTILITY_MAX_DEPTH: Depth = 8;
pub const REVERSE_FUTILITY_MARGIN: Centipawns = 70;
pub const REVERSE_FUTILITY_LEAST: Centipawns = 20;

pub const NULL_MOVE_MIN_DEPTH: Depth = 3;
pub const NULL_MOVE_REDUCTION: Depth = 4;
pub const NULL_MOVE_DEPTH_PER_EXTRA_PLY: Depth = 4;
pub const NULL_MOVE_LEAD_PER_EXTRA_PLY: Centipawns = 200;
pub const NULL_MOVE_MAX_LEAD_PLIES: Depth = 3;
/// With the king under pressure, whatever the lead.
pub const PRESSED_NULL_MOVE_REDUCTION: Depth = 3;
pub const PRESSED_NULL_MOVE_DEPTH_PER_EXTRA_PLY: Depth = 6;

pub const PROBCUT_MIN_DEPTH: Depth = 5;
pub const PROBCUT_BASE: Centipawns = 190;
pub const PROBCUT_REDUCTION: Depth = 4;

/// From this depth, a node with no hashed move is searched one ply less deeply.
pub const UNHASHED_REDUCTION_MIN_DEPTH: Depth = 4;

pub const LATE_MOVE_BASE: Depth = 4;
pub const FUTILITY_MAX_DEPTH: Depth = 7;
pub const FUTILITY_BASE: Centipawns = 120;
pub const FUTILITY_MARGIN: Centipawns = 90;
pub const CAPTURE_FUTILITY_MAX_DEPTH: Depth = 6;
pub const CAPTURE_FUTILITY_BASE: Centipawns = 150;
pub const CAPTURE_FUTILITY_MARGIN: Centipawns = 120;
pub const HISTORY_PRUNING_MAX_DEPTH: Depth = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = 4_000;
pub const EXCHANGE_PRUNING_MAX_DEPTH: Depth = 9;
pub const QUIET_EXCHANGE_MARGIN: Centipawns = 55;
pub const NOISY_EXCHANGE_MARGIN: Centipawns = 100;

pub const QUIESCENCE_FUTILITY_BASE: Centipawns = 140;

/// Deeper checks are left to the singular extension.
pub const CHECK_EXTENSION_MAX_DEPTH: Depth = 6;
pub const SINGULAR_MIN_DEPTH: Depth = 6;
/// The hashed search may be so much shallower than this one.
pub const SINGULAR_DEPTH_SLACK: Depth = 3;
pub const SINGULAR_MARGIN: Centipawns = 1;
pub const DOUBLY_SINGULAR_BASE: Centipawns = 18;

/// Reductions are counted in these parts of a ply.
pub const PLY_PARTS: i32 = 100;
pub const REDUCTION_MIN_DEPTH: Depth = 2;
pub const QUIET_REDUCTION_BASE: i32 = 80;
/// Times the natural logarithms of the depth and of the move's number.
pub const QUIET_REDUCTION_SLOPE: i32 = 40;
pub const NOISY_REDUCTION_BASE: i32 = 0;
pub const NOISY_REDUCTION_SLOPE: i32 = 30;
pub const PRINCIPAL_RELIEF: i32 = 100;
pub const CHECK_RELIEF: i32 = 100;
pub const KILLER_RELIEF: i32 = 80;
pub const CUT_NODE_REDUCTION: i32 = 130;
pub const WORSENING_REDUCTION: i32 = 50;
pub const NOISY_HASHED_MOVE_REDUCTION: i32 = 70;
/// When more than so many of the earlier moves have been refuted.
pub const REFUTED_REDUCTION: i32 = 70;
pub const REFUTATIONS: u32 = 3;
pub const HISTORY_PER_PLY: i32 = 10_000;
/// A reduced move that beats the best by this much is searched again one ply deeper than usual.
pub const DEEPER_BASE: Centipawns = 50;

/// A move reduced by so many plies gets one back if it raised the evaluation.
pub const HINDSIGHT_EXTENSION_MIN_REDUCTION: Depth = 3;
/// And one reduced by so many loses another if it lowered the evaluation by the base.
pub const HINDSIGHT_REDUCTION_MIN_REDUCTION: Depth = 2;
pub const HINDSIGHT_REDUCTION_BASE: Centipawns = 100;

pub const HISTORY_LIMIT: i32 = 1 << 14;
pub const HISTORY_STEP: i32 = 220;
pub const HISTORY_STEP_BASE: i32 = -100;
pub const HISTORY_MAX_STEP: i32 = 2_000;
/// A quiet move's step for each centipawn that it adds to the evaluation, past the usual.
pub const GAIN_STEP: i32 = 6;
pub const USUAL_GAIN: Centipawns = -30;
pub const GAIN_MAX_STEP: i32 = 600;
/// A move that has no answer earns more if the score fell by the base, and from this depth.
pub const UNANSWERED_FALL_BASE: Centipawns = 100;
pub const UNANSWERED_DEEP: Depth = 6;
/// In the order of moves: a centipawn taken, and a piece moved out of or into a cheaper man's attack.
pub const VICTIM_PRIORITY: i32 = 20;
pub const THREAT_PRIORITY: i32 = 10_000;
/// And a check that loses nothing.
pub const CHECK_PRIORITY: i32 = 12_000;
pub const CAPTURE_HISTORY_PER_CENTIPAWN: i32 = 64;

pub const CORRECTION_LIMIT: i32 = 1 << 10;
/// The error of the evaluation, times the depth, over this, is the step.
pub const CORRECTION_STEP_DIVISOR: i32 = 8;
/// For the pawns, each side's pieces, and the last move; their weighted sum is over the divisor.
pub const CORRECTION_WEIGHTS: [i32; 4] = [5, 4, 4, 3];
pub const CORRECTION_DIVISOR: i32 = 64;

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
pub const MOVES_TO_PLAN_FOR: u32 = 20;
/// In percent of a move's share: no new iteration begins after the first, and all stops at the second.
pub const SOFT_TIME_PERCENT: u32 = 68;
pub const HARD_TIME_PERCENT: u32 = 400;
/// No move takes more of the remaining time than this.
pub const MOST_OF_CLOCK_PERCENT: u32 = 60;
/// The soft limit in percent, by how many iterations the best move has stood.
pub const STABILITY_PERCENT: [u32; 6] = [170, 130, 110, 100, 90, 82];
/// And again, from this if the best move took none of the nodes to this if it took them all.
pub const EFFORT_PERCENT: [u32; 2] = [200, 60];
/// And one percent more for each centipawn that the score has fallen, up to so many.
pub const MOST_PERCENT_FOR_FALL: Centipawns = 50;
