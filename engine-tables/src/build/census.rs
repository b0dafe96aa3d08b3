//! Counts a half's positions and ladders as they go by, with a tally for each thread.

use std::{
    io::{self, Read, Write},
    sync::{Arc, Mutex, PoisonError},
};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Simd, dispatch};
use itertools::Itertools;
use shakmaty::Bitboard;

use super::{
    counts::Counts,
    distinct::{Distinct, hashes},
};
use crate::{
    Rule,
    index::Side,
    row::{Cells, NO_MATE, Row},
    solve::Frame,
    space::Room,
    steps::{LadderId, Ladders, NEVER_MATES},
};

pub(super) struct Census {
    rule: Rule,
    tallies: Vec<Mutex<Tally>>,
}

struct Tally {
    counts: Counts,
    /// By the side to move.
    ladders: [Distinct; 2],
}

/// Solved rows, from the `first` of a slice on.
pub(super) struct Block<'a> {
    pub frame: Frame<'a>,
    pub turn: Side,
    pub first: usize,
    pub rows: &'a [Row],
    pub legal: &'a [Bitboard],
    pub ladders: &'a Ladders,
}

const UNUSED: u32 = u32::MAX;

impl Census {
    pub fn new(rule: Rule, room: &Arc<Room>) -> Census {
        let threads = rayon::current_num_threads();
        let set = |_| Distinct::new(room, room.census_bytes / (2 * threads as u64));
        let tally =
            |_| Mutex::new(Tally { counts: Counts::default(), ladders: Side::BOTH.map(set) });
        Census { rule, tallies: (0..threads).map(tally).collect() }
    }

    pub fn count(&self, block: &Block) {
        let Block { frame, turn, first, ladders, .. } = *block;
        let tally = &self.tallies[rayon::current_thread_index().unwrap_or(0)];
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        let firsts = dispatch!(frame.level, simd => count_cells(simd, block, &mut tally.counts));
        let used = (0..).zip(firsts).filter(|&(_, cell)| cell != UNUSED);
        let used: Vec<(LadderId, u16)> = used.map(|(ladder, cell)| (ladder, cell as u16)).collect();
        let origin = (turn as u8, frame.pawns, first * 64);
        tally.counts.note_ladders(self.rule, &ladders.tree, used.iter().copied(), origin);
        let hashes = hashes(&ladders.tree);
        tally.ladders[turn].extend(used.iter().map(|&(ladder, _)| hashes[ladder as usize]));
    }

    /// All but the distinct ladders.
    pub fn so_far(&mut self) -> Counts {
        let mut total = Counts::default();
        self.tallies().for_each(|tally| total.add(&tally.counts));
        total
    }

    pub fn finish(mut self) -> Counts {
        let mut total = self.so_far();
        total.distinct_ladders = Side::BOTH.map(|turn| self.ladders(turn).count() as u64);
        total
    }

    pub fn save(&mut self, notes: &mut impl Write) -> io::Result<()> {
        self.so_far().save(notes)?;
        for turn in Side::BOTH {
            // No ladder's hash is 0.
            self.ladders(turn).chain([0]).try_for_each(|hash| hash.serialize(notes))?;
        }
        Ok(())
    }

    pub fn load(rule: Rule, room: &Arc<Room>, notes: &mut impl Read) -> io::Result<Census> {
        let mut census = Census::new(rule, room);
        if let Some(tally) = census.tallies().next() {
            tally.counts = Counts::load(notes)?;
            for set in &mut tally.ladders {
                while let hash @ 1.. = u64::deserialize_reader(notes)? {
                    set.extend([hash]);
                }
            }
        }
        Ok(census)
    }

    fn tallies(&mut self) -> impl Iterator<Item = &mut Tally> {
        self.tallies.iter_mut().map(|tally| tally.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn ladders(&mut self, turn: Side) -> impl Iterator<Item = u64> {
        self.tallies().map(|tally| tally.ladders[turn].sorted()).kmerge().dedup()
    }
}

/// Returns the first cell that has each ladder.
#[inline(always)]
fn count_cells<S: Simd>(simd: S, block: &Block, counts: &mut Counts) -> Vec<u32> {
    let Block { frame, turn, first, rows, legal, ladders } = *block;
    let mut firsts = vec![UNUSED; ladders.tree.len()];
    let is_listed = counts.listings[turn].is_open();
    let mut positions = vec![0; if is_listed { firsts.len() } else { 0 }];
    let (mut sheet, mut images) = (usize::MAX, 0);
    // Backwards, so that the first cell is written last.
    for (at, (row, &legal)) in rows.iter().zip(legal).enumerate().rev() {
        if legal.is_empty() {
            continue;
        }
        if sheet != frame.layout.split_row(first + at).0 {
            sheet = frame.layout.split_row(first + at).0;
            images = frame.layout.images(frame.pawns, sheet);
        }
        let mates = legal & !row.load(simd).lanes_holding(NO_MATE);
        counts.legal[turn] += images * legal.count() as u64;
        counts.mates[turn] += images * mates.count() as u64;
        if mates.any() {
            for (lane, &ladder) in ladders.rows[at].iter().enumerate().rev() {
                firsts[ladder as usize] = (at * 64 + lane) as u32;
            }
        }
        if is_listed {
            mates.for_each(|lane| positions[ladders.rows[at][lane as usize] as usize] += images);
        }
    }
    for (ladder, positions) in (0..).zip(positions).filter(|&(_, positions)| positions > 0) {
        counts.listings[turn].note(ladders.tree.steps(ladder), positions);
    }
    firsts[NEVER_MATES as usize] = UNUSED;
    firsts
}
