//! A defending slider's moves from all 64 squares at once, by one pass each way along every line.

use fearless_simd::{prelude::*, u8x64};
use shakmaty::{Bitboard, Square};

use crate::{
    index::{Layout, Side, piece_attacks},
    material::Kind,
    row::Row,
};

pub(super) struct Sweep {
    pub kind: Kind,
    /// Each ray from its far end back.
    steps: Vec<Step>,
}

struct Step {
    from: Square,
    to: Square,
    /// Nothing lies beyond `to`.
    is_at_edge: bool,
}

/// For each square, all ones but in its own lane, where the losing king is in the way. The last is blank.
static PASSES: [Row; 65] = {
    let (mut rows, mut square) = ([Row::NO_MATE; 65], 0);
    while square < 64 {
        rows[square].0[square] = 0;
        square += 1;
    }
    rows[64] = Row::ZERO;
    rows
};

impl Sweep {
    /// It pays from so many rows of the 64 on.
    pub const LEAST_ROWS: usize = 20;

    /// If the loser's innermost piece is a lone slider.
    pub fn of(layout: &Layout) -> Option<Sweep> {
        let kind = layout.groups(Side::Loser).last().filter(|group| group.men == 1)?.kind;
        if !matches!(kind, Kind::Queen | Kind::Rook | Kind::Bishop) {
            return None;
        }
        let mut steps = Vec::new();
        for direction in [1, -1, 7, -7, 8, -8, 9, -9] {
            let next = |from: &Square, direction| {
                let neighbours = piece_attacks(kind, *from, Bitboard::FULL);
                from.offset(direction).filter(|&to| neighbours.contains(to))
            };
            for edge in Square::ALL.into_iter().filter(|square| next(square, direction).is_none()) {
                let mut to = edge;
                while let Some(from) = next(&to, -direction) {
                    steps.push(Step { from, to, is_at_edge: to == edge });
                    to = from;
                }
            }
        }
        Some(Sweep { kind, steps })
    }

    /// For each of its squares, the greatest win that a move reaches. `win` is by its square too,
    /// and holds 0 where it cannot go.
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        win: &[Row; 64],
        others: Bitboard,
        greatest: &mut [Row; 64],
    ) {
        greatest.fill(Row::ZERO);
        let mut ahead = u8x64::splat(simd, 0);
        for &Step { from, to, is_at_edge } in &self.steps {
            let pass =
                std::hint::select_unpredictable(is_at_edge | others.contains(to), 64, to as usize);
            ahead = win[to as usize].load(simd).max(ahead & PASSES[pass].load(simd));
            greatest[from as usize] = Row::of(greatest[from as usize].load(simd).max(ahead));
        }
    }
}
