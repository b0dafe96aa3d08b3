//! Solves one table, wave by wave, and writes it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek},
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use shakmaty::Color;

use super::{
    Progress,
    census::Census,
    checkpoint::Checkpoint,
    counts,
    folder::Claim,
    packing::{STRETCH_ROWS, Stretch},
    progress::Gauge,
    state::State,
    store::Store,
    waves,
};
use crate::{
    Error, Material, Result,
    format::Info,
    index::{Half, Layout, Pawns, Side, Slice},
    solve::{Exits, Finished, Frame, Known, Log, Logbook, Solution, Solver},
    space::{Shelf, Slab, Spill},
};

pub(super) struct TableBuild<'a, 'b> {
    info: Info,
    store: &'a mut Store<'b>,
    claim: &'a Claim,
    file: &'a File,
    report: &'a mut dyn FnMut(Progress),
    state: State<'a>,
    checkpoint: Checkpoint,
    /// The slice that a checkpoint left unfinished, and the file of its logs.
    begun: Option<(Solution, Arc<Spill>)>,
    solving: Duration,
    gauge: Gauge,
}

impl<'a, 'b> TableBuild<'a, 'b> {
    /// Goes on from a checkpoint if there is a sound one.
    pub fn new(
        store: &'a mut Store<'b>,
        claim: &'a Claim,
        mut file: &'a File,
        interval: Duration,
        report: &'a mut dyn FnMut(Progress),
    ) -> Result<TableBuild<'a, 'b>> {
        let material = claim.material;
        let info = Info {
            material,
            rule: store.rule,
            stored: side_to_store(material),
            is_promotions: false,
        };
        let checkpoint = Checkpoint::new(claim.checkpoint.clone(), interval);
        store.leave_room_for(Half::to_solve(material).map(Layout::new));
        let loaded = checkpoint
            .read()
            .and_then(|mut notes| State::load(file, info, &store.shelf(), &mut notes));
        let (state, begun) = match loaded {
            Ok(loaded) => {
                report(Progress::Resumed(material));
                loaded
            }
            Err(cause) if is_absent_or_damaged(&cause) => {
                let blank = file.rewind().and_then(|()| State::new(file, info, &store.room));
                (blank.map_err(claim.failed())?, None)
            }
            Err(cause) => return Err(Error::io(&claim.checkpoint)(cause)),
        };
        let begun = begun.and_then(|(solution, bytes)| {
            let is_there = fs::metadata(&claim.logs).is_ok_and(|logs| logs.len() >= bytes);
            let spill = Spill::named(&store.room, &claim.logs, bytes);
            let is_sound =
                is_there && solution.logs.par_iter().flatten().all(|log| log.is_sound(&spill));
            is_sound.then_some((solution, spill))
        });
        Ok(TableBuild {
            info,
            store,
            claim,
            file,
            report,
            state,
            checkpoint,
            begun,
            solving: Duration::ZERO,
            gauge: Gauge::new(material),
        })
    }

    /// Returns the file's length, and the time that went into reading other tables and solving.
    pub fn finish(mut self) -> Result<(u64, Duration)> {
        let material = self.info.material;
        for (number, half) in Half::to_solve(material).enumerate() {
            if number < self.state.halves.len() {
                self.advance(half.rows() as usize);
                continue;
            }
            self.build_half(half)?;
            let census = std::mem::replace(
                &mut self.state.census,
                Census::new(self.info.rule, &self.store.room),
            );
            self.state.halves.push(census.finish());
            self.state.slices_done = 0;
        }
        self.store.room.check()?;
        let records = counts::records(
            material,
            self.info.rule,
            Half::to_solve(material).zip(&self.state.halves),
        );
        let bytes = self.state.writer.finish(&records).map_err(self.claim.failed())?;
        Ok((bytes, self.solving))
    }

    fn build_half(&mut self, half: Half) -> Result<()> {
        let layout = Arc::new(Layout::new(half));
        let mut skipped = self.state.slices_done;
        self.advance(skipped * layout.rows());
        for (advancement, slices) in waves::waves(half).into_iter().rev() {
            let (done, mut left) = slices.split_at(skipped.min(slices.len()));
            skipped -= done.len();
            // No pawn moves further than two ranks.
            self.state.solved.retain(|(pawns, _), _| pawns.advancement() <= advancement + 2);
            // One file for a wave: it may have more batches than a process may have files.
            let shelf = self.store.shelf();
            while !left.is_empty() {
                let size = if self.begun.is_some() { 1 } else { waves::batch_size(&layout) };
                let batch;
                (batch, left) = left.split_at(size.min(left.len()));
                self.build_batch(half, &layout, batch, &shelf)?;
            }
            self.store.release();
        }
        self.state.solved.clear();
        Ok(())
    }

    fn build_batch(
        &mut self,
        half: Half,
        layout: &Arc<Layout>,
        batch: &[Pawns],
        shelf: &Shelf,
    ) -> Result<()> {
        self.store.check_cancel()?;
        let (started, level, rule) = (Instant::now(), self.store.level, self.info.rule);
        let frames: Vec<Frame> =
            batch.iter().map(|&pawns| Frame { level, layout, pawns }).collect();
        let exits: Vec<[Exits; 2]> =
            batch.iter().map(|&pawns| self.exits(Slice { half, pawns })).collect::<Result<_>>()?;
        let room = self.store.room.clone();
        let (begun, spill) = self
            .begun
            .take()
            .unwrap_or_else(|| (Solution::blank(layout), Spill::named(&room, &self.claim.logs, 0)));
        let logs = 2 * batch.len() * layout.rows().div_ceil(Log::ROWS);
        let bytes_each = usize::try_from(room.log_bytes / logs as u64).unwrap_or(usize::MAX);
        let logbook = Logbook { spill: &spill, bytes_each, is_kept: true };

        // Solving is told as half the work, and packing as the other half.
        let mut untold = batch.len() * layout.rows() / 2;
        let mut is_in_checkpoint = begun.layers > 0;
        let solutions = if let ([frame], [exits]) = (&frames[..], &exits[..]) {
            let mut solver = Solver::new(*frame, rule, exits, logbook, begun)?;
            let mut has_more = true;
            while has_more {
                self.store.check_cancel()?;
                has_more = solver.step()?;
                if self.checkpoint.is_due() {
                    self.save(Some((&mut solver.solution, &spill)))?;
                    is_in_checkpoint = true;
                }
                self.advance(untold / 32);
                untold -= untold / 32;
            }
            vec![solver.solution]
        } else {
            let solve = |(&frame, exits)| {
                let mut solver = Solver::new(frame, rule, exits, logbook, Solution::blank(layout))?;
                while solver.step()? {}
                Ok(solver.solution)
            };
            frames.par_iter().zip(&exits).map(solve).collect::<Result<_>>()?
        };
        drop(exits);
        self.solving += started.elapsed();
        self.advance(untold);

        self.pack(half, layout, &frames, solutions, &spill, shelf)?;
        self.state.census.so_far().check_lengths(self.info.material)?;
        self.state.slices_done += batch.len();
        if is_in_checkpoint || self.checkpoint.is_due() {
            self.save(None)?;
        }
        drop(spill);
        // It is mostly not there, and is written over if it stays.
        let _ = fs::remove_file(&self.claim.logs);
        Ok(())
    }

    fn exits(&mut self, slice: Slice) -> Result<[Exits; 2]> {
        let mut supply = |child: Slice, turn| match self.state.solved.get(&(child.pawns, turn)) {
            Some(finished) if child.half == slice.half => Ok(Known::Values(finished.clone())),
            _ => self.store.get(child, turn),
        };
        Ok([
            Exits::new(slice, Side::Winner, &mut supply)?,
            Exits::new(slice, Side::Loser, &mut supply)?,
        ])
    }

    fn pack(
        &mut self,
        half: Half,
        layout: &Arc<Layout>,
        frames: &[Frame],
        solutions: Vec<Solution>,
        logs: &Spill,
        shelf: &Shelf,
    ) -> Result<()> {
        let rule = self.info.rule;
        let is_stored = Side::BOTH.map(|turn| self.info.stores(half, turn));
        let sides = || frames.iter().flat_map(|&frame| Side::BOTH.map(|turn| (frame, turn)));
        let keep = |(_, turn): (Frame, Side)| {
            half.has_pawns(!turn).then(|| shelf.slab(layout.rows(), Log::ROWS)).transpose()
        };
        let mut kept: Vec<Option<Slab>> = sides().map(keep).collect::<Result<_>>()?;

        let all =
            sides().zip(solutions.into_iter().flat_map(|solution| solution.logs)).zip(&mut kept);
        let mut stretches: Vec<Stretch> = all
            .flat_map(|(((frame, turn), logs), kept)| {
                Stretch::all(frame, turn, logs, kept.as_mut())
            })
            .collect();
        for group in stretches.chunks_mut(2 * (STRETCH_ROWS / layout.rows()).max(1)) {
            let census = &self.state.census;
            let packed = group
                .par_iter_mut()
                .map(|stretch| stretch.pack(rule, logs, census, is_stored[stretch.turn]));
            let packed: Vec<_> = packed.collect::<io::Result<_>>().map_err(self.claim.failed())?;
            for (stretch, packed) in
                group.iter().zip(packed).filter(|(stretch, _)| is_stored[stretch.turn])
            {
                self.state
                    .writer
                    .add(stretch.turn, stretch.frame.pawns, stretch.first, &packed)
                    .map_err(self.claim.failed())?;
            }
            self.advance(group.iter().map(Stretch::rows).sum::<usize>() / 4);
        }
        drop(stretches);
        for ((frame, turn), rows) in sides().zip(kept) {
            self.state.solved.extend(rows.map(|rows| {
                ((frame.pawns, turn), Arc::new(Finished { layout: layout.clone(), rows }))
            }));
        }
        self.store.room.check()
    }

    fn save(&mut self, begun: Option<(&mut Solution, &Spill)>) -> Result<()> {
        self.checkpoint.write(|notes| {
            let saved = self.state.save(begun, notes).and_then(|()| self.file.sync_data());
            saved.map_err(Error::io(&self.claim.checkpoint))?;
            self.store.room.check()
        })
    }

    fn advance(&mut self, rows: usize) {
        (self.report)(Progress::Advanced(self.gauge.advance(rows as u64)));
    }
}

/// Any other fault may pass, and is no reason to write over the work done.
fn is_absent_or_damaged(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::InvalidData | ErrorKind::UnexpectedEof)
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
