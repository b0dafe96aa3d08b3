//! Gets one node's outcomes, from the generator's kernels or from a table.

use std::sync::Arc;

use fearless_simd::Level;
use once_cell::sync::OnceCell;
use rayon::prelude::*;

use super::{
    Watch,
    node::{self, Link, Node, Source, Trust},
    plan::movers,
};
use crate::{
    Error, Result, Rule, Tablebase,
    build::reading::{self, Reading},
    index::{Layout, Side, Slice},
    row::Row,
    solve::{Exits, Frame, Log, Logbook, Outcomes, Solution, Solver},
    space::{Room, Shelf, Spill},
};

pub(super) struct Work<'a> {
    pub tables: &'a Tablebase,
    pub watch: &'a Watch<'a>,
    pub slice: Slice,
    pub source: Source,
    pub layout: &'a Arc<Layout>,
    pub links: Vec<Link>,
    pub keeps_logs: bool,
}

impl Work<'_> {
    pub fn run(self) -> Result<Node> {
        let movers = movers(self.tables, self.slice, self.source)?;
        let exits = node::exits(self.slice, &movers, &self.links)?;

        // Plans keep within the bound on memory, so nothing goes to disk.
        let room = Room::new(u64::MAX, &std::env::temp_dir());
        let frame = Frame { level: Level::new(), layout: self.layout, pawns: self.slice.pawns };
        let trust = |side| self.links.iter().map(|link| link.trust(side)).max();
        let mut node = Node {
            slice: self.slice,
            source: self.source,
            links: Vec::new(),
            outcomes: [None, None],
            trust: Side::BOTH.map(|side| trust(side).unwrap_or(Trust::Proved)),
            settled: Rule::Fifty.fresh_budget(),
            longest: 0,
            logs: OnceCell::new(),
        };
        match self.source {
            Source::Solved => self.solve(frame, &exits, &room, &mut node)?,
            Source::Read(turn) => self.read(frame, turn, exits.first(), &room, &mut node)?,
        }
        room.check()?;
        Ok(Node { links: self.links, ..node })
    }

    fn solve(
        &self,
        frame: Frame,
        exits: &[Exits],
        room: &Arc<Room>,
        node: &mut Node,
    ) -> Result<()> {
        let exits = exits.as_array().expect("both sides move in a slice that is solved");
        let logbook =
            Logbook { spill: &Spill::new(room), bytes_each: usize::MAX, is_kept: self.keeps_logs };
        let mut solver =
            Solver::new(frame, Rule::Fifty, exits, logbook, Solution::blank(frame.layout))?;
        while solver.step()? {
            if (self.watch.is_stopped)() {
                return Err(Error::Cancelled);
            }
        }
        node.outcomes = solver.outcomes(self.layout).map(|outcomes| Some(Arc::new(outcomes)));
        node.settled = solver.solution.layers as u8;
        // Within the slice, then perhaps the capture of a new piece or en passant, then beyond.
        let beyond = self.links.iter().filter_map(|link| match link {
            Link::Node(child) => Some(child.longest),
            _ => None,
        });
        node.longest = beyond.max().unwrap_or(0) + solver.solution.layers.div_ceil(2) + 1;
        if self.keeps_logs {
            node.logs = solver.solution.into();
        }
        Ok(())
    }

    fn read(
        &self,
        frame: Frame,
        turn: Side,
        exits: Option<&Exits>,
        room: &Arc<Room>,
        node: &mut Node,
    ) -> Result<()> {
        let file = self.tables.open(self.slice.half.table())?.file;
        let mut outcomes = Outcomes::blank(self.layout);
        if let Some(exits) = exits {
            let mut rows = reading::derive(file, frame, turn, exits, &Shelf::new(room, 0))?;
            let runs = (rows.pieces(), outcomes.runs(frame.chunk_rows())).into_par_iter();
            runs.for_each(|(mut piece, run)| {
                piece.update(|rows| Outcomes::note(frame.level, rows, run))
            });
        } else {
            let stored = Reading::new(Some(file), frame, turn, file.info.rule.fresh_budget())?;
            let runs = outcomes.runs(Log::ROWS).enumerate();
            runs.try_for_each_init(Vec::new, |rows, (number, run)| {
                rows.resize(run.len(), Row::ZERO);
                stored.fill(number * Log::ROWS, rows)?;
                Outcomes::note(frame.level, rows, run);
                if (self.watch.is_stopped)() { Err(Error::Cancelled) } else { Ok(()) }
            })?;
        }
        node.outcomes[turn] = Some(Arc::new(outcomes));
        let records = file.records.winners.iter().flatten();
        node.longest = records.map(|records| records.longest_fresh.value).max().unwrap_or(0);
        Ok(())
    }
}
