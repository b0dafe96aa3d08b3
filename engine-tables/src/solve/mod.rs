//! The vector solver: DTM50 for one slice, 64 positions an operation.
//!
//! With a *budget* of `b` plies left before the draw,
//!
//! - `win[b]`, the winner to move, is 1 + the least `loss[b - 1]` over all moves;
//! - `loss[b]`, the loser to move, is the greatest `win[b - 1]` over all moves.
//!
//! A capture or pawn move leaves the slice and reads a finished one at clock 0: a constant.
//! Values only fall as the budget grows, so one array a side is enough, and each fall is one
//! step of that position's ladder.

mod attack;
mod defence;
mod exits;
mod falls;
mod journal;
mod pawn_moves;
mod winner_moves;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

pub(crate) use self::{
    attack::clear_wins,
    exits::{Exits, Finished},
    journal::Log,
};
use self::{
    attack::{Attack, Scratch},
    defence::{Defence, Ground},
    falls::{Awake, Falls, Layer},
    journal::Journal,
};
use crate::{
    Result,
    index::{Layout, Pawns, SHEET_ALIGNMENT, Side},
    row::{Row, Rows},
    value::RULE_PLIES,
};

/// A slice to work on, and the instructions to do it with.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub level: Level,
    pub layout: &'a Layout,
    pub pawns: Pawns,
}

impl Frame<'_> {
    /// A chunk is one thread's task. It holds whole sheets, so the loser's moves stay inside it.
    #[inline(always)]
    fn chunk_rows(&self) -> usize {
        self.layout.sheet_stride.max(SHEET_ALIGNMENT)
    }

    #[inline(always)]
    fn chunk_sheets(&self, chunk: usize) -> Range<usize> {
        let sheets = self.chunk_rows() / self.layout.sheet_stride;
        chunk * sheets..self.layout.sheets().min((chunk + 1) * sheets)
    }
}

/// A solved slice, by the side to move.
pub(crate) struct Solution {
    /// The values at clock 0.
    pub rows: [Rows; 2],
    /// One log for each [`Log::ROWS`] rows.
    pub logs: [Vec<Log>; 2],
}

pub(crate) fn solve(frame: Frame, exits: &[Exits; 2]) -> Result<Solution> {
    let attack = Attack::new(frame, &exits[Side::Winner]);
    let defence = Defence::new(frame, &exits[Side::Loser]);
    let mut win = Rows::zeroed(frame.layout.rows())?;
    let mut loss = Rows::zeroed(frame.layout.rows())?;

    let (mut chunks, mut falls): (Vec<Chunk>, Vec<Falls>) = chunks(frame, &mut win, &mut loss)
        .map(|(number, (win, loss))| {
            dispatch!(frame.level, simd => Chunk::start(simd, &attack, &defence, number, win, loss))
        })
        .unzip();
    let mut next_falls = vec![Falls::default(); falls.len()];

    for budget in 1..=RULE_PLIES {
        let previous = Layer::new(frame, &falls);
        let awake = if budget == 1 { Awake::All } else { Awake::after(frame, &falls) };
        let pass = Pass { attack: &attack, defence: &defence, previous, awake, budget };
        chunks.par_iter_mut().zip(&mut next_falls).for_each_init(
            || Scratch::new(frame.layout),
            |scratch, (chunk, falls)| {
                dispatch!(frame.level, simd => chunk.advance(simd, &pass, scratch, falls));
            },
        );
        std::mem::swap(&mut falls, &mut next_falls);
        if falls.iter().all(Falls::is_empty) && chunks.iter().all(|c| c.fallen_wins.is_empty()) {
            break;
        }
    }

    let mut logs = [Vec::new(), Vec::new()];
    for chunk in chunks {
        for (all, journal) in logs.iter_mut().zip(chunk.journals) {
            all.extend(journal.into_logs());
        }
    }
    Ok(Solution { rows: [win, loss], logs })
}

/// The values at clock 0 with `turn` to move, from the other side's at clock 1.
pub(crate) fn derive(frame: Frame, turn: Side, exits: &Exits, mut other: Rows) -> Result<Rows> {
    let mut derived = Rows::zeroed(frame.layout.rows())?;
    match turn {
        Side::Winner => derive_wins(frame, &Attack::new(frame, exits), &mut derived, &mut other),
        Side::Loser => derive_losses(frame, &Defence::new(frame, exits), &mut other, &mut derived),
    }
    Ok(derived)
}

fn derive_wins(frame: Frame, attack: &Attack, win: &mut [Row], loss: &mut [Row]) {
    let falls: Vec<Falls> = chunks(frame, win, loss)
        .map(|(number, (win, loss))| {
            dispatch!(frame.level, simd => {
                clear_wins(simd, frame, number * frame.chunk_rows(), win);
                attack.add_captures(simd, number, loss);
                Falls::of_every_mate(simd, frame, loss)
            })
        })
        .collect();
    let previous = Layer::new(frame, &falls);
    win.par_chunks_mut(frame.chunk_rows()).enumerate().for_each_init(
        || Scratch::new(frame.layout),
        |scratch, (number, win)| {
            let mut target = attack::Target {
                chunk: number,
                win,
                fallen: &mut Vec::new(),
                journal: &mut Journal::default(),
            };
            dispatch!(frame.level, simd => attack.step(simd, &previous, &Awake::All, true, scratch, &mut target));
        },
    );
}

fn derive_losses(frame: Frame, defence: &Defence, win: &mut [Row], loss: &mut [Row]) {
    chunks(frame, win, loss).for_each(|(number, (win, loss))| {
        let journal = &mut Journal::default();
        dispatch!(frame.level, simd => {
            let ground = defence.prepare(simd, number, win);
            defence.find_checkmates(simd, &ground, win, loss, journal);
            defence.step(simd, &ground, win, None, loss, journal, &mut Falls::default());
        });
    });
}

fn chunks<'a>(
    frame: Frame,
    win: &'a mut [Row],
    loss: &'a mut [Row],
) -> impl IndexedParallelIterator<Item = (usize, (&'a mut [Row], &'a mut [Row]))> + use<'a> {
    let rows = frame.chunk_rows();
    win.par_chunks_mut(rows).zip(loss.par_chunks_mut(rows)).enumerate()
}

/// What every chunk reads while the budget grows by one.
struct Pass<'a> {
    attack: &'a Attack<'a>,
    defence: &'a Defence<'a>,
    previous: Layer<'a>,
    awake: Awake,
    budget: u8,
}

struct Chunk<'a> {
    number: usize,
    win: &'a mut [Row],
    loss: &'a mut [Row],
    ground: Ground,
    /// The rows of `win` that fell at the last budget.
    fallen_wins: Vec<u32>,
    journals: [Journal; 2],
}

impl<'a> Chunk<'a> {
    /// Budget 0, where only checkmates count.
    #[inline(always)]
    fn start<S: Simd>(
        simd: S,
        attack: &Attack,
        defence: &Defence,
        number: usize,
        win: &'a mut [Row],
        loss: &'a mut [Row],
    ) -> (Chunk<'a>, Falls) {
        let mut journals = [Journal::new(win.len()), Journal::new(win.len())];
        clear_wins(simd, attack.frame, number * attack.frame.chunk_rows(), win);
        let ground = defence.prepare(simd, number, win);
        defence.find_checkmates(simd, &ground, win, loss, &mut journals[Side::Loser]);
        attack.add_captures(simd, number, loss);
        let falls = Falls::of_every_mate(simd, attack.frame, loss);
        let chunk = Chunk { number, win, loss, ground, fallen_wins: Vec::new(), journals };
        (chunk, falls)
    }

    /// The loser goes first, while `win` is still the last layer. The winner then reads the
    /// last layer's falls, not `loss`. So both update in place, and neither sees the other's news.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, pass: &Pass, scratch: &mut Scratch, falls: &mut Falls) {
        let first = pass.budget == 1;
        let [win_journal, loss_journal] = &mut self.journals;
        win_journal.budget = pass.budget;
        loss_journal.budget = pass.budget;

        falls.clear();
        let fallen = (!first).then_some(&self.fallen_wins[..]);
        pass.defence.step(simd, &self.ground, self.win, fallen, self.loss, loss_journal, falls);

        self.fallen_wins.clear();
        let mut target = attack::Target {
            chunk: self.number,
            win: self.win,
            fallen: &mut self.fallen_wins,
            journal: win_journal,
        };
        pass.attack.step(simd, &pass.previous, &pass.awake, first, scratch, &mut target);
    }
}
