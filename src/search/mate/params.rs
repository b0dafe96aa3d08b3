//! The numbers that shape the mate search. Problems tune them, not games.

use super::Cost;
use crate::search::params::Depth;

/// A node's budget is raised by so much at first, and by more each time.
pub const BUDGET_STEP: Cost = 20;
/// The root's step shrinks to no less, and grows while a budget takes less than so much of the
/// last one's nodes.
pub const LEAST_ROOT_STEP: Cost = 12;
pub const GROWTH_PERCENT: u64 = 250;
/// Off every move's cost, so that a long line of likely moves is free.
pub const DISCOUNT: Cost = 4;
/// Of its cost, a move that has just mated elsewhere pays so much.
pub const KILLER_PERCENT: Cost = 35;
/// Once a defence has been mated, the attack is likelier to be sound, and the others get so much more.
pub const MOMENTUM: Cost = 24;

// The order of defences.
/// The history's, for a refutation and for a failure.
pub const DEFENCE_BONUS: i32 = 12;
pub const DEFENCE_MALUS: i32 = 24;
/// For what is taken, for a check, and for a flight.
pub const DEFENCE_GAIN_PERCENT: i32 = 250;
pub const DEFENCE_CHECK: i32 = 600;
pub const DEFENCE_FLIGHT: i32 = 100;

/// All nodes, for each of alpha-beta's.
pub const NODES_RATIO: u64 = 10;
/// Where there is no mate, the move to play is searched so deep at least.
pub const FALLBACK_DEPTH: Depth = 8;
/// A shorter mate is sought for as many nodes as the first took, and at least so many.
pub const SHORTENING_NODES: u64 = 50_000;
