//! A short search that proves: it prunes no defence, and takes only what the oracle has proved.
//!
//! It finds short mates with any number of men, and forced ways into what is known.

use std::cmp::Reverse;

use clockmate_tables::{Bounds, Clock, Finding, Outcome, Result, TablePosition, Value};
use shakmaty::{Chess, Move, Position};

use super::oracle::{Oracle, both};

pub struct Lookahead<'a, 'b> {
    pub oracle: &'a mut Oracle<'b>,
    /// Once it says so, nothing more is proved.
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Lookahead<'_, '_> {
    /// Every legal move's worth to the mover, looking so many plies beyond it.
    pub fn moves(&mut self, position: &Chess, plies: u8) -> Result<Vec<(Move, Finding)>> {
        let judge = |mv| {
            let (mut worth, child) = (self.oracle.ask_of_move(position, mv)?, position.after(mv));
            for is_movers in [true, false] {
                for goal in [Outcome::Draw, Outcome::Win] {
                    if plies == 0 || worth.proved.outcome().is_some() {
                        break;
                    }
                    match self.force(&child, !is_movers, goal, plies)? {
                        Some(found) => worth = both(position, worth, found.for_last_mover())?,
                        None => break,
                    }
                }
            }
            Ok((mv, worth))
        };
        position.legal_moves().into_iter().map(judge).collect()
    }

    /// A finding that gives the `goal` or better to the side to move if it `is_movers`, and else
    /// to the other.
    fn force(
        &mut self,
        position: &Chess,
        is_movers: bool,
        goal: Outcome,
        plies: u8,
    ) -> Result<Option<Finding>> {
        let (known, _) = self.oracle.ask(position)?;
        let Bounds { at_least, at_most } = known.proved;
        let (sure, possible) = match is_movers {
            true => (at_least, at_most),
            false => (at_most.for_opponent(), at_least.for_opponent()),
        };
        if sure >= goal {
            return Ok(Some(known));
        }
        if possible < goal || plies == 0 || (self.is_stopped)() {
            return Ok(None);
        }
        debug_assert!(Clock::of(position) < Clock::FIFTY_MOVES);
        let mut children: Vec<_> =
            position.legal_moves().into_iter().map(|mv| (mv, position.after(mv))).collect();
        children.sort_by_cached_key(|(mv, child)| Reverse((child.is_check(), mv.capture())));
        let mut best = Finding::from(Value::CHECKMATED);
        for (_, child) in children {
            let found = self.force(&child, !is_movers, goal, plies - 1)?;
            match found.map(Finding::for_last_mover) {
                // The moves that were not tried may be better still.
                Some(worth) if is_movers => return Ok(Some(worth.or(Finding::NONE))),
                Some(worth) => best = best.or(worth),
                None if is_movers => {}
                None => return Ok(None),
            }
        }
        Ok((!is_movers).then_some(best))
    }
}
