//! Writes the value of each position's best promotion, so that a table can answer without those
//! that its promotions lead to.

use std::{
    fs::File,
    io::{self, BufWriter},
};

use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

use super::{folder::Claim, packing::STRETCH_ROWS, store::Store};
use crate::{
    Result, Rule,
    format::{Info, PackedRows, TableWriter},
    index::{Layout, Side, Slice},
    row::{Cells, Row},
    solve::{Exits, Frame},
    steps::Ladders,
};

/// Returns the file's length.
pub(super) fn write(info: Info, store: &mut Store, claim: &Claim, file: &File) -> Result<u64> {
    let mut writer = TableWriter::new(BufWriter::new(file), info).map_err(claim.failed())?;
    for turn in Side::BOTH.into_iter().filter(|&turn| !info.half(turn).is_hopeless()) {
        let (half, mut slices) = (info.half(turn), info.slices(turn));
        let layout = &Layout::new(half);
        slices.sort_by_key(|pawns| pawns.advancement());
        for wave in slices.chunk_by(|one, other| one.advancement() == other.advancement()) {
            for &pawns in wave {
                let supply = &mut |slice, turn| store.get(slice, turn);
                let exits = Exits::quiet_promotions(Slice { half, pawns }, turn, supply)?;
                let frame = Frame { level: store.level, layout, pawns };
                for first in (0..layout.rows()).step_by(STRETCH_ROWS) {
                    store.check_cancel()?;
                    let rows = (first..layout.rows().min(first + STRETCH_ROWS)).into_par_iter();
                    let packed = rows
                        .step_by(PackedRows::ROWS)
                        .map(|first| pack(frame, turn, &exits, first));
                    let packed: io::Result<Vec<_>> = packed.collect();
                    packed
                        .and_then(|packed| writer.add(turn, pawns, first, &packed))
                        .map_err(claim.failed())?;
                }
            }
            store.release();
        }
    }
    store.room.check()?;
    writer
        .finish(&super::counts::records(info.material, info.rule, std::iter::empty()))
        .map_err(claim.failed())
}

fn pack(frame: Frame, turn: Side, exits: &Exits, first: usize) -> io::Result<PackedRows> {
    let Frame { level, layout, pawns } = frame;
    let legal = layout.legal_lanes(pawns, first..layout.rows().min(first + PackedRows::ROWS), turn);
    let mut rows = vec![Row::NO_MATE; legal.len()];
    dispatch!(level, simd => for (at, row) in rows.iter_mut().enumerate().filter(|(at, _)| legal[*at].any()) {
        let best = exits.best_pawn_move(simd, &layout.row_men(pawns, first + at));
        *row = Row::of(match turn {
            Side::Winner => best.saturating_add(1),
            // With no legal promotion there is nothing to say.
            Side::Loser => best.replacing(best.lanes_holding(0), Row::NO_MATE.load(simd)),
        });
    });
    // The values do not depend on the clock.
    PackedRows::new(level, Rule::None, &rows, &legal, &Ladders::new(0))
}
