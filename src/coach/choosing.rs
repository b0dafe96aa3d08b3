//! Finds the first rule whose goal can be forced, and a move for it. It uses no table.

use std::ops::RangeInclusive;

use super::{
    forcing::{self, Cost, FAILURE, Forcing},
    men::Men,
    repairs,
    rules::{Aim, Goal, RULES},
};

/// Five plies.
const CHECKMATE_MOVES: u8 = 3;
/// A goal may be reached with a piece doomed, so the first move is looked at on its own.
const SAFE_MOVES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// A goal must be forced within so many moves.
    pub level: u8,
    /// Without our repairs.
    pub as_published: bool,
}

impl Method {
    pub const LEVELS: RangeInclusive<u8> = 1..=4;
    pub const USUAL: Method = Method { level: 4, as_published: false };
}

/// Moves are given by the positions after them.
pub struct Choice {
    pub rule: u8,
    pub serving: Vec<Men>,
    pub chosen: Men,
}

/// `earlier` are the positions that the attacker has faced, this one too.
pub fn choose(men: Men, earlier: &[Men], method: Method) -> Option<Choice> {
    let (rule, serving) = first_rule(men, earlier, method)?;
    let chosen = match method.as_published {
        true => *serving.first()?,
        false => repairs::most_promising(&serving, earlier, &repairs::WEIGHTS)?,
    };
    Some(Choice { rule, serving, chosen })
}

/// With the moves that serve its goal.
pub fn first_rule(men: Men, earlier: &[Men], method: Method) -> Option<(u8, Vec<Men>)> {
    let safe: Vec<Men> =
        men.after_each_move().filter(|&after| forcing::survives(after, SAFE_MOVES)).collect();
    RULES.iter().filter(|rule| (rule.condition)(men)).find_map(|rule| {
        let goal = Goal::new(rule, men);
        let moves =
            if matches!(rule.goal, [Aim::Checkmate]) { CHECKMATE_MOVES } else { method.level };
        let judge = |end| match goal.cost(end) {
            Some(cost) if method.as_published => cost as Cost,
            Some(_) => repairs::NOTHING_TO_MINIMISE,
            None => FAILURE,
        };
        let serving = Forcing::new(earlier, judge).best(&safe, moves);
        (!serving.is_empty()).then_some((rule.number, serving))
    })
}
