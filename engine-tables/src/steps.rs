//! Ladders as the solver finds them and the files keep them: the steps of many cells at once.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::row::NO_MATE;

/// With `budget` plies left before the draw, or more, there is a mate in `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(crate) struct Step {
    pub budget: u8,
    pub moves: u8,
}

/// Names a ladder of a [`LadderTree`].
pub(crate) type LadderId = u32;

/// The ladder with no step: no mate at any clock.
pub(crate) const NEVER_MATES: LadderId = 0;

/// Ladders, each one a shorter ladder with a step on top. A few may be there twice.
#[derive(Debug)]
pub(crate) struct LadderTree {
    nodes: Vec<Node>,
    /// Lately made nodes by their hash: the node as a number, above its own. Falls come in order
    /// of budget, so older nodes are not asked for again.
    recent: Box<[u64; RECENT]>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    top: Step,
    below: LadderId,
}

const NO_STEP: Step = Step { budget: 0, moves: NO_MATE };
const RECENT: usize = 1 << 12;
/// A block has 2^16 cells, and each falls fewer than 2^8 times.
const ID_BITS: u32 = 24;

impl LadderTree {
    pub fn new() -> LadderTree {
        let root = Node { top: NO_STEP, below: NEVER_MATES };
        LadderTree { nodes: vec![root], recent: Box::new([u64::MAX; RECENT]) }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The ladder that is `below` with a faster mate at a greater budget.
    #[inline(always)]
    pub fn extend(&mut self, below: LadderId, top: Step) -> LadderId {
        let key = u64::from(below) << 16 | u64::from(top.budget) << 8 | u64::from(top.moves);
        let slot = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2());
        let known = &mut self.recent[slot as usize];
        if *known >> ID_BITS != key {
            *known = key << ID_BITS | self.nodes.len() as u64;
            self.nodes.push(Node { top, below });
        }
        (*known % (1 << ID_BITS)) as LadderId
    }

    /// Adds a ladder without looking for its like.
    pub fn push(&mut self, below: LadderId, top: Step) -> LadderId {
        self.nodes.push(Node { top, below });
        self.nodes.len() as LadderId - 1
    }

    /// The step that holds at clock 0.
    #[inline(always)]
    pub fn top(&self, ladder: LadderId) -> Step {
        self.nodes[ladder as usize].top
    }

    /// What is left of a ladder without its top.
    #[inline(always)]
    pub fn below(&self, ladder: LadderId) -> LadderId {
        self.nodes[ladder as usize].below
    }

    /// From the top down: budgets fall and mates grow longer.
    pub fn steps(&self, mut ladder: LadderId) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            let step = (ladder != NEVER_MATES).then(|| self.top(ladder));
            ladder = self.below(ladder);
            step
        })
    }
}

/// A cell with so many plies left, given its ladder from the top down.
pub(crate) fn cell_at(steps: &[Step], budget: u8) -> u8 {
    steps.iter().find(|step| step.budget <= budget).map_or(NO_MATE, |step| step.moves)
}

/// The ladder of every cell in a run of rows. If none mates, it may have no rows.
#[derive(Debug)]
pub(crate) struct Ladders {
    pub tree: LadderTree,
    pub rows: Vec<[LadderId; 64]>,
}

impl Ladders {
    pub fn new(rows: usize) -> Ladders {
        Ladders { tree: LadderTree::new(), rows: vec![[NEVER_MATES; 64]; rows] }
    }
}
