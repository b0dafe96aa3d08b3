//! Finished tables as the solver reads them: whole slices at clock 0, for either side to move.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use fearless_simd::Level;
use quick_cache::{Weighter, unsync::Cache};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::waves::{self, Wave};
use crate::{
    Error, Material, Result,
    format::{FRESH_ROWS, LADDER_ROWS, Source, TableFile, table_path},
    index::{Half, Layout, Pawns, Side, Slice},
    row::{NO_MATE, Row, Rows},
    solve::{self, Exits, Finished, Frame},
    steps,
    value::RULE_PLIES,
};

/// Holds the four five-man tables that a pawn can promote to, and the small ones beside them.
const CACHE_BYTES: u64 = 900 << 20;

type WaveKey = (Half, Side, u32);

#[derive(Clone)]
struct WaveBytes;

impl Weighter<WaveKey, Arc<Wave>> for WaveBytes {
    fn weight(&self, _: &WaveKey, wave: &Arc<Wave>) -> u64 {
        wave.values().map(|slice| size_of_val(&slice.rows[..]) as u64).sum()
    }
}

pub(super) struct Store<'a> {
    folder: &'a Path,
    pub level: Level,
    slices: FxHashMap<Half, BTreeMap<u32, Vec<Pawns>>>,
    cache: Cache<WaveKey, Arc<Wave>, WaveBytes>,
    /// What the batch at hand has asked for, so that a wave too big to cache is read once.
    in_use: FxHashMap<WaveKey, Arc<Wave>>,
}

impl<'a> Store<'a> {
    pub fn new(folder: &'a Path, level: Level) -> Store<'a> {
        Store {
            folder,
            level,
            slices: FxHashMap::default(),
            cache: Cache::with_weighter(CACHE_BYTES, WaveBytes),
            in_use: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, slice: Slice, turn: Side) -> Result<Arc<Finished>> {
        let key = (slice.half, turn, slice.pawns.advancement());
        let wave = match self.in_use.get(&key).or_else(|| self.cache.get(&key)) {
            Some(wave) => wave.clone(),
            None => {
                let outer = std::mem::take(&mut self.in_use);
                let wave = Arc::new(self.load(key)?);
                self.in_use = outer;
                self.cache.insert(key, wave.clone());
                wave
            }
        };
        let found = wave.get(&slice.pawns).cloned();
        self.in_use.insert(key, wave);
        found.ok_or(Error::Missing(slice.half.table().0))
    }

    /// Lets go of all that the cache has no room for.
    pub fn release(&mut self) {
        self.in_use.clear();
    }

    fn load(&mut self, (half, turn, advancement): WaveKey) -> Result<Wave> {
        let slices = self.slices.entry(half).or_insert_with(|| waves::waves(half));
        let slices = slices.get(&advancement).cloned().unwrap_or_default();
        let (level, layout) = (self.level, Arc::new(Layout::new(half)));
        let frame = |pawns| Frame { level, layout: &layout, pawns };
        let file = if half.is_hopeless() { None } else { Some(self.open(half.table().0)?) };

        let mut wave = Wave::default();
        for batch in slices.chunks(waves::batch_size(&layout)) {
            let rows: Result<Vec<Rows>> = match &file {
                Some(file) if !file.stores(half, turn) => {
                    let exits = batch.iter().map(|&pawns| {
                        Exits::new(Slice { half, pawns }, turn, &mut |slice, turn| {
                            self.get(slice, turn)
                        })
                    });
                    let exits: Vec<Exits> = exits.collect::<Result<_>>()?;
                    let derived = batch.par_iter().zip(&exits).map(|(&pawns, exits)| {
                        let other = read(Some(file), frame(pawns), !turn, RULE_PLIES - 1)?;
                        solve::derive(frame(pawns), turn, exits, other)
                    });
                    derived.collect()
                }
                _ => {
                    let stored = batch.par_iter();
                    stored
                        .map(|&pawns| read(file.as_ref(), frame(pawns), turn, RULE_PLIES))
                        .collect()
                }
            };
            for (&pawns, rows) in batch.iter().zip(rows?) {
                let layout = layout.clone();
                wave.insert(pawns, Arc::new(Finished { layout, rows }));
            }
        }
        Ok(wave)
    }

    fn open(&self, material: Material) -> Result<TableFile> {
        TableFile::open(&Source::File(table_path(self.folder, material)), material, self.level)
    }
}

/// A stored slice with so many plies left. With no file, nobody mates.
fn read(file: Option<&TableFile>, frame: Frame, turn: Side, budget: u8) -> Result<Rows> {
    let mut stored = None;
    if let Some((file, part)) = file.and_then(|file| Some((file, file.part(turn)?))) {
        let slice = part.find(frame.pawns).ok_or(Error::Missing(file.info.material))?;
        stored = Some((file, part, slice));
    }
    let mut all = Rows::zeroed(frame.layout.rows())?;
    all.par_chunks_mut(LADDER_ROWS).enumerate().try_for_each(|(number, rows)| {
        let first = number * LADDER_ROWS;
        let (mut settled, mut fresh) = (0, Vec::new());
        for (first, rows) in (first..).step_by(FRESH_ROWS).zip(rows.chunks_mut(FRESH_ROWS)) {
            let block =
                stored.map(|(file, part, slice)| file.fresh(part, slice, first)).transpose()?;
            let block = block.flatten();
            match &block {
                Some(block) => {
                    rows.copy_from_slice(&block.rows);
                    settled = settled.max(block.settled);
                }
                None => fill_without_mates(frame, first, turn, rows),
            }
            fresh.push(block);
        }
        if let Some((file, part, slice)) = stored.filter(|_| budget < settled) {
            let ladders = file
                .ladders(part, slice, first, |row| Ok(fresh[(row - first) / FRESH_ROWS].clone()))?;
            for (at, row) in rows.iter_mut().enumerate() {
                // A mate that fits in the budget stays as it is.
                let may_not_fit = |cell: u8| cell != NO_MATE && cell > budget / 2;
                for (lane, cell) in
                    row.0.iter_mut().enumerate().filter(|(_, cell)| may_not_fit(**cell))
                {
                    *cell = steps::cell_at(file.steps(&ladders, at, lane)?, budget);
                }
            }
        }
        Ok(())
    })?;
    Ok(all)
}

fn fill_without_mates(frame: Frame, first: usize, turn: Side, rows: &mut [Row]) {
    if turn.illegal_cell() == NO_MATE {
        return rows.fill(Row::NO_MATE);
    }
    fearless_simd::dispatch!(frame.level, simd => solve::clear_wins(simd, frame, first, rows));
}
