//! The winner's half of a layer: the least of the losses that a move reaches.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::{Bitboard, Square, attacks};

use super::{
    Exits, Frame,
    falls::Falls,
    journal::Journal,
    layer::{Awake, Layer},
    winner_moves::{WinnerMove, for_each_winner_move},
};
use crate::{
    index::{Layout, Men, Side, Symmetry},
    row::{Cells, Row},
};

pub(super) struct Attack<'a> {
    pub frame: Frame<'a>,
    exits: &'a Exits,
    /// For each symmetry and each row of a turned sheet, the row before turning.
    unfolded_offsets: Vec<Vec<u32>>,
}

/// What one thread needs for a step.
pub(super) struct Scratch {
    offers: Offers,
    /// Takes the falls of a sheet that are on disk.
    fetched: Falls,
}

/// The least loss found so far for each row of one sheet. Between sheets it is blank.
struct Offers {
    /// One spare row at the end takes the blocked moves, which saves a branch.
    least: Vec<Row>,
    /// A byte for each row, not 0 if a move reached it.
    touched: Vec<Row>,
}

impl Scratch {
    pub fn new(layout: &Layout) -> Scratch {
        let rows = layout.sheet_rows() + 1;
        let offers =
            Offers { least: vec![Row::NO_MATE; rows], touched: vec![Row::ZERO; rows.div_ceil(64)] };
        Scratch { offers, fetched: Falls::default() }
    }
}

impl Offers {
    #[inline(always)]
    fn offer<S: Simd>(&mut self, offset: usize, loss: u8x64<S>) {
        let least = &mut self.least[offset];
        *least = Row::of(least.load(loss.simd).min(loss));
        self.touched[offset / 64].0[offset % 64] = 1;
    }
}

/// The chunk of `win` that a step updates, and where it reports the falls.
pub(super) struct Target<'a, 'b> {
    pub chunk: usize,
    pub win: &'a mut [Row],
    /// A bit for each row.
    pub fallen: &'a mut [Bitboard],
    pub journal: &'a mut Journal<'b>,
}

/// No legal position is won yet, in the rows from `first` on.
#[inline(always)]
pub(crate) fn clear_wins<S: Simd>(simd: S, frame: Frame, first: usize, win: &mut [Row]) {
    let legal = frame.layout.legal_lanes(frame.pawns, first..first + win.len(), Side::Winner);
    for (row, lanes) in win.iter_mut().zip(legal) {
        *row = Row::of(u8x64::marking(simd, lanes));
    }
}

/// Whether no lane can fall any more, as in most rows of a large force against a bare king.
/// Every checkmate is offered in the `first` step, so no later one betters a mate in 2.
#[inline(always)]
fn is_final<S: Simd>(win: u8x64<S>, own: Bitboard, first: bool) -> bool {
    let shortest = u8x64::splat(win.simd, if first { 1 } else { 2 });
    win.lanes_unlike(win.min(shortest)).is_subset(own)
}

impl<'a> Attack<'a> {
    pub fn new(frame: Frame<'a>, exits: &'a Exits) -> Attack<'a> {
        let layout = frame.layout;
        let unfold = |symmetry: Symmetry| {
            let mut men = Men::new(Square::A1, frame.pawns);
            let mut offsets = vec![0; layout.sheet_rows()];
            for offset in 0..layout.sheet_rows() {
                layout.place(&mut men, Side::Loser, offset);
                offsets[layout.placement_of(&men, Side::Loser, symmetry)] = offset as u32;
            }
            offsets
        };
        let symmetries = Symmetry::ALL.into_iter().filter(|_| layout.pawnless);
        Attack { frame, exits, unfolded_offsets: symmetries.map(unfold).collect() }
    }

    /// Rows where a winner's man shares a square with a loser's hold no position, so they get
    /// the loss after that capture. Captures are then moves like any other.
    #[inline(always)]
    pub fn add_captures<S: Simd>(&self, simd: S, chunk: usize, loss: &mut [Row]) {
        let Frame { layout, pawns, .. } = self.frame;
        let sheets = self.frame.chunk_sheets(chunk);
        for (sheet, rows) in sheets.zip(loss.chunks_mut(layout.sheet_stride)) {
            let mut men = layout.sheet_men(pawns, sheet);
            if !layout.is_sheet_used(&men, sheet) {
                continue;
            }
            for (offset, row) in rows[..layout.sheet_rows()].iter_mut().enumerate() {
                layout.place(&mut men, Side::Loser, offset);
                let shared = men.side(Side::Winner) & men.side(Side::Loser);
                if let Some(square) = shared.single_square()
                    && !pawns.of(Side::Winner).contains(square)
                    && layout.stand_apart(&men, Side::Loser)
                    && let Some(child) = self.exits.capture(&men, square)
                {
                    *row = Row::of(child.row(simd, &men.without(Side::Loser, square)));
                }
            }
        }
    }

    /// A least value can only be lowered by a row that fell, so only those are read.
    /// Pawn moves are constants, and count in the `first` step.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        previous: &Layer,
        awake: &Awake,
        first: bool,
        scratch: &mut Scratch,
        target: &mut Target,
    ) {
        if previous.is_empty && !first {
            return;
        }
        let Frame { layout, pawns, .. } = self.frame;
        for (within, sheet) in self.frame.chunk_sheets(target.chunk).enumerate() {
            if !awake.contains(sheet) {
                continue;
            }
            let men = layout.sheet_men(pawns, sheet);
            let own = men.side(Side::Winner);
            if !layout.is_sheet_used(&men, sheet) || own.intersects(pawns.of(Side::Loser)) {
                continue;
            }
            let first_row = within * layout.sheet_stride;
            if layout.sheet_rows() == 1 && is_final(target.win[first_row].load(simd), own, first) {
                continue;
            }
            self.offer_moves(simd, previous, &men, sheet, scratch);
            if first && self.exits.has_pawn_moves() {
                self.offer_pawn_moves(simd, men, scratch);
            }
            self.settle(simd, first_row, own, scratch, target);
        }
    }

    #[inline(always)]
    fn offer_moves<S: Simd>(
        &self,
        simd: S,
        previous: &Layer,
        men: &Men,
        sheet: usize,
        scratch: &mut Scratch,
    ) {
        let (layout, own) = (self.frame.layout, men.side(Side::Winner));
        if layout.sheet_rows() > 1 {
            return for_each_winner_move(
                layout,
                men,
                sheet,
                #[inline(always)]
                |step| self.offer_falls(simd, previous, step, own, scratch),
            );
        }
        // The loser has no piece to stand in the way, and the one row stays in registers.
        let mut least = Row::NO_MATE.load(simd);
        for_each_winner_move(
            layout,
            men,
            sheet,
            #[inline(always)]
            |step| least = least.min(step.symmetry.unfold(previous.only_row(simd, step.sheet))),
        );
        scratch.offers.offer(0, least);
    }

    #[inline(always)]
    fn offer_falls<S: Simd>(
        &self,
        simd: S,
        previous: &Layer,
        step: WinnerMove,
        own: Bitboard,
        scratch: &mut Scratch,
    ) {
        let (places, rows) = previous.of_sheet(step.sheet, &mut scratch.fetched);
        if places.is_empty() {
            return;
        }
        let spare = self.frame.layout.sheet_rows();
        let blocking = own | attacks::between(step.from, step.to);
        if step.symmetry == Symmetry::IDENTITY {
            for (place, row) in places.iter().zip(rows) {
                let blocked = blocking.intersects(place.defenders);
                let offset = std::hint::select_unpredictable(blocked, spare, place.offset as usize);
                scratch.offers.offer(offset, row.load(simd));
            }
        } else {
            let blocking = step.symmetry.squares(blocking);
            let offsets = &self.unfolded_offsets[step.symmetry.number()];
            for (place, row) in places.iter().zip(rows) {
                let blocked = blocking.intersects(place.defenders);
                let offset = offsets[place.offset as usize] as usize;
                let offset = std::hint::select_unpredictable(blocked, spare, offset);
                scratch.offers.offer(offset, step.symmetry.unfold(row.load(simd)));
            }
        }
    }

    #[inline(always)]
    fn offer_pawn_moves<S: Simd>(&self, simd: S, mut men: Men, scratch: &mut Scratch) {
        let layout = self.frame.layout;
        for offset in 0..layout.sheet_rows() {
            layout.place(&mut men, Side::Loser, offset);
            if layout.is_position(&men) {
                scratch.offers.offer(offset, self.exits.best_pawn_move(simd, &men));
            }
        }
    }

    /// Moves what the scratch holds into the sheet that begins at `first_row`.
    #[inline(always)]
    fn settle<S: Simd>(
        &self,
        simd: S,
        first_row: usize,
        own: Bitboard,
        scratch: &mut Scratch,
        target: &mut Target,
    ) {
        let sheet_rows = self.frame.layout.sheet_rows();
        // The lanes under the winner's men hold the king's captures, and must stay.
        let captures = u8x64::marking(simd, own);
        for (word, touched) in scratch.offers.touched.iter_mut().enumerate() {
            let touched = !std::mem::replace(touched, Row::ZERO).load(simd).lanes_holding(0);
            for bit in touched {
                let offset = word * 64 + bit as usize;
                if offset == sheet_rows {
                    break;
                }
                let least = std::mem::replace(&mut scratch.offers.least[offset], Row::NO_MATE);
                let row = first_row + offset;
                let old = target.win[row].load(simd);
                let new = old.min(least.load(simd).saturating_add(1) | captures);
                let lanes = new.lanes_unlike(old);
                if lanes.any() {
                    target.win[row] = Row::of(new);
                    target.fallen[row / 64].0 |= 1 << (row % 64);
                    target.journal.record(row, lanes, new);
                }
            }
        }
    }
}
