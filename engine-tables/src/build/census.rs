//! Gathers a table's [`Records`] from the ladders as they go by.

use std::{
    cmp::Reverse,
    sync::{Mutex, PoisonError},
};

use fearless_simd::{Simd, dispatch};

use shakmaty::{Bitboard, ByColor, Color, Square};

use super::distinct::{Distinct, hashes};
use crate::{
    Error, Material, Record, Records, Result, Shares, WinnerRecords,
    index::{Half, Layout, Pawns, Side},
    row::{Cells, NO_MATE, Row},
    solve::Frame,
    steps::{LadderId, LadderTree, Ladders, NEVER_MATES},
    value::RULE_PLIES,
};

/// The records of a whole table, half by half.
pub(super) struct Census {
    material: Material,
    winners: ByColor<Option<WinnerRecords>>,
    /// By the side to move. Until the end, `draws` counts every legal position.
    shares: ByColor<Shares>,
}

impl Census {
    pub fn new(material: Material) -> Census {
        Census { material, winners: ByColor::default(), shares: ByColor::default() }
    }

    pub fn add(&mut self, counted: HalfCensus) -> Result<()> {
        let (half, mut tally) = (counted.half, counted.into_tally());
        let distinct = std::mem::take(&mut tally.ladders).map(|set| set.into_hashes().len() as u64);
        // One more move would have been taken for no mate.
        if tally.extremes[LONGEST].is_some_and(|longest| longest.value == NO_MATE - 1) {
            return Err(Error::MateTooLong(self.material));
        }
        for winner in Color::ALL.into_iter().filter(|&c| Half::new(self.material, c) == half) {
            self.winners[winner] = tally.winner_records(&Layout::new(half), winner);
            self.shares[winner].wins = tally.mates[Side::Winner];
            self.shares[!winner].losses = tally.mates[Side::Loser];
            for (turn, color) in [(Side::Winner, winner), (Side::Loser, !winner)] {
                self.shares[color].draws = tally.legal[turn];
                self.shares[color].distinct_ladders += distinct[turn];
            }
        }
        Ok(())
    }

    pub fn into_records(self) -> Records {
        let shares = self.shares.map(|mut shares| {
            shares.draws -= shares.wins + shares.losses;
            shares.distinct_ladders += u64::from(shares.draws > 0);
            shares
        });
        Records { winners: self.winners, shares }
    }
}

/// Counts one half, with a tally for each thread.
pub(super) struct HalfCensus {
    half: Half,
    tallies: Vec<Mutex<Tally>>,
}

impl HalfCensus {
    pub fn new(half: Half) -> HalfCensus {
        let tallies = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        HalfCensus { half, tallies }
    }

    /// Counts the rows from `first` on.
    pub fn count(
        &self,
        frame: Frame,
        turn: Side,
        first: usize,
        rows: &[Row],
        legal: &[Bitboard],
        ladders: &Ladders,
    ) {
        let tally = &self.tallies[rayon::current_thread_index().unwrap_or(0)];
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        let firsts = dispatch!(frame.level, simd => tally.count_cells(simd, frame, turn, first, rows, legal, ladders));
        let used = || firsts.iter().enumerate().filter(|(_, cell)| **cell != UNUSED);
        for (ladder, &cell) in used() {
            let place = (turn as u8, frame.pawns, first * 64 + cell as usize);
            tally.keep_extremes(extremes(&ladders.tree, ladder as LadderId, place));
        }
        let hashes = hashes(&ladders.tree);
        tally.ladders[turn].extend(used().map(|(ladder, _)| hashes[ladder]));
    }

    fn into_tally(self) -> Tally {
        let mut total = Tally::default();
        for tally in self.tallies {
            let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
            total.keep_extremes(tally.extremes);
            for (turn, ladders) in Side::BOTH.into_iter().zip(tally.ladders) {
                total.legal[turn] += tally.legal[turn];
                total.mates[turn] += tally.mates[turn];
                total.ladders[turn].extend(ladders.into_hashes());
            }
        }
        total
    }
}

/// The side to move's number, the slice, and the cell in it.
type Place = (u8, Pawns, usize);

/// Of equal values the first place wins, whichever thread saw it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Extreme {
    value: u8,
    place: Reverse<Place>,
    clock: u8,
}

/// In the order of [`WinnerRecords`].
type Extremes = [Option<Extreme>; 4];
const LONGEST: usize = 1;

const UNUSED: u32 = u32::MAX;

/// By the side to move.
#[derive(Default)]
struct Tally {
    legal: [u64; 2],
    mates: [u64; 2],

    ladders: [Distinct; 2],
    extremes: Extremes,
}

impl Tally {
    /// Returns the first cell that has each ladder.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "three views of the same rows")]
    fn count_cells<S: Simd>(
        &mut self,
        simd: S,
        frame: Frame,
        turn: Side,
        first: usize,
        rows: &[Row],
        legal: &[Bitboard],
        ladders: &Ladders,
    ) -> Vec<u32> {
        let mut firsts = vec![UNUSED; ladders.tree.len()];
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
            self.legal[turn] += images * legal.count() as u64;
            self.mates[turn] += images * mates.count() as u64;
            if mates.any() {
                for (lane, &ladder) in ladders.rows[at].iter().enumerate().rev() {
                    firsts[ladder as usize] = (at * 64 + lane) as u32;
                }
            }
        }
        firsts[NEVER_MATES as usize] = UNUSED;
        firsts
    }

    fn keep_extremes(&mut self, others: Extremes) {
        for (kept, other) in self.extremes.iter_mut().zip(others) {
            *kept = other.max(*kept);
        }
    }

    fn winner_records(&self, layout: &Layout, winner: Color) -> Option<WinnerRecords> {
        let [longest_fresh, longest, most_outcomes, highest_cost] = self.extremes.map(|extreme| {
            let Extreme { value, place: Reverse((turn, pawns, cell)), clock } = extreme?;
            let board = layout.row_men(pawns, cell / 64).board(Square::ALL[cell % 64], winner);
            let turn = winner ^ (turn == Side::Loser as u8);
            Some(Record {
                value: value.into(),
                fen: format!("{board} {} - - {clock} {}", turn.char(), clock / 2 + 1),
            })
        });
        Some(WinnerRecords {
            longest_fresh: longest_fresh?,
            longest: longest?,
            most_outcomes: most_outcomes?,
            highest_cost: highest_cost?,
        })
    }
}

fn extremes(tree: &LadderTree, ladder: LadderId, place: Place) -> Extremes {
    let top = tree.top(ladder);
    let (steps, bottom) = tree.steps(ladder).fold((0, top), |(steps, _), step| (steps + 1, step));
    let last_won_clock = RULE_PLIES - bottom.budget.max(1);
    let outcomes = steps + u8::from(last_won_clock < RULE_PLIES - 1);
    let longest_clock = if steps == 1 { 0 } else { last_won_clock };
    let place = Reverse(place);
    [(top.moves, 0), (bottom.moves, longest_clock), (outcomes, 0), (bottom.moves - top.moves, 0)]
        .map(|(value, clock)| Some(Extreme { value, place, clock }))
}
