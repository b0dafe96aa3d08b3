//! Solves one table, wave by wave, and writes it.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use fearless_simd::dispatch;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shakmaty::Color;

use super::{
    census::{Census, HalfCensus},
    plan::halves,
    store::Store,
    waves,
};
use crate::{
    Error, Material, Result,
    format::{LADDER_ROWS, PackedRows, TableWriter},
    index::{Half, Layout, Pawns, Side, Slice},
    row::Rows,
    solve::{self, Exits, Finished, Frame, Log, Solution},
};

const _: () = assert!(Log::ROWS == LADDER_ROWS, "each log becomes one block of ladders");

type Writer<'a> = TableWriter<BufWriter<&'a File>>;

/// Returns the file's length. `path` is for messages. `advanced` hears of each batch of
/// rows, and of the time that solving it took.
pub(super) fn build(
    material: Material,
    store: &mut Store,
    file: &File,
    path: &Path,
    advanced: &mut dyn FnMut(u64, Duration),
) -> Result<u64> {
    let output = BufWriter::with_capacity(1 << 20, file);

    let mut writer =
        TableWriter::new(output, material, side_to_store(material)).map_err(Error::io(path))?;
    let mut census = Census::new(material);
    for half in halves(material) {
        let counted = build_half(half, store, &mut writer, path, advanced)?;
        census.add(counted)?;
    }
    writer.finish(&census.into_records()).map_err(Error::io(path))
}

/// The side to move that packs smaller, as a rule. With a clear lead that is the leader, whose
/// mates are shorter and ladders simpler. In a close ending it is the defender, who mostly draws.
fn side_to_store(material: Material) -> Color {
    const CLOSE: u32 = 3;
    let [white, black] = Color::ALL.map(|color| material.force(color));
    let is_close = black.men() > 0 && white.points() - black.points() <= CLOSE;
    let white_defends = white.men() == 1 && white.points() <= CLOSE;
    Color::from_white(!is_close || white_defends)
}

fn build_half(
    half: Half,
    store: &mut Store,
    writer: &mut Writer,
    path: &Path,
    advanced: &mut dyn FnMut(u64, Duration),
) -> Result<HalfCensus> {
    let (level, layout) = (store.level, Arc::new(Layout::new(half)));
    let stored = Side::BOTH.map(|turn| writer.stores(half, turn));
    let census = HalfCensus::new(half);
    let mut solved: FxHashMap<(Pawns, Side), Arc<Finished>> = FxHashMap::default();

    for (advancement, slices) in waves::waves(half).into_iter().rev() {
        // No pawn moves further than two ranks.
        solved.retain(|(pawns, _), _| pawns.advancement() <= advancement + 2);
        for batch in slices.chunks(waves::batch_size(&layout)) {
            let started = Instant::now();
            let mut supply = |slice: Slice, turn| match solved.get(&(slice.pawns, turn)) {
                Some(finished) if slice.half == half => Ok(finished.clone()),
                _ => store.get(slice, turn),
            };
            let mut exits = Vec::new();
            for &pawns in batch {
                let mut of = |mover| Exits::new(Slice { half, pawns }, mover, &mut supply);
                exits.push([of(Side::Winner)?, of(Side::Loser)?]);
            }

            let frame = |pawns| Frame { level, layout: &layout, pawns };
            let solutions = batch
                .par_iter()
                .zip(exits)
                .map(|(&pawns, exits)| solve::solve(frame(pawns), &exits));
            let solutions: Vec<Solution> = solutions.collect::<Result<_>>()?;
            let solving = started.elapsed();

            let packed = batch
                .par_iter()
                .zip(solutions)
                .map(|(&pawns, solution)| pack(frame(pawns), solution, stored, &census));
            let packed: Vec<_> = packed.collect::<io::Result<_>>().map_err(Error::io(path))?;
            for (&pawns, sides) in batch.iter().zip(packed) {
                for (turn, (rows, packed)) in Side::BOTH.into_iter().zip(sides) {
                    if stored[turn] {
                        writer.add_slice(turn, pawns, &packed).map_err(Error::io(path))?;
                    }
                    if half.has_pawns(!turn) {
                        let layout = layout.clone();
                        solved.insert((pawns, turn), Arc::new(Finished { layout, rows }));
                    }
                }
            }
            advanced((batch.len() * layout.rows()) as u64, solving);
        }
        store.release();
    }
    Ok(census)
}

/// For each side to move: its rows, and its blocks if it is `stored`. Both are counted.
fn pack(
    frame: Frame,
    solution: Solution,
    stored: [bool; 2],
    census: &HalfCensus,
) -> io::Result<Vec<(Rows, Vec<PackedRows>)>> {
    let sides = Side::BOTH.into_iter().zip(solution.rows).zip(solution.logs);
    let packed_sides = sides.map(|((turn, all), logs)| {
        let blocks = all.par_chunks(LADDER_ROWS).zip(logs).enumerate();
        let packed = blocks.filter_map(|(number, (rows, log))| {
            let first = number * LADDER_ROWS;
            let span = first..first + rows.len();
            let legal =
                dispatch!(frame.level, _simd => frame.layout.legal_lanes(frame.pawns, span, turn));
            let ladders = log.into_ladders(rows.len());
            census.count(frame, turn, first, rows, &legal, &ladders);
            stored[turn].then(|| PackedRows::new(frame.level, rows, &legal, &ladders))
        });
        let packed = packed.collect::<io::Result<_>>()?;
        Ok((all, packed))
    });
    packed_sides.collect()
}
