//! The transposition table (TT). Threads share it without locks.

mod buckets;

use std::{
    alloc::{self, Layout},
    io,
    sync::atomic::Ordering::Relaxed,
};

use clockmate_tables::Clock;

use self::buckets::{Buckets, Slot};
use super::{
    params::{CLOCK_SENSITIVE, Depth, tt_age_penalty, tt_replace_depth_slack},
    score::{Bound, Ply, Score},
};
use crate::{
    board::{Key, Move},
    eval::Centipawns,
};

/// One search's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Move,
    pub score: Score,
    pub bound: Bound,
    /// Negative if nothing but the raw eval is known.
    pub depth: Depth,
    pub clock: u32,
    /// At clock 0; `None` in check and in a table.
    pub raw_eval: Option<Centipawns>,
    /// Whether the position has been a PV node.
    pub tt_pv: bool,
}

impl TtEntry {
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
const NO_EVAL: i16 = i16::MIN;

/// From the lowest byte: the move, the score and the evaluation in two each; the depth plus 2,
/// so that an empty slot has 0; and the bound, the PV mark and the generation.
#[derive(Clone, Copy)]
struct Content(u64);

impl Content {
    fn new(entry: &TtEntry, ply: Ply, generation: u8) -> Content {
        let raw_eval = entry.raw_eval.map_or(NO_EVAL, |worth| worth as i16);
        let marks = entry.bound as u8 | u8::from(entry.tt_pv) << 2 | generation << 3;
        Content(
            u64::from(entry.best.0)
                | u64::from(entry.score.pack(ply) as u16) << 16
                | u64::from(raw_eval as u16) << 32
                | ((entry.depth.clamp(-1, 250) + 2) as u64) << 48
                | u64::from(marks) << 56,
        )
    }

    fn entry(self, ply: Ply, clock: u32) -> TtEntry {
        let raw_eval = (self.0 >> 32) as i16;
        TtEntry {
            best: Move(self.0 as u16),
            score: Score::unpack((self.0 >> 16) as i16, ply),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper]
                [(self.0 >> 56) as usize % 4],
            depth: self.depth(),
            clock,
            raw_eval: (raw_eval != NO_EVAL).then_some(raw_eval.into()),
            tt_pv: self.0 >> 58 & 1 == 1,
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

pub struct TranspositionTable {
    buckets: Buckets,
    generation: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> TranspositionTable {
        // Like any other small allocation that fails.
        let give_up = |_| alloc::handle_alloc_error(Layout::new::<Slot>());
        TranspositionTable {
            buckets: Buckets::new(megabytes).unwrap_or_else(give_up),
            generation: 0,
        }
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
    pub fn probe(&self, key: Key, ply: Ply) -> Option<TtEntry> {
        self.buckets[self.index(key)].0.iter().find_map(|slot| {
            let (content, clock) = slot.read(key);
            Some(content.entry(ply, clock?))
        })
    }

    /// Takes the position's own slot, or else the oldest and shallowest.
    pub fn store(&self, key: Key, ply: Ply, mut entry: TtEntry) {
        let slots = &self.buckets[self.index(key)].0;
        let (mut chosen, mut least_worth) = (&slots[0], Depth::MAX);
        for slot in slots {
            let (old, clock) = slot.read(key);
            let age = old.age(self.generation);
            if clock.is_some() {
                let is_minor = entry.depth + tt_replace_depth_slack() <= old.depth();
                if is_minor && age == 0 && entry.bound != Bound::Exact {
                    return;
                }
                if entry.best == Move::NONE {
                    entry.best = Move(old.0 as u16);
                }
                chosen = slot;
                break;
            }
            let worth = old.depth() - tt_age_penalty() * age;
            if worth < least_worth {
                (chosen, least_worth) = (slot, worth);
            }
        }
        let Content(content) = Content::new(&entry, ply, self.generation);
        let clock = u64::from(entry.clock.min((1 << CLOCK_BITS) - 1));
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

    fn found(score: Score, clock: u32) -> TtEntry {
        TtEntry {
            best: Move(clock as u16 + 1),
            score,
            bound: Bound::Exact,
            depth: 9,
            clock,
            raw_eval: Some(-score.to_centipawns()),
            tt_pv: clock.is_multiple_of(2),
        }
    }

    #[test]
    fn threads_that_fight_over_a_bucket_never_read_a_mixed_entry() {
        let table = &TranspositionTable::new(1);
        let of = |key: Key| found(Score::centipawns(key as i32 * 7 - 50), key as u32);
        std::thread::scope(|scope| {
            for seed in 0..4 {
                scope.spawn(move || {
                    let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                    for _ in 0..200_000 {
                        let (written, read) = (random.u64(..12), random.u64(..12));
                        table.store(written, 0, of(written));
                        if let Some(entry) = table.probe(read, 0) {
                            assert_eq!(entry, of(read));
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
