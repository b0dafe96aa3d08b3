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
    steps::{LadderId, LadderTree},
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
    pub fn note_ladder(&mut self, rule: Rule, tree: &LadderTree, ladder: LadderId, place: Place) {
        let top = tree.top(ladder);
        let (steps, bottom) =
            tree.steps(ladder).fold((0, top), |(steps, _), step| (steps + 1, step));
        let last_won_clock = rule.fresh_budget() - bottom.budget.max(1);
        let outcomes = steps + u8::from(bottom.budget > 1);
        let longest_clock = if steps == 1 { 0 } else { last_won_clock };
        let values = [
            (top.moves, 0),
            (bottom.moves, longest_clock),
            (outcomes, 0),
            (bottom.moves - top.moves, 0),
        ];
        self.keep_extremes(values.map(|(value, clock)| Some((value, Reverse(place), clock))));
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
