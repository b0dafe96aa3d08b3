//! The eleven rules of Guid, Možina, Sadikov and Bratko, as published.

use self::Aim::*;
use super::{attributes::*, men::Men};

pub type Measure = fn(Men) -> u32;

/// One part of a goal.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Within five plies, whatever the level.
    Checkmate,
    Is(fn(Men) -> bool, bool),
    Decrease(Measure),
    NotIncrease(Measure),
    Minimise(Measure),
}

pub struct Rule {
    pub number: u8,
    pub condition: fn(Men) -> bool,
    pub goal: &'static [Aim],
}

#[rustfmt::skip]
pub static RULES: [Rule; 11] = [
    Rule { number: 1, condition: |_| true,
        goal: &[Checkmate] },
    Rule { number: 2, condition: min_area,
        goal: &[Is(knight_prepare, true)] },
    Rule { number: 3, condition: |men| !min_area(men),
        goal: &[Is(min_area, true)] },
    Rule { number: 4, condition: |men| king_area(men) > 70 && ndist(men) <= 3,
        goal: &[Decrease(king_area), Minimise(king_area)] },
    Rule { number: 5, condition: |men| cpdist(men) > 1,
        goal: &[Decrease(cpdist), NotIncrease(king_area), NotIncrease(mkdist), Minimise(mkdist)] },
    Rule { number: 6, condition: |men| edist(men) < 1,
        goal: &[NotIncrease(edist), Is(knight_on_edge, false), Decrease(wrong_corner_way),
                Minimise(wrong_corner_way), Is(white_king_more_central, true)] },
    Rule { number: 7, condition: |men| kdist(men) < 3 && ndist(men) < 6 && rcdist(men) > 0,
        goal: &[NotIncrease(edist), Decrease(rcdist)] },
    Rule { number: 8, condition: |men| kdist(men) < 3 && edist(men) > 0,
        goal: &[Decrease(edist), Is(piece_safety, true), NotIncrease(wrong_corner_way)] },
    Rule { number: 9, condition: |men| cpdist(men) > 0 && mkdist(men) > 2,
        goal: &[NotIncrease(edist), Decrease(mkdist), Minimise(mkdist)] },
    Rule { number: 10, condition: |men| ndist(men) > 2,
        goal: &[Decrease(ndist)] },
    Rule { number: 11, condition: |_| true,
        goal: &[NotIncrease(kdist), Minimise(mkdist)] },
];

/// A rule's goal, beside the position that it starts from.
pub struct Goal {
    /// Each aim, with its measure at the start.
    aims: Vec<(Aim, u32)>,
}

impl Goal {
    pub fn new(rule: &Rule, start: Men) -> Goal {
        let at_start = |aim| match aim {
            Decrease(measure) | NotIncrease(measure) => measure(start),
            _ => 0,
        };
        Goal { aims: rule.goal.iter().map(|&aim| (aim, at_start(aim))).collect() }
    }

    /// If the goal holds here, what it minimises, or else 0.
    pub fn cost(&self, men: Men) -> Option<u32> {
        self.aims.iter().try_fold(0, |cost, &(aim, at_start)| match aim {
            Checkmate => None,
            Is(attribute, wanted) => (attribute(men) == wanted).then_some(cost),
            Decrease(measure) => (measure(men) < at_start).then_some(cost),
            NotIncrease(measure) => (measure(men) <= at_start).then_some(cost),
            Minimise(measure) => Some(measure(men)),
        })
    }
}
