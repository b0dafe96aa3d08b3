//! Solves one position beyond the tables: only the slices that its pawns can reach.
//!
//! An [`Inquiry`] chooses an `Attempt`, which says what exits stay open. Its `Plan` lists the
//! slices that are left to solve. Each becomes a `Node`, which later attempts and positions share.

mod attempt;
mod bounds;
mod inquiry;
mod lookup;
mod memory;
mod node;
mod plan;
mod work;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use shakmaty::{Chess, Position};

pub use self::{
    bounds::{Bounds, Finding},
    inquiry::Inquiry,
};
use self::{
    memory::Memory,
    node::{Link, Node, Source, Spot, Trust},
    plan::{Plan, Planner, Target},
    work::Work,
};
use crate::{
    Clock, Error, Result, Rule, Tablebase,
    index::{Layout, Side},
    solve::Solver,
};

/// The solver on demand, under the fifty-move rule. It keeps what it has solved for later positions.
///
/// ```
/// use clockmate_tables::{Inquiry, OnDemand, Outcome, Tablebase, Watch};
/// use shakmaty::{CastlingMode, Chess, fen::Fen};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let fen: Fen = "8/8/8/8/8/k7/2PK4/8 w - - 96 120".parse()?;
/// let position: Chess = fen.into_position(CastlingMode::Standard)?;
/// let (mut solver, no_tables) = (OnDemand::new(1 << 30), Tablebase::new());
/// let mut inquiry = Inquiry::new(position.clone(), Outcome::Draw);
/// while solver.widen(&no_tables, &mut inquiry, &Watch::default())? {}
/// assert_eq!(solver.finding(&position)?.proved.outcome(), Some(Outcome::Win));
/// # Ok(())
/// # }
/// ```
pub struct OnDemand {
    memory: Memory,
    /// What has been done so far and how long it took, after a first guess.
    pace: (u64, Duration),
}

/// How the caller limits and follows the work.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// No attempt is begun that looks like ending much later. It stops none.
    pub deadline: Option<Instant>,
    /// Asked often. Once it says so, the work ends with [`Error::Cancelled`].
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Hears how many of an attempt's slices are solved, and how many there are.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Default for Watch<'_> {
    fn default() -> Self {
        Watch { deadline: None, is_stopped: &|| false, progress: &|_, _| {} }
    }
}

impl OnDemand {
    /// It works on rayon's current threads, within so many bytes.
    pub fn new(memory: u64) -> OnDemand {
        const ROWS_A_SECOND: u64 = 1_500_000;
        let guess = ROWS_A_SECOND * rayon::current_num_threads() as u64;
        OnDemand { memory: Memory::new(memory), pace: (guess, Duration::from_secs(1)) }
    }

    /// Makes one more attempt. Returns `false` if the bounds have met, or if no attempt is left that
    /// the time and the memory allow. Tables of other rules than the fifty-move rule are not used.
    pub fn widen(
        &mut self,
        tables: &Tablebase,
        inquiry: &mut Inquiry,
        watch: &Watch,
    ) -> Result<bool> {
        let none = (tables.rule() != Rule::Fifty).then(Tablebase::new);
        let (tables, position) = (none.as_ref().unwrap_or(tables), &inquiry.position.clone());
        if position.castles().any() {
            return Ok(false);
        }
        let before = self.finding(position)?;
        let plan = inquiry.next(before, self.most_work(watch), |inquiry, attempt, most_work| {
            Planner { tables, memory: &self.memory, attempt, most_work, watch }
                .plan(&inquiry.roots(attempt.claim.winner))
        })?;
        let Some(plan) = plan else { return Ok(false) };
        let t = Instant::now();
        let roots = self.carry_out(tables, plan, watch)?;
        for root in &roots {
            self.trace_if_useful(root, position, watch)?;
        }
        if std::env::var_os("TRACE").is_some() {
            eprintln!(" {:?} {:?}", t.elapsed(), self.finding(position)?);
        }
        if self.finding(position)? != before {
            inquiry.grounds.extend(roots);
        }
        Ok(true)
    }

    /// Solves a position's slice again where that tells more: at a late clock, and for
    /// [`OnDemand::plies_to_reset`]. It leaves out what the time or the memory does not allow.
    pub fn look_closer(&mut self, position: &Chess, watch: &Watch) -> Result<()> {
        let nodes = Spot::both(position).flat_map(|spot| self.memory.of_slice(spot.slice));
        let mut nodes: Vec<Arc<Node>> = nodes.collect();
        nodes.sort_by_key(|node| node.trust);
        nodes.iter().try_for_each(|node| self.trace_if_useful(node, position, watch))
    }

    fn trace_if_useful(&mut self, node: &Node, position: &Chess, watch: &Watch) -> Result<()> {
        let is_mate_here = Spot::both(position)
            .any(|spot| spot.slice == node.slice && node.mates_at_clock_0(&spot) == Some(true));
        if !is_mate_here || node.source != Source::Solved || node.logs.get().is_some() {
            return Ok(());
        }
        let is_late = Rule::Fifty.budget(Clock::of(position)) < node.settled;
        let is_useful = match self.distance(position) {
            Some((trust, _)) => node.trust[Side::Winner] < trust,
            None => node.trust[Side::Winner] < Trust::None || is_late,
        };
        let layout = &Arc::new(Layout::new(node.slice.half));
        if is_useful
            && layout.rows() as u64 <= self.most_work(watch)
            && self.memory.make_room(Solver::wanted_bytes(layout) + log_bytes(layout))
        {
            let (slice, source, links) = (node.slice, node.source, node.links.clone());
            let tables = &Tablebase::new();
            let again =
                Work { tables, watch, slice, source, layout, links, keeps_logs: true }.run()?;
            self.memory.add_logs(node, again.logs.into_inner().expect("they were asked for"));
        }
        Ok(())
    }

    fn most_work(&self, watch: &Watch) -> u64 {
        let Some(deadline) = watch.deadline else { return u64::MAX };
        let (left, (work, time)) = (deadline.saturating_duration_since(Instant::now()), self.pace);
        // The estimate is rough, and there is nothing better to do with the time.
        (1.5 * work as f64 * left.div_duration_f64(time)) as u64
    }

    /// Returns the roots' nodes; none if there is no room for the plan beside what must be kept.
    fn carry_out(
        &mut self,
        tables: &Tablebase,
        plan: Plan,
        watch: &Watch,
    ) -> Result<Vec<Arc<Node>>> {
        const BATCH_BYTES_A_THREAD: u64 = 100 << 20;
        let threads = rayon::current_num_threads() as u64;
        let batch_bytes = (threads * BATCH_BYTES_A_THREAD).min(self.memory.limit / 8);
        let is_root =
            |number| plan.roots.iter().any(|root| matches!(root, Target::Task(n) if *n == number));
        let roots = (0..plan.tasks.len()).filter(|&number| is_root(number));
        let logs: u64 = roots.map(|number| log_bytes(&plan.tasks[number].layout)).sum();
        if !self.memory.make_room(plan.kept_bytes + logs + plan.working_bytes.max(batch_bytes)) {
            return Ok(Vec::new());
        }

        let mut order: Vec<usize> = (0..plan.tasks.len()).collect();
        order.sort_by_key(|&number| plan.tasks[number].level);
        let mut nodes: Vec<Option<Arc<Node>>> = vec![None; order.len()];
        let link = |nodes: &[Option<Arc<Node>>], target: &Target| match target {
            Target::Done(link) => link.clone(),
            Target::Task(number) => Link::Node(nodes[*number].clone().expect("its level is lower")),
        };
        let mut solved = 0;
        while solved < order.len() {
            (watch.progress)(solved, order.len());
            let (level, mut bytes) = (plan.tasks[order[solved]].level, 0);
            let fitting = order[solved..].iter().map(|&n| &plan.tasks[n]).take_while(|task| {
                bytes += Solver::wanted_bytes(&task.layout);
                task.level == level && bytes <= batch_bytes
            });
            let batch = &order[solved..][..fitting.count().max(1)];
            let started = Instant::now();
            let done = batch.par_iter().map(|&number| {
                let task = &plan.tasks[number];
                if (watch.is_stopped)() {
                    return Err(Error::Cancelled);
                }
                let links = task.exits.iter().map(|exit| link(&nodes, exit)).collect();
                let (slice, source, layout) = (task.slice, task.source, &task.layout);
                Work { tables, watch, slice, source, layout, links, keeps_logs: is_root(number) }
                    .run()
            });
            for (&number, node) in batch.iter().zip(done.collect::<Result<Vec<Node>>>()?) {
                let (task, node) = (&plan.tasks[number], Arc::new(node));
                self.memory.add(&node, &task.layout);
                self.pace.0 += task.work;
                nodes[number] = Some(node);
            }
            self.pace.1 += started.elapsed();
            solved += batch.len();
        }
        let roots = plan.roots.iter().filter_map(|root| match link(&nodes, root) {
            Link::Node(node) => Some(node),
            _ => None,
        });
        Ok(roots.collect())
    }
}

/// A generous guess at a slice's logs: a byte for each cell, and the heads of the entries.
fn log_bytes(layout: &Layout) -> u64 {
    layout.rows() as u64 * 2 * 256
}
