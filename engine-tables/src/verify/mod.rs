//! Proves stored ladders from their children's, with shakmaty's moves and none of the solver's.
//!
//! If every stored ladder follows from its children's, and the tables that captures and
//! promotions lead to are right, then the table is right: by induction on the pawns'
//! advancement and on the plies left. Where a promotion's table is missing, the file of best
//! promotions is taken to be right in its stead.

mod positions;
mod records;
mod worth;

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use shakmaty::{Chess, Move};

use self::{
    positions::{Placeable, Placements},
    worth::{CLOCKLESS, FROM_LADDERS, Worth},
};
use crate::{
    Clock, CommonerPosition, Error, Material, Result, Rule, TablePosition, Tablebase, Value,
    format::LEAST_BUDGET,
    probe::{OpenTable, Window},
};

/// So many placements are gone through between two reports of progress.
const RUN: u64 = 256;

/// Which positions of a table to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// So many different random ones, or all if there are fewer; the same seed gives the same positions.
    Sample {
        /// How many.
        positions: usize,
        /// Where the random numbers start.
        seed: u64,
    },
    /// Every one that the table stores.
    Full,
    /// Those of its records, all that are a move away, and those on the way to their mates, in
    /// whatever table. Each record must be what its position's ladder gives.
    Records,
}

impl Tablebase {
    /// Checks a table's checksums, and then its ladders against their children's, on all cores.
    /// Returns how many positions it checked. A cache that holds the whole table makes it fast.
    pub fn verify(&self, material: Material, coverage: Coverage) -> Result<u64> {
        self.verify_with(material, coverage, |_, _| ControlFlow::Continue(()))
    }

    /// Like [`Tablebase::verify`], but its threads tell `progress` how much of the work is done,
    /// and how much there is. When that breaks, it ends with [`Error::Cancelled`].
    pub fn verify_with(
        &self,
        material: Material,
        coverage: Coverage,
        progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) -> Result<u64> {
        let progress = &|done, all| progress(done, all).continue_value().ok_or(Error::Cancelled);
        let table = self.open(material)?;
        self.files(material)?
            .iter()
            .try_for_each(|table| table.file.check_blocks_while(|| progress(0, 1)))?;
        match material.has_commoner() {
            true => self.check_all::<CommonerPosition>(table, coverage, progress),
            false => self.check_all::<Chess>(table, coverage, progress),
        }
    }

    fn check_all<P: Placeable>(
        &self,
        table: OpenTable,
        coverage: Coverage,
        progress: &(dyn Fn(u64, u64) -> Result<()> + Sync),
    ) -> Result<u64> {
        let check = |position: P| self.check_ladder(table, &position);
        let placements = Placements::new(table.file.info.material, table.file.info.stored);
        let sample = match coverage {
            Coverage::Sample { positions, seed } => Some(placements.sample::<P>(positions, seed)),
            Coverage::Full => None,
            Coverage::Records => return self.check_records::<P>(table, progress),
        };
        let (firsts, part) = if sample.is_none() { placements.parts() } else { (Vec::new(), RUN) };
        let all = sample.as_ref().map_or(firsts.len() as u64 * part, |sample| sample.len() as u64);
        let stride = RUN.min(part);
        let done = AtomicU64::new(0);
        let check_run = |run: usize| {
            let run = run as u64 * stride..all.min((run as u64 + 1) * stride);
            let length = run.end - run.start;
            let checked: Result<u64> = match &sample {
                Some(sample) => {
                    run.filter_map(|at| placements.position(sample[at as usize])).map(check).sum()
                }
                None => {
                    let start = firsts[(run.start / part) as usize] + run.start % part;
                    placements.stored_positions(start..start + length).map(check).sum()
                }
            };
            let checked = checked?;
            progress(done.fetch_add(length, Relaxed) + length, all).map(|()| checked)
        };
        // The legal positions lie close together, so a long task may hold most of the work.
        (0..all.div_ceil(stride) as usize)
            .into_par_iter()
            .with_max_len(1 << 10)
            .map(check_run)
            .sum()
    }

    /// Returns 1, to be counted.
    fn check_ladder(&self, table: OpenTable, position: &impl TablePosition) -> Result<u64> {
        let checked = match self.rule() {
            Rule::Fifty => self.check::<101>(table, position),
            Rule::SeventyFive => self.check::<151>(table, position),
            Rule::None => self.check::<CLOCKLESS>(table, position),
        };
        checked.map(|()| 1)
    }

    /// No move may be worth more than the ladder claims, and at each clock one must be worth that.
    fn check<const BUDGETS: usize>(
        &self,
        table: OpenTable,
        position: &impl TablePosition,
    ) -> Result<()> {
        let claim = Worth::<BUDGETS>::stored(&self.stored_in(table, position)?, position)?;
        let moves = position.moves();
        let mut best = Worth::before_any_move(position, moves.is_empty());
        let mut refutation = None;
        for mv in moves {
            let beside = Beside { claim: &claim, best: &best, refutation: &mut refutation };
            let worth = self.move_worth(position, mv, Some(beside))?;
            best.raise(&worth);
        }
        let wrong_at = |budget: usize| {
            let clock = Clock::new((BUDGETS - 1 - budget) as u32);
            let (material, stored) = (table.file.info.material, claim.at(budget));
            Error::Inconsistent { material, epd: position.epd(), clock, stored }
        };
        if let Some(budget) = best.differs_at(&claim) {
            return Err(wrong_at(budget));
        }

        for budget in
            (usize::from(LEAST_BUDGET)..FROM_LADDERS).rev().filter(|_| BUDGETS != CLOCKLESS)
        {
            // With one ply less, a draw stays a draw, and a mate that still fits stays as it is.
            let proven = claim.at(budget + 1);
            let found = match proven.plies() {
                Some(plies) if plies as usize > budget => {
                    let window = Window::between(claim.at(budget), proven.max(Value::Draw));
                    self.value_by_moves(position, budget as u8, window)?
                }
                _ => proven,
            };
            if found != claim.at(budget) {
                return Err(wrong_at(budget));
            }
        }
        Ok(())
    }

    /// What a move is worth to the mover. Given the claim and the best move so far, it stops as
    /// soon as the replies seen show that the move can neither break the claim nor help to prove it.
    fn move_worth<const BUDGETS: usize>(
        &self,
        position: &impl TablePosition,
        mv: Move,
        mut beside: Option<Beside<BUDGETS>>,
    ) -> Result<Worth<BUDGETS>> {
        if mv.is_promotion() && !mv.is_capture() {
            let value = self.move_value(position, mv, self.rule().fresh_budget(), Window::FULL);
            let value = value.or_else(|error| self.best_promotion(position, mv, error))?;
            return Ok(Worth::constant(value));
        }
        let child = position.after(mv);
        let for_mover = |reply: &Worth<BUDGETS>| reply.for_last_mover(mv.is_zeroing());
        if let Some(stored) = self.stored(&child)? {
            // That no ladder changes above `settled` is checked at its own position.
            return Ok(match mv.is_zeroing() || stored.settled <= LEAST_BUDGET {
                true => for_mover(&Worth::constant(stored.fresh)),
                false => for_mover(&Worth::stored(&stored, &child)?),
            });
        }
        let mut replies = child.moves();
        let refutation = beside.as_ref().and_then(|beside| *beside.refutation);
        if let Some(at) = replies.iter().position(|&reply| Some(reply) == refutation) {
            replies.swap(0, at);
        }
        let mut best_reply = Worth::before_any_move(&child, replies.is_empty());
        for reply in replies {
            best_reply.raise(&self.move_worth(&child, reply, None)?);
            if let Some(beside) = &mut beside
                && for_mover(&best_reply).is_idle(beside.claim, beside.best)
            {
                *beside.refutation = Some(reply);
                return Ok(Worth::constant(Value::CHECKMATED));
            }
        }
        Ok(for_mover(&best_reply))
    }
}

/// What is known of a position while its moves are gone through.
struct Beside<'a, const BUDGETS: usize> {
    claim: &'a Worth<BUDGETS>,
    best: &'a Worth<BUDGETS>,
    /// The reply that last showed a move to be idle. It often does for the next.
    refutation: &'a mut Option<Move>,
}
