//! The slices that an attempt needs and that are not yet solved.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Watch,
    attempt::{Attempt, Size},
    memory::Memory,
    node::{Link, Source},
};
use crate::{
    Error, Result, Tablebase,
    index::{Half, Layout, Side, Slice},
    solve::{Exits, Known, Outcomes, Solver},
};

/// Work is counted in the time that solving one row takes. A slice costs this beside its rows.
const SLICE_WORK: u64 = 200;
/// So many rows are read from a table in the time that one is solved.
const READ_ROWS: u64 = 3;

pub(super) struct Plan {
    /// Each after those that it waits for.
    pub tasks: Vec<Task>,
    pub roots: Vec<Target>,
    pub work: u64,
    /// What the tasks' nodes will hold, and what the largest takes while it is solved.
    pub kept_bytes: u64,
    pub working_bytes: u64,
}

pub(super) struct Task {
    pub slice: Slice,
    pub source: Source,
    pub layout: Arc<Layout>,
    pub exits: Vec<Target>,
    /// The longest chain of tasks that it waits for.
    pub level: u32,
    pub work: u64,
}

#[derive(Clone)]
pub(super) enum Target {
    Done(Link),
    Task(usize),
}

pub(super) struct Planner<'a> {
    pub tables: &'a Tablebase,
    pub memory: &'a Memory,
    pub attempt: Attempt,
    pub most_work: u64,
    pub watch: &'a Watch<'a>,
}

struct Draft {
    plan: Plan,
    seen: FxHashMap<(Slice, Source), Target>,
    layouts: FxHashMap<Half, Arc<Layout>>,
    /// Stands for any slice that will be solved, while only the exits are wanted.
    pending: Arc<Outcomes>,
}

impl Planner<'_> {
    /// `None` if it takes too much work or memory.
    pub fn plan(&self, roots: &[(Slice, Source)]) -> Result<Option<Plan>> {
        let mut draft = Draft {
            plan: Plan { tasks: vec![], roots: vec![], work: 0, kept_bytes: 0, working_bytes: 0 },
            seen: FxHashMap::default(),
            layouts: FxHashMap::default(),
            pending: Arc::new(Outcomes::blank(&Arc::new(Layout::new(Half::whole(
                Default::default(),
            ))))),
        };
        for &(root, source) in roots {
            match self.visit(&mut draft, root, source) {
                Ok(target) => draft.plan.roots.push(target),
                Err(Error::Cancelled) if !(self.watch.is_stopped)() => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(draft.plan))
    }

    /// A plan that is too large is given up as cancelled.
    fn visit(&self, draft: &mut Draft, slice: Slice, source: Source) -> Result<Target> {
        if slice.half.is_hopeless() {
            return Ok(Target::Done(Link::Hopeless));
        }
        if let Some(target) = draft.seen.get(&(slice, source)) {
            return Ok(target.clone());
        }
        let work = draft.work(slice.half, source);
        if Size::of(work) == Size::Beyond || (self.watch.is_stopped)() {
            return Err(Error::Cancelled);
        }
        let mut exits = Vec::new();
        for mover in movers(self.tables, slice, source)? {
            Exits::new(slice, mover, &mut |child, turn| {
                let target = self.follow(draft, slice, child, turn)?;
                let known = match &target {
                    Target::Done(link) => link.known(turn),
                    Target::Task(_) => Known::Outcomes(draft.pending.clone()),
                };
                exits.push(target);
                Ok(known)
            })?;
        }
        let links: Option<Vec<Link>> = exits.iter().map(|exit| exit.link().cloned()).collect();
        let target = match links.and_then(|links| self.memory.find(slice, source, &links)) {
            Some(node) => Target::Done(Link::Node(node)),
            None => draft.add(slice, source, exits),
        };
        let Plan { work, kept_bytes, working_bytes, .. } = draft.plan;
        if work > self.most_work || kept_bytes + working_bytes > self.memory.limit {
            return Err(Error::Cancelled);
        }
        draft.seen.insert((slice, source), target.clone());
        Ok(target)
    }

    fn follow(&self, draft: &mut Draft, from: Slice, to: Slice, turn: Side) -> Result<Target> {
        let source =
            if self.tables.has(to.half.table()) { Source::Read(turn) } else { Source::Solved };
        let is_within_a_table = source != Source::Solved && from.half == to.half;
        let size = Size::of(draft.work(to.half, source));
        match self.attempt.open_exit(from, !turn, to, size) {
            Some(open) if !to.half.is_hopeless() && !is_within_a_table => {
                Ok(Target::Done(Link::Open(open)))
            }
            _ => self.visit(draft, to, source),
        }
    }
}

/// The sides whose exits a node needs. A table's other side to move is derived by one ply.
pub(super) fn movers(tables: &Tablebase, slice: Slice, source: Source) -> Result<Vec<Side>> {
    Ok(match source {
        Source::Solved => Side::BOTH.to_vec(),
        Source::Read(turn) => {
            let is_stored = tables.open(slice.half.table())?.file.info.stores(slice.half, turn);
            if is_stored { Vec::new() } else { vec![turn] }
        }
    })
}

impl Draft {
    fn layout(&mut self, half: Half) -> &Arc<Layout> {
        self.layouts.entry(half).or_insert_with(|| Arc::new(Layout::new(half)))
    }

    fn work(&mut self, half: Half, source: Source) -> u64 {
        const MOST_PIECES: usize = 4;
        let pieces = Side::BOTH.map(|side| half.force(side).without_pawns().men());
        if pieces.iter().sum::<usize>() > MOST_PIECES {
            return u64::MAX;
        }
        let rows = self.layout(half).rows() as u64;
        match source {
            Source::Solved => SLICE_WORK + rows,
            Source::Read(_) => SLICE_WORK + rows / READ_ROWS,
        }
    }

    fn add(&mut self, slice: Slice, source: Source, exits: Vec<Target>) -> Target {
        let (work, layout) = (self.work(slice.half, source), self.layout(slice.half).clone());
        let plan = &mut self.plan;
        plan.work += work;
        plan.kept_bytes += Memory::node_bytes(&layout, source);
        plan.working_bytes = plan.working_bytes.max(Solver::wanted_bytes(&layout));
        let levels = exits.iter().filter_map(|exit| match exit {
            Target::Task(number) => Some(plan.tasks[*number].level + 1),
            Target::Done(_) => None,
        });
        let level = levels.max().unwrap_or(0);
        plan.tasks.push(Task { slice, source, layout, exits, level, work });
        Target::Task(plan.tasks.len() - 1)
    }
}

impl Target {
    pub fn link(&self) -> Option<&Link> {
        if let Target::Done(link) = self { Some(link) } else { None }
    }
}
