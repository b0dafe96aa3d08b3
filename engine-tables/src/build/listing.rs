//! Counts the positions that have each ladder, for as long as the ladders are few.

use std::{cmp::Reverse, collections::BTreeMap, convert::Infallible};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{
    Ladder, LadderCount, Records, Rule,
    index::Side,
    steps::{Step, cell_at},
};

/// By the steps of a ladder that mates.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct Listing(Option<BTreeMap<Vec<Step>, u64>>);

impl Default for Listing {
    fn default() -> Listing {
        Listing(Some(BTreeMap::new()))
    }
}

impl Listing {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn note(&mut self, steps: impl Iterator<Item = Step>, positions: u64) {
        if let Some(ladders) = &mut self.0 {
            *ladders.entry(steps.collect()).or_default() += positions;
        }
        self.0.take_if(|ladders| ladders.len() > Records::MOST_LISTED);
    }

    pub fn add(&mut self, other: &Listing) {
        let Some(ladders) = &other.0 else {
            return self.0 = None;
        };
        ladders.iter().for_each(|(steps, &positions)| self.note(steps.iter().copied(), positions));
    }
}

/// All the ladders of one side to move, given its wins and its losses.
pub(super) fn list(rule: Rule, listings: &[Listing; 2], draws: u64) -> Option<Vec<LadderCount>> {
    let mut all = Vec::new();
    for turn in Side::BOTH {
        let counted = listings[turn].0.as_ref()?.iter();
        all.extend(counted.map(|(steps, &positions)| count(rule, turn, steps, positions)));
    }
    all.extend((draws > 0).then(|| count(rule, Side::Winner, &[], draws)));
    all.sort_by_key(|listed| Reverse(listed.ladder.fresh()));
    (all.len() <= Records::MOST_LISTED).then_some(all)
}

fn count(rule: Rule, turn: Side, steps: &[Step], positions: u64) -> LadderCount {
    let Ok(ladder) = Ladder::try_from_fn(rule, |clock| {
        Ok::<_, Infallible>(turn.value(cell_at(steps, rule.budget(clock))))
    });
    LadderCount { ladder, positions }
}
