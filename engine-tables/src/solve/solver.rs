//! Takes one slice from layer to layer, chunk by chunk.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;
use shakmaty::Bitboard;

use super::{
    Exits, Frame, Log, Outcomes,
    attack::{Attack, Scratch, Target, clear_wins},
    defence::Defence,
    falls::{Falls, Place},
    journal::Journal,
    layer::{Awake, Layer},
    planes::{Planes, Shape},
};
use crate::{
    Result, Rule,
    index::{Layout, Side},
    row::Row,
    space::{Shelf, Slab, Spill},
};

/// All that a solver has found.
pub(crate) struct Solution {
    pub layers: u16,
    /// By the side to move, one for each [`Log::ROWS`] rows.
    pub logs: [Vec<Log>; 2],
}

impl Solution {
    pub fn blank(layout: &Layout) -> Solution {
        let logs = Side::BOTH.map(|_| vec![Log::default(); layout.rows().div_ceil(Log::ROWS)]);
        Solution { layers: 0, logs }
    }
}

/// Where logs go, and how much of each may stay in memory.
#[derive(Clone, Copy)]
pub(crate) struct Logbook<'a> {
    pub spill: &'a Spill,
    pub bytes_each: usize,
    /// Without logs, all that can be had is [`Solver::outcomes`].
    pub is_kept: bool,
}

pub(crate) struct Solver<'a> {
    pub solution: Solution,
    kernels: Kernels<'a>,
    rule: Rule,
    planes: Slab,
    /// A bit for each row of `win` that fell in the last layer.
    fallen_wins: Vec<Bitboard>,
    /// By chunk, with their file.
    falls: (Vec<Falls>, Arc<Spill>),
    /// Those of the layer before, whose memory the next one uses.
    old_falls: Vec<Falls>,
    /// The first layer, of a slice or after a resumption, looks at every row.
    is_first: bool,
}

struct Kernels<'a> {
    attack: Attack<'a>,
    defence: Defence<'a>,
    shape: Shape<'a>,
    logbook: Logbook<'a>,
}

/// What every chunk reads while the budget grows by one.
struct Pass<'a> {
    previous: Layer<'a>,
    awake: Awake,
    is_first: bool,
}

impl<'a> Solver<'a> {
    /// The most memory that one row's falls can take in one layer.
    const FALL_BYTES: u64 = (size_of::<Row>() + size_of::<Place>()) as u64;

    /// The memory in which a slice is solved with nothing but its logs on disk, at worst.
    pub fn wanted_bytes(layout: &Layout) -> u64 {
        let planes = if layout.pawnless { 2 } else { 3 } * size_of::<Row>() + size_of::<u64>();
        layout.rows() as u64 * (planes as u64 + 2 * Solver::FALL_BYTES)
    }

    /// Goes on from `solution`, which may be blank.
    pub fn new(
        frame: Frame<'a>,
        rule: Rule,
        exits: &'a [Exits; 2],
        logbook: Logbook<'a>,
        mut solution: Solution,
    ) -> Result<Solver<'a>> {
        let kernels = Kernels {
            attack: Attack::new(frame, &exits[Side::Winner]),
            defence: Defence::new(frame, &exits[Side::Loser]),
            shape: Shape::new(frame, &exits[Side::Loser]),
            logbook,
        };
        let (room, piece_rows) = (&logbook.spill.room, kernels.shape.piece_rows());
        let first_falls = (frame.layout.rows() as u64 * Solver::FALL_BYTES / 4).min(room.total / 2);
        let mut planes =
            Shelf::new(room, first_falls).slab(frame.chunks() * piece_rows, piece_rows)?;
        let (spill, is_blank) = (Spill::new(room), solution.layers == 0);
        let chunks = planes
            .pieces()
            .into_par_iter()
            .zip(journals(frame, logbook, &mut solution, 0))
            .enumerate();
        let falls = chunks.map(|(chunk, (mut piece, journals))| {
            let mut falls = piece.fill(|rows| {
                let planes = &mut kernels.shape.cut(chunk, rows);
                dispatch!(frame.level, simd => kernels.start(simd, chunk, planes, journals, is_blank))
            });
            falls.keep(&spill);
            falls
        });
        let falls = falls.collect();
        Ok(Solver {
            solution,
            kernels,
            rule,
            planes,
            fallen_wins: vec![Bitboard::EMPTY; frame.layout.rows().div_ceil(64)],
            falls: (falls, spill),
            old_falls: (0..frame.chunks()).map(|_| Falls::default()).collect(),
            is_first: true,
        })
    }

    /// Solves one more layer, and returns whether another may change anything.
    pub fn step(&mut self) -> Result<bool> {
        if Some(self.solution.layers) == self.rule.plies().map(u16::from) {
            return Ok(false);
        }
        self.solution.layers += 1;
        let budget = self.rule.plies().map_or(0, |_| self.solution.layers as u8);
        let fallen_rows = self.fallen_rows();
        self.make_room_for_falls(fallen_rows);

        let (kernels, frame, is_first) = (&self.kernels, self.kernels.attack.frame, self.is_first);
        let previous = Layer::new(frame, &self.falls.0, &self.falls.1);
        let awake = if is_first { Awake::All } else { kernels.attack.awake_after(&previous) };
        let (pass, spill) = (Pass { previous, awake, is_first }, Spill::new(&self.falls.1.room));
        let chunks = (
            self.planes.pieces(),
            journals(frame, kernels.logbook, &mut self.solution, budget),
            self.fallen_wins.par_chunks_mut(frame.chunk_rows() / 64),
            &mut self.old_falls,
        );
        chunks.into_par_iter().enumerate().for_each_init(
            || Scratch::new(frame.layout),
            |scratch, (number, (mut piece, journals, fallen_wins, falls))| {
                falls.clear();
                let is_awake = |tile| pass.awake.contains(tile);
                if fallen_wins.iter().any(|rows| rows.any()) || frame.chunk_tiles(number).any(is_awake) {
                    piece.update(|rows| {
                        let planes = kernels.shape.cut(number, rows);
                        let chunk = Chunk { number, planes, journals, fallen_wins, falls };
                        dispatch!(frame.level, simd => kernels.advance(simd, &pass, chunk, scratch));
                    });
                }
                falls.keep(&spill);
            },
        );
        spill.room.check()?;
        std::mem::swap(&mut self.falls.0, &mut self.old_falls);
        (self.falls.1, self.is_first) = (spill, false);
        Ok(self.fallen_rows() > 0 || self.fallen_wins.iter().any(|rows| rows.any()))
    }

    /// Who mates with the budget reached so far, by the side to move.
    pub fn outcomes(&mut self, layout: &Arc<Layout>) -> [Outcomes; 2] {
        let (frame, shape) = (self.kernels.attack.frame, self.kernels.shape);
        let mut outcomes = Side::BOTH.map(|_| Outcomes::blank(layout));
        let [wins, losses] = outcomes.each_mut().map(|side| side.runs(frame.chunk_rows()));
        let chunks = (self.planes.pieces(), wins, losses).into_par_iter().enumerate();
        chunks.for_each(|(chunk, (mut piece, wins, losses))| {
            piece.update(|rows| {
                let planes = shape.cut(chunk, rows);
                Outcomes::note(frame.level, planes.win, wins);
                Outcomes::note(frame.level, planes.loss, losses);
            });
        });
        outcomes
    }

    fn fallen_rows(&self) -> usize {
        self.falls.0.iter().map(Falls::len).sum()
    }

    /// A fall is read for every move that leads to it and a plane once a layer, so the planes give way.
    fn make_room_for_falls(&mut self, fallen_rows: usize) {
        let fallen_wins: usize = self.fallen_wins.iter().map(|rows| rows.count()).sum();
        let expected = (fallen_rows.max(fallen_wins) * 5 / 4).min(self.planes.len()) as u64
            * Solver::FALL_BYTES;
        let reused: u64 = self.old_falls.iter().map(Falls::leased_bytes).sum();
        self.planes.make_room(expected.saturating_sub(reused));
    }
}

/// Each chunk's, by the side to move.
fn journals<'a>(
    frame: Frame,
    Logbook { is_kept, .. }: Logbook,
    solution: &'a mut Solution,
    budget: u8,
) -> impl IndexedParallelIterator<Item = [Journal<'a>; 2]> + use<'a> {
    let [wins, losses] =
        solution.logs.each_mut().map(|logs| logs.par_chunks_mut(frame.chunk_rows() / Log::ROWS));
    let journal = move |logs| if is_kept { Journal { budget, logs } } else { Journal::default() };
    wins.zip(losses).map(move |(wins, losses)| [wins, losses].map(journal))
}

/// What one task changes.
struct Chunk<'a, 'b> {
    number: usize,
    planes: Planes<'a>,
    journals: [Journal<'b>; 2],
    fallen_wins: &'a mut [Bitboard],
    falls: &'a mut Falls,
}

impl Kernels<'_> {
    /// Budget 0, where only checkmates count, and then what the logs say of later ones.
    #[inline(always)]
    fn start<S: Simd>(
        &self,
        simd: S,
        chunk: usize,
        planes: &mut Planes,
        mut journals: [Journal; 2],
        is_blank: bool,
    ) -> Falls {
        let frame = self.attack.frame;
        clear_wins(simd, frame, chunk * frame.chunk_rows(), planes.win);
        self.defence.prepare(simd, planes);
        if is_blank {
            self.defence.find_checkmates(simd, planes, &mut journals[Side::Loser]);
        } else {
            planes.loss.fill(Row::NO_MATE);
            for (journal, rows) in journals.iter().zip([&mut *planes.win, planes.loss]) {
                for (log, rows) in journal.logs.iter().zip(rows.chunks_mut(Log::ROWS)) {
                    log.replay(self.logbook.spill, rows);
                }
            }
        }
        self.close(journals);
        self.attack.add_captures(simd, chunk, planes.loss);
        Falls::of_every_mate(simd, frame.layout, planes.loss)
    }

    /// The loser goes first, while `win` is still the last layer. The winner then reads the
    /// last layer's falls, not `loss`. So both update in place, and neither sees the other's news.
    #[inline(always)]
    fn advance<'a, S: Simd>(
        &self,
        simd: S,
        pass: &Pass<'a>,
        chunk: Chunk,
        scratch: &mut Scratch<'a>,
    ) {
        let Chunk { number, mut planes, mut journals, fallen_wins, falls } = chunk;
        let [win_journal, loss_journal] = &mut journals;
        if pass.is_first || fallen_wins.iter().any(|rows| rows.any()) {
            let fallen = (!pass.is_first).then_some(&*fallen_wins);
            self.defence.step(simd, &mut planes, fallen, loss_journal, falls);
        }
        fallen_wins.fill(Bitboard::EMPTY);
        let mut target =
            Target { chunk: number, win: planes.win, fallen: fallen_wins, journal: win_journal };
        self.attack.step(simd, &pass.previous, &pass.awake, pass.is_first, scratch, &mut target);
        self.close(journals);
    }

    fn close(&self, journals: [Journal; 2]) {
        for log in journals.into_iter().flat_map(|journal| journal.logs) {
            log.trim(self.logbook.bytes_each, self.logbook.spill);
        }
    }
}
