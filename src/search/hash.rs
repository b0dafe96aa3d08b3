//! The hash table: what earlier searches of a position found. Threads share it without locks.

use std::{
    alloc::{self, Layout},
    io,
    sync::atomic::Ordering::Relaxed,
};

use clockmate_tables::Clock;

use super::{
    buckets::{Buckets, Slot},
    params::{CLOCK_SENSITIVE, Depth},
    score::{Bound, Ply, Score},
};
use crate::{
    board::{Key, Play},
    eval::Centipawns,
};

/// One search's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub best: Play,
    pub score: Score,
    pub bound: Bound,
    /// Negative if nothing but the evaluation is known.
    pub depth: Depth,
    pub clock: u32,
    /// At clock 0; `None` in check and in a table.
    pub evaluation: Option<Centipawns>,
    /// Whether the position has been on a best line.
    pub was_principal: bool,
}

impl Finding {
    /// The key ignores the clock, so this asks whether the rule could tell the two clocks apart.
    pub fn holds_at(&self, clock: u32, ply: Ply) -> bool {
        let later = self.clock.max(clock);
        let mate_fits = |plies: Ply| {
            later as usize + plies.saturating_sub(ply) <= Clock::FIFTY_MOVES.plies() as usize
        };
        // How long a win of unknown length takes is unknown too, so it never fits for sure.
        let fits = self.score.plies_to_mate().map_or(!self.score.is_decided(), mate_fits);
        self.clock == clock || later < CLOCK_SENSITIVE && fits
    }

    pub fn decides(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

/// A key's upper bits choose the bucket, so the clock can take their place.
const CLOCK_BITS: u32 = 7;
const GENERATIONS: u8 = 32;
const NO_EVALUATION: i16 = i16::MIN;

/// From the lowest byte: the move, the score and the evaluation in two each; the depth plus 2,
/// so that an empty slot has 0; and the bound, the principal mark and the generation.
#[derive(Clone, Copy)]
struct Content(u64);

impl Content {
    fn new(finding: &Finding, ply: Ply, generation: u8) -> Content {
        let evaluation = finding.evaluation.map_or(NO_EVALUATION, |worth| worth as i16);
        let marks = finding.bound as u8 | u8::from(finding.was_principal) << 2 | generation << 3;
        Content(
            u64::from(finding.best.0)
                | u64::from(finding.score.pack(ply) as u16) << 16
                | u64::from(evaluation as u16) << 32
                | ((finding.depth.clamp(-1, 250) + 2) as u64) << 48
                | u64::from(marks) << 56,
        )
    }

    fn finding(self, ply: Ply, clock: u32) -> Finding {
        let evaluation = (self.0 >> 32) as i16;
        Finding {
            best: Play(self.0 as u16),
            score: Score::unpack((self.0 >> 16) as i16, ply),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper]
                [(self.0 >> 56) as usize % 4],
            depth: self.depth(),
            clock,
            evaluation: (evaluation != NO_EVALUATION).then_some(evaluation.into()),
            was_principal: self.0 >> 58 & 1 == 1,
        }
    }

    fn depth(self) -> Depth {
        Depth::from((self.0 >> 48) as u8) - 2
    }

    fn age(self, generation: u8) -> Depth {
        (generation.wrapping_sub((self.0 >> 59) as u8) % GENERATIONS).into()
    }
}

impl Slot {
    /// The content, and its clock if it is this key's.
    #[inline(always)]
    fn read(&self, key: Key) -> (Content, Option<u32>) {
        let content = self.content.load(Relaxed);
        let clock = self.seal.load(Relaxed) ^ content ^ key << CLOCK_BITS;
        (Content(content), (clock >> CLOCK_BITS == 0 && content != 0).then_some(clock as u32))
    }
}

pub struct HashTable {
    buckets: Buckets,
    generation: u8,
}

impl HashTable {
    pub fn new(megabytes: usize) -> HashTable {
        // Like any other small allocation that fails.
        let give_up = |_| alloc::handle_alloc_error(Layout::new::<Slot>());
        HashTable { buckets: Buckets::new(megabytes).unwrap_or_else(give_up), generation: 0 }
    }

    pub fn resize(&mut self, megabytes: usize) -> io::Result<()> {
        self.buckets = Buckets::new(megabytes)?;
        // The new pages are touched once the old ones have gone, and not during a game.
        self.clear();
        Ok(())
    }

    pub fn clear(&mut self) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            slot.seal.store(0, Relaxed);
            slot.content.store(0, Relaxed);
        }
        self.generation = 0;
    }

    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    pub fn prefetch(&self, key: Key) {
        prefetch_index::prefetch_index(&self.buckets[..], self.index(key));
    }

    #[inline(always)]
    pub fn find(&self, key: Key, ply: Ply) -> Option<Finding> {
        self.buckets[self.index(key)].0.iter().find_map(|slot| {
            let (content, clock) = slot.read(key);
            Some(content.finding(ply, clock?))
        })
    }

    /// Takes the position's own slot, or else the oldest and shallowest.
    pub fn store(&self, key: Key, ply: Ply, mut finding: Finding) {
        const DEPTH_PER_GENERATION: Depth = 4;
        /// A bound from a search so much shallower is not worth the deeper one's place.
        const FAR_SHALLOWER: Depth = 5;
        let slots = &self.buckets[self.index(key)].0;
        let (mut chosen, mut least_worth) = (&slots[0], Depth::MAX);
        for slot in slots {
            let (old, clock) = slot.read(key);
            let age = old.age(self.generation);
            if clock.is_some() {
                let is_minor = finding.depth + FAR_SHALLOWER <= old.depth();
                if is_minor && age == 0 && finding.bound != Bound::Exact {
                    return;
                }
                if finding.best == Play::NONE {
                    finding.best = Play(old.0 as u16);
                }
                chosen = slot;
                break;
            }
            let worth = old.depth() - DEPTH_PER_GENERATION * age;
            if worth < least_worth {
                (chosen, least_worth) = (slot, worth);
            }
        }
        let Content(content) = Content::new(&finding, ply, self.generation);
        let clock = u64::from(finding.clock.min((1 << CLOCK_BITS) - 1));
        chosen.content.store(content, Relaxed);
        chosen.seal.store((key << CLOCK_BITS | clock) ^ content, Relaxed);
    }

    /// The share of slots that this search has written, from a sample.
    pub fn permille_full(&self) -> u16 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        let contents = sample.map(|slot| Content(slot.content.load(Relaxed)));
        contents.filter(|content| content.0 != 0 && content.age(self.generation) == 0).count()
            as u16
    }

    fn index(&self, key: Key) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(score: Score, clock: u32) -> Finding {
        Finding {
            best: Play(clock as u16 + 1),
            score,
            bound: Bound::Exact,
            depth: 9,
            clock,
            evaluation: Some(-score.to_centipawns()),
            was_principal: clock.is_multiple_of(2),
        }
    }

    #[test]
    fn threads_that_fight_over_a_bucket_never_read_a_mixed_finding() {
        let table = &HashTable::new(1);
        let of = |key: Key| found(Score::centipawns(key as i32 * 7 - 50), key as u32);
        std::thread::scope(|scope| {
            for seed in 0..4 {
                scope.spawn(move || {
                    let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                    for _ in 0..200_000 {
                        let (written, read) = (random.u64(..12), random.u64(..12));
                        table.store(written, 0, of(written));
                        if let Some(finding) = table.find(read, 0) {
                            assert_eq!(finding, of(read));
                            hits += 1;
                        }
                    }
                    assert!(hits > 10_000);
                });
            }
        });
    }

    #[test]
    fn a_score_is_reused_only_where_the_clock_cannot_change_it() {
        assert!(found(Score::mate_in(41), 0).holds_at(59, 0));
        assert!(!found(Score::mate_in(41), 0).holds_at(60, 0));
        assert!(found(Score::mate_in(241), 7).holds_at(7, 0));
        assert!(found(Score::DRAW, 30).holds_at(10, 0));
        assert!(!found(Score::DRAW, 95).holds_at(10, 0));
    }
}
