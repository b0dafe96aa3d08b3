//! Tiles: the runs of sheets that the winner's step works on as one.
//!
//! A tile holds every placement of the loser's pieces and of the winner's *inner* ones. The
//! *outer* men's moves lead from tile to tile, and so read long runs of memory.

use shakmaty::{Bitboard, Square};

use super::Frame;
use crate::index::{Group, Layout, Men, Pawns, Side, Symmetry};

pub(super) struct Tiles<'a> {
    /// Its sheets are the tiles.
    pub outer: Layout,
    pub inner: &'a [Group],
    /// By row of a tile, the squares of the inner pieces and the loser's.
    pub occupied: Vec<Bitboard>,
    /// For each symmetry and each row of a turned tile, the row before turning.
    unfolded: Vec<Vec<u32>>,
    /// By tile, whether transposing leaves its outer men in place and so only shuffles its sheets.
    is_own_twin: Vec<bool>,
}

impl<'a> Tiles<'a> {
    pub fn new(Frame { layout, pawns, .. }: Frame<'a>) -> Tiles<'a> {
        let outer = layout.of_tiles();
        let inner = &layout.groups(Side::Winner)[outer.groups(Side::Winner).len()..];
        let sheets = layout.tile_stride / layout.sheet_stride;
        let rows = || {
            (0..sheets * layout.sheet_rows()).map(|row| {
                let (sheet, offset) = layout.split_row(row);
                let mut men = Men::new(Square::A1, Pawns::default());
                layout.place(&mut men, Side::Loser, offset);
                for group in inner {
                    men[(Side::Winner, group.kind)] = group.squares(sheet);
                }
                men
            })
        };
        let unfold = |symmetry: Symmetry| {
            let mut before = vec![0; sheets * layout.sheet_rows()];
            for (row, men) in (0..).zip(rows()) {
                let part =
                    |group: &Group| group.part(symmetry.squares(men[(Side::Winner, group.kind)]));
                let sheet: usize = inner.iter().map(part).sum();
                before[sheet * layout.sheet_stride
                    + layout.placement_of(&men, Side::Loser, symmetry)] = row;
            }
            before
        };
        let twins = if layout.pawnless && !inner.is_empty() { outer.sheets() } else { 0 };
        Tiles {
            inner,
            occupied: rows()
                .map(|men| men.pieces(Side::Winner) | men.pieces(Side::Loser))
                .collect(),
            unfolded: Symmetry::ALL.into_iter().filter(|_| layout.pawnless).map(unfold).collect(),
            is_own_twin: (0..twins).map(|tile| outer.is_own_twin(pawns, tile)).collect(),
            outer,
        }
    }

    /// The ways to turn the board that lead into a tile, given one. Of two twin sheets only one
    /// is used, so a tile that holds both is read both ways.
    #[inline(always)]
    pub fn ways_into(&self, tile: usize, one: Symmetry) -> impl Iterator<Item = Symmetry> {
        let ways = 1 + usize::from(self.is_own_twin.get(tile) == Some(&true));
        [one, one.then_transposed()].into_iter().take(ways)
    }

    #[inline(always)]
    pub fn unfolded(&self, symmetry: Symmetry) -> &[u32] {
        &self.unfolded[symmetry.number()]
    }
}
