//! Solves one position beyond the tables: only the slices that its pawns can reach.
//!
//! An [`Inquiry`] chooses an `Attempt`, which says what exits stay open. Its `Plan` lists the
//! slices that are left to solve. Each becomes a `Node`, which later attempts and positions share.

mod attempt;
mod batches;
mod bounds;
mod inquiry;
mod lookup;
mod memory;
mod node;
mod plan;
mod work;
mod zugzwangs;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use shakmaty::{Chess, Position};

pub use self::{
    bounds::{Bounds, Finding},
    inquiry::Inquiry,
};
use self::{
    memory::{Memory, log_bytes},
    node::{Node, Source, Spot, Trust},
    plan::Planner,
    work::Work,
};
use crate::{
    Clock, Result, Rule, Tablebase,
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
    /// Asked often. Once it says so, the work ends with [`Error::Cancelled`](crate::Error::Cancelled).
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
        let roots = self.carry_out(tables, plan, watch)?;
        for root in &roots {
            self.trace_if_useful(root, position, watch)?;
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
}
