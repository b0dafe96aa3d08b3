//! Finished tables as the solver reads them: whole slices at clock 0, for either side to move.

use std::{
    collections::BTreeMap,
    io::ErrorKind,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use fearless_simd::Level;
use quick_cache::{Weighter, unsync::Cache};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    reading::{self, Reading},
    waves::{self, Wave},
};
use crate::{
    Error, Material, Result, Rule,
    format::{Source, TableFile, table_path},
    index::{Half, Layout, Pawns, Side, Slice},
    row::Row,
    solve::{Exits, Finished, Frame, Known, Solver},
    space::{Room, Shelf, Slab},
};

/// Holds the four five-man tables that a pawn can promote to, and the small ones beside them.
pub(super) const CACHE_BYTES: u64 = 900 << 20;

type WaveKey = (Half, Side, u32);

#[derive(Clone)]
struct WaveBytes;

impl Weighter<WaveKey, Arc<Wave>> for WaveBytes {
    fn weight(&self, _: &WaveKey, wave: &Arc<Wave>) -> u64 {
        wave.values().map(|slice| (slice.rows.len() * size_of::<Row>()) as u64).sum()
    }
}

pub(super) struct Store<'a> {
    folder: &'a Path,
    pub rule: Rule,
    pub level: Level,
    pub room: Arc<Room>,
    cancel: &'a AtomicBool,
    /// What finished slices leave to the solver.
    spare: u64,
    slices: FxHashMap<Half, BTreeMap<u32, Vec<Pawns>>>,
    cache: Cache<WaveKey, Arc<Wave>, WaveBytes>,
    /// What the batch at hand has asked for, so that a wave too big to cache is read once.
    in_use: FxHashMap<WaveKey, Arc<Wave>>,
}

impl<'a> Store<'a> {
    pub fn new(
        folder: &'a Path,
        rule: Rule,
        level: Level,
        room: Arc<Room>,
        cancel: &'a AtomicBool,
    ) -> Store<'a> {
        Store {
            folder,
            rule,
            level,
            cancel,
            spare: 0,
            slices: FxHashMap::default(),
            cache: Cache::with_weighter(CACHE_BYTES.min(room.total / 4), WaveBytes),
            in_use: FxHashMap::default(),
            room,
        }
    }

    /// The solver reads a finished slice once, and its own rows in every layer.
    pub fn leave_room_for(&mut self, layouts: impl Iterator<Item = Layout>) {
        let wanted = |layout| {
            Solver::wanted_bytes(&layout)
                * waves::batch_size(&layout).min(rayon::current_num_threads()) as u64
        };
        self.spare = layouts.map(wanted).max().unwrap_or(0).min(self.room.total / 4 * 3);
    }

    pub fn check_cancel(&self) -> Result<()> {
        if self.cancel.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// For finished slices.
    pub fn shelf(&self) -> Shelf {
        Shelf::new(&self.room, self.spare)
    }

    /// From the widest table that holds the slice; its layout comes with it.
    pub fn get(&mut self, slice: Slice, turn: Side) -> Result<Known> {
        let is_there = |table| table_path(self.folder, table, self.rule).exists();
        let half = slice.half.within(slice.half.table().or_wider(is_there));
        let key = (half, turn, slice.pawns.advancement());
        let wave = match self.in_use.get(&key).or_else(|| self.cache.get(&key)) {
            Some(wave) => wave.clone(),
            None => {
                let outer = std::mem::take(&mut self.in_use);
                let wave = Arc::new(self.load(key)?);
                self.in_use = outer;
                if wave.values().all(|slice| slice.rows.is_all_held()) {
                    self.cache.insert(key, wave.clone());
                }
                wave
            }
        };
        let found = wave.get(&slice.pawns).cloned();
        self.in_use.insert(key, wave);
        found.map(Known::Values).ok_or(Error::Missing(slice.half.table()))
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
        let file = if half.is_hopeless() { None } else { Some(self.open(half.table())?) };

        let (shelf, rule) = (self.shelf(), self.rule);
        let mut wave = Wave::default();
        for batch in slices.chunks(waves::batch_size(&layout)) {
            self.check_cancel()?;
            let rows: Result<Vec<Slab>> = match &file {
                Some(file) if !file.info.stores(half, turn) => {
                    let exits = batch.iter().map(|&pawns| {
                        Exits::new(Slice { half, pawns }, turn, &mut |slice, turn| {
                            self.get(slice, turn)
                        })
                    });
                    let exits: Vec<Exits> = exits.collect::<Result<_>>()?;
                    let derived = batch.par_iter().zip(&exits).map(|(&pawns, exits)| {
                        reading::derive(file, frame(pawns), turn, exits, &shelf)
                    });
                    derived.collect()
                }
                _ => {
                    let read = |&pawns| {
                        Reading::new(file.as_ref(), frame(pawns), turn, rule.fresh_budget())?
                            .onto(&shelf)
                    };
                    batch.par_iter().map(read).collect()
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
        let source = Source::Streamed(table_path(self.folder, material, self.rule));
        TableFile::open(&source, material, self.rule, self.level).map_err(|error| match error {
            Error::Io { cause, .. } if cause.kind() == ErrorKind::NotFound => {
                Error::Missing(material)
            }
            other => other,
        })
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use super::*;
    use crate::{Builder, index::Symmetry};

    #[test]
    fn a_whole_table_gives_the_values_of_a_partial_one() {
        let partial: Material = "KBBvK-opposite".parse().unwrap();
        let slice = Slice { half: Half::new(partial, Color::White), pawns: Pawns::default() };
        let [narrow, wide] = [partial, "KBBvK".parse().unwrap()].map(|table| {
            let (folder, cancel) = (tempfile::tempdir().unwrap(), &AtomicBool::default());
            Builder::new(&folder).build(&[table], |_| {}).unwrap();
            let room = Room::new(1 << 30, folder.path());
            let mut store = Store::new(folder.path(), Rule::Fifty, Level::new(), room, cancel);
            Side::BOTH.map(|turn| match store.get(slice, turn).unwrap() {
                Known::Values(finished) => finished,
                _ => panic!("a table has values"),
            })
        });
        let mut mates = 0;
        for ((narrow, wide), turn) in narrow.iter().zip(&wide).zip(Side::BOTH) {
            let legal = narrow.layout.legal_lanes(slice.pawns, 0..narrow.layout.rows(), turn);
            for (row, kings) in legal.into_iter().enumerate().filter(|(_, kings)| kings.any()) {
                let men = narrow.layout.row_men(slice.pawns, row);
                let (wide_row, symmetry) = wide.layout.row_of(&men, Symmetry::IDENTITY);
                for king in kings {
                    let cell = narrow.rows.row(row).0[king as usize];
                    assert_eq!(cell, wide.rows.row(wide_row).0[symmetry.square(king) as usize]);
                    mates += usize::from(cell == 19);
                }
            }
        }
        assert!(mates > 0);
    }
}
