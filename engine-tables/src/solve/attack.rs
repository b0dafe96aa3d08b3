//! The winner's half of a layer: the least of the losses that a move reaches.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::{Bitboard, attacks};

use super::{
    Exits, Frame,
    falls::Falls,
    journal::Journal,
    layer::{Awake, Layer, Run},
    offers::{Offers, OpenOffers},
    tiles::Tiles,
    winner_moves::for_each_winner_move,
};
use crate::{
    index::{Group, Layout, Men, Side, Symmetry, piece_attacks},
    row::{Cells, Row},
};

pub(super) struct Attack<'a> {
    pub frame: Frame<'a>,
    exits: &'a Exits,
    tiles: Tiles<'a>,
}

/// What one thread needs for a step.
pub(super) struct Scratch<'a> {
    offers: Offers,
    moves: Vec<OuterMove<'a>>,
    /// Takes the falls of a tile that are on disk.
    fetched: Falls,
}

/// A move of an outer man, and some falls that it reaches.
struct OuterMove<'a> {
    run: Run<'a>,
    symmetry: Symmetry,
    path: Bitboard,
}

impl Scratch<'_> {
    pub fn new(layout: &Layout) -> Self {
        let offers = Offers::new(layout.tile_stride);
        Scratch { offers, moves: Vec::new(), fetched: Falls::default() }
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
        Attack { frame, exits, tiles: Tiles::new(frame) }
    }

    pub fn awake_after(&self, layer: &Layer) -> Awake {
        Awake::after(self.frame, &self.tiles.outer, layer)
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
            let own = men.side(Side::Winner);
            for (offset, row) in rows[..layout.sheet_rows()].iter_mut().enumerate() {
                let defenders = layout.place(&mut men, Side::Loser, offset) | pawns.of(Side::Loser);
                if let Some(square) = (own & defenders).single_square()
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
    pub fn step<'b, S: Simd>(
        &self,
        simd: S,
        previous: &Layer<'b>,
        awake: &Awake,
        first: bool,
        scratch: &mut Scratch<'b>,
        target: &mut Target,
    ) {
        if previous.is_empty && !first {
            return;
        }
        let (Frame { layout, pawns, .. }, outer) = (self.frame, &self.tiles.outer);
        let chunk_start = target.chunk * self.frame.chunk_rows();
        for tile in self.frame.chunk_tiles(target.chunk) {
            if !awake.contains(tile) {
                continue;
            }
            let men = outer.sheet_men(pawns, tile);
            let own = men.side(Side::Winner);
            if !outer.is_sheet_used(&men, tile) || own.intersects(pawns.of(Side::Loser)) {
                continue;
            }
            let first_row = (tile * layout.tile_stride).wrapping_sub(chunk_start);
            if layout.tile_stride > 1 {
                self.offer_outer_moves(simd, previous, &men, tile, scratch);
                self.offer_inner_moves(simd, previous, men.occupied(), tile, scratch);
            } else if is_final(target.win[first_row].load(simd), own, first) {
                continue;
            } else {
                scratch
                    .offers
                    .open()
                    .offer(0, least_of_only_row(simd, previous, layout, &men, tile));
            }
            if first && self.exits.has_pawn_moves() {
                self.offer_pawn_moves(simd, tile, scratch.offers.open());
            }
            self.settle(simd, first_row, men.occupied(), &mut scratch.offers, target);
        }
    }

    /// All runs are found before any is read, so that the waits for memory overlap.
    #[inline(always)]
    fn offer_outer_moves<'b, S: Simd>(
        &self,
        simd: S,
        previous: &Layer<'b>,
        men: &Men,
        tile: usize,
        Scratch { offers, moves, fetched }: &mut Scratch<'b>,
    ) {
        /// So many runs ahead of the one being read.
        const LEAD: usize = 2;
        moves.clear();
        for_each_winner_move(
            &self.tiles.outer,
            men,
            tile,
            #[inline(always)]
            |step| {
                let path = attacks::between(step.from, step.to);
                for symmetry in self.tiles.ways_into(step.sheet, step.symmetry) {
                    previous.for_each_run(
                        step.sheet,
                        #[inline(always)]
                        |run| moves.push(OuterMove { run, symmetry, path }),
                    );
                }
            },
        );
        let prefetch = |OuterMove { run, .. }: &OuterMove| run.falls.prefetch(run.rows.start);
        moves.iter().take(LEAD).for_each(prefetch);
        let (mut offers, occupied) = (offers.open(), &self.tiles.occupied[..]);
        for (number, &OuterMove { ref run, symmetry, path }) in moves.iter().enumerate() {
            moves.get(number + LEAD).map(prefetch);
            let (places, rows) = run.read(previous, fetched);
            let unless_blocked = |offset: usize| {
                let is_blocked = path.intersects(occupied[offset]);
                std::hint::select_unpredictable(is_blocked, occupied.len(), offset)
            };
            let offset = |place| run.offset(place);
            if symmetry != Symmetry::IDENTITY {
                let unfolded = self.tiles.unfolded(symmetry);
                let aim = |place| unless_blocked(unfolded[offset(place)] as usize);
                offers.offer_all(
                    places,
                    rows,
                    aim,
                    #[inline(always)]
                    |row| symmetry.unfold(row.load(simd)),
                );
            } else if path.any() {
                offers.offer_all(
                    places,
                    rows,
                    |place| unless_blocked(offset(place)),
                    #[inline(always)]
                    |row| row.load(simd),
                );
            } else {
                offers.offer_all(
                    places,
                    rows,
                    offset,
                    #[inline(always)]
                    |row| row.load(simd),
                );
            }
        }
    }

    /// Each fall of this tile is offered to the rows that a move taken back leads to.
    #[inline(always)]
    fn offer_inner_moves<'b, S: Simd>(
        &self,
        simd: S,
        previous: &Layer<'b>,
        outer_men: Bitboard,
        tile: usize,
        Scratch { offers, fetched, .. }: &mut Scratch<'b>,
    ) {
        let (layout, mut offers) = (self.frame.layout, offers.open());
        let occupied = &self.tiles.occupied[..];
        for &group in self.tiles.inner {
            let mut rows = group;
            rows.stride *= layout.sheet_stride;
            for symmetry in self.tiles.ways_into(tile, Symmetry::IDENTITY) {
                previous.for_each_run(
                    tile,
                    #[inline(always)]
                    |run| {
                        let (places, falls) = run.read(previous, fetched);
                        for (&place, loss) in places.iter().zip(falls) {
                            let offset = match symmetry {
                                Symmetry::IDENTITY => run.offset(place),
                                _ => self.tiles.unfolded(symmetry)[run.offset(place)] as usize,
                            };
                            let loss = symmetry.unfold(loss.load(simd));
                            take_back(
                                &rows,
                                offset,
                                outer_men | occupied[offset],
                                loss,
                                &mut offers,
                            );
                        }
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn offer_pawn_moves<S: Simd>(&self, simd: S, tile: usize, mut offers: OpenOffers) {
        let Frame { layout, pawns, .. } = self.frame;
        let sheets = layout.tile_stride / layout.sheet_stride;
        for within in 0..sheets {
            let mut men = layout.sheet_men(pawns, tile * sheets + within);
            let others = men.occupied();
            for offset in 0..layout.sheet_rows() {
                if layout.is_position(others | layout.place(&mut men, Side::Loser, offset)) {
                    let least = self.exits.best_pawn_move(simd, &men);
                    offers.offer(within * layout.sheet_stride + offset, least);
                }
            }
        }
    }

    /// Moves the offers into the tile that begins at `first_row`, which wraps if it is in the chunk before.
    #[inline(always)]
    fn settle<S: Simd>(
        &self,
        simd: S,
        first_row: usize,
        outer_men: Bitboard,
        offers: &mut Offers,
        target: &mut Target,
    ) {
        let (layout, occupied) = (self.frame.layout, &self.tiles.occupied[..]);
        for word in 0..occupied.len().div_ceil(64) {
            for bit in offers.touched(simd, word) {
                let offset = word * 64 + bit as usize;
                let (least, row) = (offers.take(simd, offset), first_row.wrapping_add(offset));
                let (Some(win), Some(&inner_men)) = (target.win.get_mut(row), occupied.get(offset))
                else {
                    continue;
                };
                // Where two men share a square, or the king would, the loser's captures must stay.
                let squares = outer_men | inner_men;
                let kept = if layout.is_position(squares) { squares } else { Bitboard::FULL };
                let old = win.load(simd);
                let new = old.min(least.saturating_add(1) | u8x64::marking(simd, kept));
                let lanes = new.lanes_unlike(old);
                if lanes.any() {
                    *win = Row::of(new);
                    target.fallen[row / 64].0 |= 1 << (row % 64);
                    target.journal.record(row, lanes, new);
                }
            }
        }
    }
}

/// The stride of the `group` is in rows.
#[inline(always)]
fn take_back<S: Simd>(
    group: &Group,
    offset: usize,
    occupied: Bitboard,
    loss: u8x64<S>,
    offers: &mut OpenOffers,
) {
    let set = group.squares(offset);
    let base = offset - group.part(set);
    for to in set {
        let origins = piece_attacks(group.kind, to, occupied) & !occupied;
        if group.men == 1 {
            for from in origins {
                offers.offer(base + from as usize * group.stride, loss);
            }
        } else {
            for from in origins {
                offers.offer(base + group.part(set.without(to).with(from)), loss);
            }
        }
    }
}

/// For a tile of one row, which stays in registers.
#[inline(always)]
fn least_of_only_row<S: Simd>(
    simd: S,
    previous: &Layer,
    layout: &Layout,
    men: &Men,
    tile: usize,
) -> u8x64<S> {
    let mut least = Row::NO_MATE.load(simd);
    for_each_winner_move(
        layout,
        men,
        tile,
        #[inline(always)]
        |step| least = least.min(step.symmetry.unfold(previous.only_row(simd, step.sheet))),
    );
    least
}
