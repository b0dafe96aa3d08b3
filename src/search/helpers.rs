//! The threads that search beside the calling one. They sleep between searches.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{STACK_BYTES, worker::Memory};

#[derive(Default)]
pub struct Helpers {
    pool: Option<ThreadPool>,
    /// One for each thread of the pool.
    memories: Vec<Memory>,
}

impl Helpers {
    pub fn count(&self) -> usize {
        self.memories.len()
    }

    /// If the system has no threads to give, those that there are carry on.
    pub fn resize(&mut self, count: usize) {
        if count == 0 {
            *self = Helpers::default();
        } else if count != self.count()
            && let Ok(pool) =
                ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build()
        {
            self.memories.resize_with(pool.current_num_threads(), Memory::default);
            self.pool = Some(pool);
        }
    }

    pub fn clear(&mut self) {
        self.memories.iter_mut().for_each(|memory| memory.history.clear());
    }

    /// At most so many `assist` while the calling thread does `lead`, which must tell them to stop.
    pub fn work_beside<Led, Found: Send>(
        &mut self,
        most: usize,
        assist: impl Fn(&mut Memory) -> Found + Sync,
        lead: impl FnOnce() -> Led,
    ) -> (Led, Vec<Found>) {
        let Some(pool) = &self.pool else {
            return (lead(), Vec::new());
        };
        let (assist, (sender, found)) = (&assist, crossbeam_channel::unbounded());
        let led = pool.in_place_scope(|scope| {
            for memory in self.memories.iter_mut().take(most) {
                scope.spawn(|_| _ = sender.send(assist(memory)));
            }
            lead()
        });
        (led, found.try_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, sync::Barrier, thread};

    use super::*;

    #[test]
    fn the_same_threads_help_in_every_search_and_all_at_once() {
        let (mut helpers, barrier) = (Helpers::default(), Barrier::new(4));
        helpers.resize(3);
        let assist = |_: &mut Memory| (barrier.wait(), thread::current().id()).1;
        let mut search = || HashSet::from_iter(helpers.work_beside(9, assist, || barrier.wait()).1);
        let (first, second): (HashSet<_>, _) = (search(), search());
        assert_eq!((first.len(), &first), (3, &second));
        assert_eq!(helpers.work_beside(2, |_| (), || ()).1.len(), 2);
    }
}
