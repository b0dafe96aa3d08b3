//! What has been counted in a half, and the [`Records`] that the halves make.

use std::{
    cmp::Reverse,
    io::{self, Read, Write},
};

use borsh::{BorshDeserialize, BorshSerialize};
use shakmaty::{ByColor, Color, Square};

use super::listing::{self, Listing};
use crate::{
    Error, Material, Record, Records, Result, Rule, Shares, WinnerRecords,
    index::{Half, Layout, Pawns, Side},
    position::board_fen,
    row::NO_MATE,
    steps::{LadderId, LadderTree, NEVER_MATES},
};

/// The arrays go by the side to move.
#[derive(Clone, Default)]
pub(super) struct Counts {
    pub legal: [u64; 2],
    pub mates: [u64; 2],
    pub distinct_ladders: [u64; 2],
    pub listings: [Listing; 2],
    /// In the order of [`WinnerRecords`].
    extremes: [Option<Extreme>; 4],
}

const LONGEST: usize = 1;

/// The side to move's number, the slice, and the cell in it.
pub(super) type Place = (u8, Pawns, usize);

/// The value, the place and the clock. Of equal values the first place wins, whichever thread saw it.
type Extreme = (u8, Reverse<Place>, u8);

impl Counts {
    /// Each of the `ladders` comes with its first cell, counted from `origin`.
    pub fn note_ladders(
        &mut self,
        rule: Rule,
        tree: &LadderTree,
        ladders: impl Iterator<Item = (LadderId, u16)>,
        (turn, pawns, origin): Place,
    ) {
        // A ladder is built on one with a lower number, so one pass finds its steps and its bottom.
        let mut shapes = vec![(0u8, tree.top(NEVER_MATES)); tree.len()];
        for ladder in 1..tree.len() as LadderId {
            let (steps, bottom) = shapes[tree.below(ladder) as usize];
            shapes[ladder as usize] =
                (steps + 1, if steps == 0 { tree.top(ladder) } else { bottom });
        }
        // Extremes as numbers, which compare faster. None is 0, since each ends in a 1.
        let mut best = [0u64; 4];
        for (ladder, cell) in ladders {
            let (top, (steps, bottom)) = (tree.top(ladder), shapes[ladder as usize]);
            let last_won_clock = rule.fresh_budget() - bottom.budget.max(1);
            let values = [
                (top.moves, 0),
                (bottom.moves, if steps == 1 { 0 } else { last_won_clock }),
                (steps + u8::from(bottom.budget > 1), 0),
                (bottom.moves - top.moves, 0),
            ];
            for (best, (value, clock)) in best.iter_mut().zip(values) {
                let number =
                    u64::from(value) << 32 | u64::from(!cell) << 16 | u64::from(clock) << 8;
                *best = (number | 1).max(*best);
            }
        }
        self.keep_extremes(best.map(|number| {
            let place = (turn, pawns, origin + usize::from(!(number >> 16) as u16));
            (number != 0).then_some(((number >> 32) as u8, Reverse(place), (number >> 8) as u8))
        }));
    }

    pub fn add(&mut self, other: &Counts) {
        self.keep_extremes(other.extremes);
        for turn in Side::BOTH {
            self.legal[turn] += other.legal[turn];
            self.mates[turn] += other.mates[turn];
            self.listings[turn].add(&other.listings[turn]);
        }
    }

    /// A mate one move longer than the greatest cell would have been taken for no mate.
    pub fn check_lengths(&self, material: Material) -> Result<()> {
        match self.extremes[LONGEST] {
            Some((moves, ..)) if moves == NO_MATE - 1 => Err(Error::MateTooLong(material)),
            _ => Ok(()),
        }
    }

    pub fn save(&self, notes: &mut impl Write) -> io::Result<()> {
        let extremes = self
            .extremes
            .map(|kept| kept.map(|(value, Reverse(place), clock)| (value, place, clock)));
        (self.legal, self.mates, self.distinct_ladders, &self.listings, extremes).serialize(notes)
    }

    pub fn load(notes: &mut impl Read) -> io::Result<Counts> {
        let (legal, mates, distinct_ladders, listings) =
            BorshDeserialize::deserialize_reader(notes)?;
        let extremes = <[Option<(u8, Place, u8)>; 4]>::deserialize_reader(notes)?;
        let extremes =
            extremes.map(|kept| kept.map(|(value, place, clock)| (value, Reverse(place), clock)));
        Ok(Counts { legal, mates, distinct_ladders, listings, extremes })
    }

    fn keep_extremes(&mut self, others: [Option<Extreme>; 4]) {
        for (kept, other) in self.extremes.iter_mut().zip(others) {
            *kept = other.max(*kept);
        }
    }

    fn winner_records(&self, layout: &Layout, winner: Color) -> Option<WinnerRecords> {
        let [longest_fresh, longest, most_outcomes, highest_cost] = self.extremes.map(|extreme| {
            let (value, Reverse((turn, pawns, cell)), clock) = extreme?;
            let (board, commoners) =
                layout.row_men(pawns, cell / 64).board(Square::ALL[cell % 64], winner);
            let (board, turn) =
                (board_fen(&board, commoners), winner ^ (turn == Side::Loser as u8));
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

pub(super) fn records<'a>(
    material: Material,
    rule: Rule,
    halves: impl Iterator<Item = (Half, &'a Counts)>,
) -> Records {
    let (mut winners, mut shares) = (ByColor::default(), ByColor::<Shares>::default());
    let (mut legal, mut listings) = (ByColor::<u64>::default(), ByColor::<[Listing; 2]>::default());
    for (half, counts) in halves {
        for winner in Color::ALL.into_iter().filter(|&color| Half::new(material, color) == half) {
            winners[winner] = counts.winner_records(&Layout::new(half), winner);
            shares[winner].wins = counts.mates[Side::Winner];
            shares[!winner].losses = counts.mates[Side::Loser];
            for (turn, color) in [(Side::Winner, winner), (Side::Loser, !winner)] {
                legal[color] = counts.legal[turn];
                listings[color][turn] = counts.listings[turn].clone();
                shares[color].distinct_ladders += counts.distinct_ladders[turn];
            }
        }
    }
    for (shares, legal) in shares.iter_mut().zip(legal) {
        shares.draws = legal - shares.wins - shares.losses;
        shares.distinct_ladders += u64::from(shares.draws > 0);
    }
    let ladders =
        ByColor::new_with(|color| listing::list(rule, &listings[color], shares[color].draws));
    Records { winners, shares, ladders }
}
