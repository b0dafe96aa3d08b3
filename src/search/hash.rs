//! The hash table: what earlier searches of a position found.

use std::collections::TryReserveError;

use clockmate_tables::Clock;
use shakmaty::Move;

use super::{
    params::{CLOCK_SENSITIVE, Depth},
    score::{Bound, Ply, Score},
};
use crate::game::Key;

/// A move in 16 bits: enough to pick it out among the legal ones. 0 is no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveCode(u16);

impl MoveCode {
    pub fn of(play: Move) -> MoveCode {
        let from = play.from().map_or(0, |from| from as u16);
        MoveCode(
            from | (play.to() as u16) << 6 | play.promotion().map_or(0, |role| role as u16) << 12,
        )
    }
}

/// One search's result.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub best: MoveCode,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub clock: u32,
}

impl Finding {
    /// The key ignores the clock, so this asks whether the rule could tell the two clocks apart.
    pub fn holds_at(&self, clock: u32, ply: Ply) -> bool {
        let later = self.clock.max(clock);
        let mate_fits = |plies: Ply| {
            later as usize + plies.saturating_sub(ply) <= Clock::LIMIT.plies() as usize
        };
        self.clock == clock
            || later < CLOCK_SENSITIVE && self.score.plies_to_mate().is_none_or(mate_fits)
    }

    pub fn decides(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: Key,
    best: MoveCode,
    score: i16,
    /// `None` in an empty slot.
    bound: Option<Bound>,
    depth: u8,
    clock: u8,
    generation: u8,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

pub struct HashTable {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl HashTable {
    pub fn new(megabytes: usize) -> HashTable {
        HashTable {
            buckets: vec![Bucket::default(); megabytes * BUCKETS_PER_MEGABYTE],
            generation: 0,
        }
    }

    pub fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        let count = megabytes.max(1).saturating_mul(BUCKETS_PER_MEGABYTE);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count)?;
        // The old table goes before the new one's pages are touched.
        self.buckets = buckets;
        self.buckets.resize(count, Bucket::default());
        Ok(())
    }

    pub fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
        self.generation = 0;
    }

    pub fn begin_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn find(&self, key: Key, ply: Ply) -> Option<Finding> {
        let slot = self.buckets[self.index(key)].0.iter().find(|slot| slot.key == key)?;
        Some(Finding {
            best: slot.best,
            score: Score::unpack(slot.score, ply),
            bound: slot.bound?,
            depth: slot.depth.into(),
            clock: slot.clock.into(),
        })
    }

    /// Takes the position's own slot, or else the oldest and shallowest.
    pub fn store(&mut self, key: Key, ply: Ply, finding: Finding) {
        const DEPTH_PER_GENERATION: i32 = 4;
        let (index, generation) = (self.index(key), self.generation);
        let worth = |slot: &&mut Slot| {
            let age = i32::from(generation.wrapping_sub(slot.generation));
            (
                slot.key != key,
                slot.bound.is_some(),
                i32::from(slot.depth) - DEPTH_PER_GENERATION * age,
            )
        };
        if let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(worth) {
            let keeps_move = slot.key == key && finding.best == MoveCode::default();
            *slot = Slot {
                key,
                best: if keeps_move { slot.best } else { finding.best },
                score: finding.score.pack(ply),
                bound: Some(finding.bound),
                depth: finding.depth.clamp(0, u8::MAX.into()) as u8,
                clock: finding.clock.min(u8::MAX.into()) as u8,
                generation,
            };
        }
    }

    /// The share of slots that this search has written, from a sample.
    pub fn permille_full(&self) -> u16 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        sample.filter(|slot| slot.bound.is_some() && slot.generation == self.generation).count()
            as u16
    }

    fn index(&self, key: Key) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_reused_only_where_the_clock_cannot_change_it() {
        let found = |score, clock| Finding {
            best: MoveCode::default(),
            score,
            bound: Bound::Exact,
            depth: 9,
            clock,
        };
        assert!(found(Score::mate_in(41), 0).holds_at(59, 0));
        assert!(!found(Score::mate_in(41), 0).holds_at(60, 0));
        assert!(found(Score::mate_in(241), 7).holds_at(7, 0));
        assert!(found(Score::DRAW, 30).holds_at(10, 0));
        assert!(!found(Score::DRAW, 95).holds_at(10, 0));
    }
}
