//! Carries out a plan: level by level, and small slices side by side.

use std::{sync::Arc, time::Instant};

use rayon::prelude::*;

use super::{
    OnDemand, Watch,
    memory::log_bytes,
    node::{Link, Node},
    plan::{Plan, Target},
    work::Work,
};
use crate::{Error, Result, Tablebase, solve::Solver};

impl OnDemand {
    /// Returns the roots' nodes; none if there is no room for the plan beside what must be kept.
    pub(super) fn carry_out(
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
