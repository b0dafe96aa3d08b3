//! All that a table's build has done so far, and the way into a checkpoint and back.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Read, Write},
    sync::Arc,
};

use borsh::{BorshDeserialize, BorshSerialize};
use bytemuck::{cast_slice, cast_slice_mut};

use super::{census::Census, counts::Counts};
use crate::{
    format::{Info, TableWriter},
    index::{Half, Layout, Pawns, Side},
    solve::{Finished, Link, Log, Solution},
    space::{Room, Shelf, Spill},
};

pub(super) struct State<'a> {
    pub writer: TableWriter<BufWriter<&'a File>>,
    /// One for each finished half. The rest is of the next half.
    pub halves: Vec<Counts>,
    pub census: Census,
    pub slices_done: usize,
    /// The finished slices that a pawn's move may still lead to.
    pub solved: BTreeMap<(Pawns, Side), Arc<Finished>>,
}

impl<'a> State<'a> {
    pub fn new(file: &'a File, info: Info, room: &Arc<Room>) -> io::Result<State<'a>> {
        Ok(State {
            writer: TableWriter::new(buffered(file), info)?,
            halves: Vec::new(),
            census: Census::new(info.rule, room),
            slices_done: 0,
            solved: BTreeMap::new(),
        })
    }

    /// `begun` is the slice at hand. Its logs go to their own file, and the notes say only where.
    pub fn save(
        &mut self,
        begun: Option<(&mut Solution, &Spill)>,
        notes: &mut impl Write,
    ) -> io::Result<()> {
        self.writer.save(notes)?;
        (self.halves.len(), self.slices_done, self.solved.len()).serialize(notes)?;
        self.halves.iter().try_for_each(|counts| counts.save(notes))?;
        self.census.save(notes)?;
        for (&(pawns, turn), finished) in &self.solved {
            (pawns, turn as u8).serialize(notes)?;
            (0..finished.rows.len())
                .try_for_each(|row| notes.write_all(&finished.rows.row(row).0))?;
        }
        begun.is_some().serialize(notes)?;
        if let Some((solution, spill)) = begun {
            solution.logs.iter_mut().flatten().for_each(|log| log.trim(0, spill));
            spill.sync();
            (solution.layers, spill.len()).serialize(notes)?;
            let links: Vec<Link> = solution.logs.iter().flatten().map(|log| log.earlier).collect();
            notes.write_all(cast_slice(&links))?;
        }
        Ok(())
    }

    /// Also returns the slice that was at hand, with the length of its logs' file.
    pub fn load(
        file: &'a File,
        info: Info,
        shelf: &Shelf,
        notes: &mut impl Read,
    ) -> io::Result<(State<'a>, Option<(Solution, u64)>)> {
        let writer = TableWriter::resume(buffered(file), info, notes, file)?;
        let (finished_halves, slices_done, solved_slices) =
            <(usize, usize, usize)>::deserialize_reader(notes)?;
        let half =
            Half::to_solve(info.material).nth(finished_halves).ok_or(io::ErrorKind::InvalidData)?;
        let layout = Arc::new(Layout::new(half));
        let halves =
            (0..finished_halves).map(|_| Counts::load(notes)).collect::<io::Result<_>>()?;
        let census = Census::load(info.rule, shelf.room(), notes)?;
        let mut solved = BTreeMap::new();
        for _ in 0..solved_slices {
            let (pawns, turn) = <(Pawns, u8)>::deserialize_reader(notes)?;
            let mut rows = shelf.slab(layout.rows(), Log::ROWS).map_err(io::Error::other)?;
            for mut piece in rows.pieces() {
                piece.fill(|rows| notes.read_exact(cast_slice_mut(rows)))?;
            }
            solved.insert(
                (pawns, Side::BOTH[usize::from(turn)]),
                Arc::new(Finished { layout: layout.clone(), rows }),
            );
        }
        let mut begun = None;
        if bool::deserialize_reader(notes)? {
            let (layers, log_bytes) = BorshDeserialize::deserialize_reader(notes)?;
            let mut solution = Solution { layers, ..Solution::blank(&layout) };
            for log in solution.logs.iter_mut().flatten() {
                let mut link = Link::default();
                notes.read_exact(bytemuck::bytes_of_mut(&mut link))?;
                *log = Log::from(link);
            }
            begun = Some((solution, log_bytes));
        }
        Ok((State { writer, halves, census, slices_done, solved }, begun))
    }
}

fn buffered(file: &File) -> BufWriter<&File> {
    BufWriter::with_capacity(1 << 20, file)
}
