//! What is known of a position with no search: by the rules, the tables, and the solved slices.

use clockmate_tables::{
    Bounds, Clock, Error, Finding, OnDemand, Outcome, Result, TablePosition, Value,
};
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, Wdl};

use super::Basis;
use crate::{board::is_dead, search::Prober};

pub struct Oracle<'a> {
    pub prober: Prober<'a>,
    pub solver: &'a mut OnDemand,
}

impl Oracle<'_> {
    pub fn ask(&mut self, position: &Chess) -> Result<(Finding, Basis)> {
        if let Some(value) = self.table_value(position)? {
            return Ok((value.into(), Basis::Table));
        }
        if let Some(value) = by_the_rules(position) {
            return Ok((value.into(), Basis::Proof));
        }
        let syzygy = Finding::proving(self.syzygy_bounds(position).unwrap_or(Bounds::NONE));
        if syzygy.proved.outcome().is_some() {
            return Ok((syzygy, Basis::Syzygy));
        }
        let finding = both(position, syzygy, self.solver.finding(position)?)?;
        Ok((finding, Basis::of(finding)))
    }

    /// For the mover, counting the move.
    pub fn ask_of_move(&mut self, position: &Chess, mv: Move) -> Result<Finding> {
        if Clock::of(position) >= Clock::FIFTY_MOVES {
            return Ok(Value::Draw.into());
        }
        match self.ask(&position.after(mv))? {
            (after, Basis::Table) => Ok(after.for_last_mover()),
            (after, _) => {
                both(position, after.for_last_mover(), self.solver.finding_of_move(position, mv)?)
            }
        }
    }

    /// A damaged table is an error, and a missing one is none.
    fn table_value(&self, position: &Chess) -> Result<Option<Value>> {
        let tables = &self.prober.library.tables;
        match tables.holds(position).then(|| tables.probe(position)).transpose() {
            Err(error) if error.is_out_of_reach() => Ok(None),
            answer => answer,
        }
    }

    fn syzygy_bounds(&mut self, position: &Chess) -> Option<Bounds> {
        if !self.prober.library.syzygy_may_cover(position) {
            return None;
        }
        let fresh = match self.prober.probe_wdl(position)? {
            Wdl::Win => Outcome::Win,
            Wdl::Loss => Outcome::Loss,
            _ => return Some(Bounds::exactly(Outcome::Draw)),
        };
        let clock = position.halfmoves();
        let dtz = (clock > 0).then(|| self.prober.probe_dtz(position)).flatten();
        Some(match dtz.map(|dtz| AmbiguousWdl::from_dtz_and_halfmoves(dtz, clock)) {
            _ if clock == 0 => Bounds::exactly(fresh),
            Some(AmbiguousWdl::Win | AmbiguousWdl::Loss) => Bounds::exactly(fresh),
            // With no DTZ file, or one that has rounded, the clock may or may not save the game.
            None | Some(AmbiguousWdl::MaybeWin | AmbiguousWdl::MaybeLoss) => {
                Bounds { at_least: fresh.min(Outcome::Draw), at_most: fresh.max(Outcome::Draw) }
            }
            Some(_) => Bounds::exactly(Outcome::Draw),
        })
    }
}

fn by_the_rules(position: &Chess) -> Option<Value> {
    match position.legal_moves().is_empty() {
        true if position.is_check() => Some(Value::CHECKMATED),
        true => Some(Value::Draw),
        false => {
            (Clock::of(position) >= Clock::FIFTY_MOVES || is_dead(position)).then_some(Value::Draw)
        }
    }
}

/// All that two findings about a position, or about one of its moves, say.
pub fn both(position: &Chess, one: Finding, other: Finding) -> Result<Finding> {
    one.and(other).ok_or_else(|| Error::Contradiction(position.epd()))
}
