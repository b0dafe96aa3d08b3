//! Ladders as the solver finds them and the files keep them: the steps of many cells at once.

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;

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

/// Distinct ladders, each one a shorter ladder with a step on top.
#[derive(Debug)]
pub(crate) struct LadderTree {
    nodes: Vec<Node>,
    known: FxHashMap<u64, LadderId>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    top: Step,
    below: LadderId,
    /// The last ladder built on this one, and its top. Neighbouring cells mostly take the same step.
    latest: (Step, LadderId),
}

const NO_STEP: Step = Step { budget: 0, moves: NO_MATE };

impl LadderTree {
    pub fn new() -> LadderTree {
        let root = Node { top: NO_STEP, below: NEVER_MATES, latest: (NO_STEP, NEVER_MATES) };
        LadderTree { nodes: vec![root], known: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The ladder that is `below` with a faster mate at a greater budget.
    #[inline(always)]
    pub fn extend(&mut self, below: LadderId, top: Step) -> LadderId {
        match self.nodes[below as usize].latest {
            (step, ladder) if step == top => ladder,
            _ => self.find_or_add(below, top),
        }
    }

    fn find_or_add(&mut self, below: LadderId, top: Step) -> LadderId {
        let key = u64::from(below) << 16 | u64::from(top.budget) << 8 | u64::from(top.moves);
        let ladder = *self.known.entry(key).or_insert_with(|| {
            let latest = (NO_STEP, NEVER_MATES);
            self.nodes.push(Node { top, below, latest });
            self.nodes.len() as LadderId - 1
        });
        self.nodes[below as usize].latest = (top, ladder);
        ladder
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

/// The ladder of every cell in a run of rows.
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
