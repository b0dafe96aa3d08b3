//! Which attempt to make next on one position.
//!
//! Each round allows three times the work of the one before, and a claim that is likely to be true
//! gets more of it than one that is not. So no dear attempt stands before a cheap one that would do.

use std::sync::Arc;

use shakmaty::{Bitboard, Chess, Color, Position};

use super::{
    Bounds, Finding,
    attempt::{Attempt, Claim, Reach},
    node::{Node, Source, Spot},
    plan::Plan,
};
use crate::{
    Outcome, Result, TablePosition,
    index::{Side, Slice},
    material::Force,
};

const FIRST_ALLOWANCE: u64 = 100_000;
/// Days of work.
const LAST_ALLOWANCE: u64 = 1 << 40;
/// The least likely claim gets one part in so many of the allowance.
const UNLIKELY: u64 = 27;

/// The work on one position, from attempt to attempt.
pub struct Inquiry {
    pub(super) position: Chess,
    expected: Outcome,
    allowance: u64,
    made: Vec<Attempt>,
    /// Those that were too much for this round.
    put_off: Vec<Attempt>,
    /// The nodes that the finding rests on, which must not be forgotten.
    pub(super) grounds: Vec<Arc<Node>>,
}

impl Inquiry {
    /// `expected` is a guess at the outcome for the side to move. Only speed depends on it.
    pub fn new(position: Chess, expected: Outcome) -> Inquiry {
        Inquiry {
            position,
            expected,
            allowance: FIRST_ALLOWANCE,
            made: Vec::new(),
            put_off: Vec::new(),
            grounds: Vec::new(),
        }
    }

    /// The position's slice, and those that captures en passant lead to.
    pub(super) fn roots(&self, winner: Color) -> Vec<(Slice, Source)> {
        let captures = self.position.en_passant_moves().into_iter();
        let positions = captures.map(|mv| self.position.after(mv)).chain([self.position.clone()]);
        positions.filter_map(|at| Some((Spot::new(&at, winner)?.slice, Source::Solved))).collect()
    }

    /// `plan` gives an attempt's plan if it is within so much work. `None` once nothing is left
    /// that could be done within `most_work`.
    pub(super) fn next(
        &mut self,
        finding: Finding,
        most_work: u64,
        plan: impl Fn(&Inquiry, Attempt, u64) -> Result<Option<Plan>>,
    ) -> Result<Option<Plan>> {
        let claims = self.claims(finding);
        while !claims.is_empty() {
            for &(parts, claim) in &claims {
                let share = (self.allowance / parts).min(most_work);
                let mut widest = None;
                for attempt in Reach::ALL.map(|reach| Attempt { claim, reach }) {
                    if !self.is_promising(attempt, finding)
                        || self.made.iter().any(|&made| holds(made, attempt))
                        || self.put_off.iter().any(|&dear| holds(attempt, dear))
                    {
                        continue;
                    }
                    match plan(self, attempt, share)? {
                        Some(plan) => widest = Some((attempt, plan)),
                        None => self.put_off.push(attempt),
                    }
                }
                if let Some((attempt, plan)) = widest {
                    self.made.push(attempt);
                    return Ok(Some(plan));
                }
            }
            if self.allowance / UNLIKELY >= most_work.min(LAST_ALLOWANCE) {
                break;
            }
            self.allowance *= 3;
            self.put_off.clear();
        }
        Ok(None)
    }

    fn is_promising(&self, Attempt { claim, reach }: Attempt, finding: Finding) -> bool {
        let points = |color| {
            Force::on(self.position.board(), Bitboard::EMPTY, color).without_pawns().points()
        };
        let (ours, theirs) = (points(claim.winner), points(!claim.winner));
        let must_push = claim.prover == Side::Winner && ours > 0 && ours <= theirs;
        // What does not hold with the assumption seldom holds without.
        let is_early = !claim.assumes && self.says(finding.assumed, claim.winner).is_none();
        (reach.has_a_push() || !must_push) && (reach.has_every_push() || !is_early)
    }

    /// The outcome if this side mates.
    fn mate_by(&self, winner: Color) -> Outcome {
        if winner == self.position.turn() { Outcome::Win } else { Outcome::Loss }
    }

    /// Whether the winner mates, if the bounds say.
    fn says(&self, bounds: Bounds, winner: Color) -> Option<bool> {
        let is_possible = (bounds.at_least..=bounds.at_most).contains(&self.mate_by(winner));
        (bounds.outcome().is_some() || !is_possible).then_some(is_possible)
    }

    /// Whether an open claim has not held even with the assumption and every push.
    fn has_failed(&self, winner: Color, prover: Side) -> bool {
        let claim = Claim { winner, prover, assumes: true };
        self.made.iter().any(|made| made.claim == claim && made.reach.has_every_push())
    }

    /// Those that would tell something new, each with the parts that the allowance is cut into for it.
    fn claims(&self, finding: Finding) -> Vec<(u64, Claim)> {
        let Bounds { at_least, at_most } = finding.assumed;
        let expected = self.expected.clamp(at_least, at_most);
        let mut claims = Vec::new();
        for winner in Color::ALL {
            let (mated, says) = (self.mate_by(winner), |bounds| self.says(bounds, winner));
            for (prover, assumes) in Side::BOTH.into_iter().flat_map(|s| [(s, true), (s, false)]) {
                let mates = prover == Side::Winner;
                let parts = match says(finding.assumed) {
                    _ if says(finding.proved).is_some() => continue,
                    Some(so) if assumes || so != mates => continue,
                    None if self.has_failed(winner, prover) => UNLIKELY / 3,
                    None if self.has_failed(winner, !prover) => 1,
                    _ if mates != (expected == mated) => UNLIKELY / 3,
                    // That the likely winner does not lose is worth little.
                    _ if !mates && expected != Outcome::Draw => UNLIKELY / 3,
                    _ => 1,
                };
                let is_early = !assumes && says(finding.assumed).is_none();
                claims.push((
                    parts * if is_early { 3 } else { 1 },
                    Claim { winner, prover, assumes },
                ));
            }
        }
        claims.sort_by_key(|&(parts, _)| parts);
        claims
    }
}

fn holds(wide: Attempt, narrow: Attempt) -> bool {
    wide.claim == narrow.claim && wide.reach.holds(narrow.reach)
}
