//! Self-play on many threads, into a file of games.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::{
    archive::{ArchiveError, ArchiveWriter},
    openings::{NoBalancedOpening, Openings},
    self_play::{Effort, Player},
};
use crate::{
    eval::Evaluation,
    search::{self, Library},
};

pub struct SelfPlay<'a> {
    pub library: Arc<Library>,
    pub evaluation: Evaluation<'a>,
    pub openings: Openings,
    pub nodes: u64,
    pub effort: Effort,
    pub seed: u32,
    pub threads: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum SelfPlayError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error(transparent)]
    Opening(#[from] NoBalancedOpening),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl SelfPlay<'_> {
    /// Plays the games of these numbers, and returns how many positions they have. `listener` is
    /// called as each is written.
    pub fn run(
        &self,
        numbers: &[u32],
        archive: &mut ArchiveWriter,
        mut listener: impl FnMut(),
    ) -> Result<usize, SelfPlayError> {
        let next = &AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, games) = crossbeam_channel::unbounded();
            for sender in std::iter::repeat_n(sender, self.threads) {
                let work = move || {
                    let player =
                        &mut Player::new(self.library.clone(), self.evaluation, self.nodes);
                    while let Some(&number) = numbers.get(next.fetch_add(1, Relaxed)) {
                        let start = self
                            .openings
                            .pick(player, u64::from(self.seed) << 32 | u64::from(number));
                        let game = start.map(|at| player.play_game(number, at, self.effort));
                        if sender.send(game).is_err() {
                            break;
                        }
                    }
                };
                let thread = thread::Builder::new().stack_size(search::STACK_BYTES);
                thread.spawn_scoped(scope, work).map_err(SelfPlayError::Thread)?;
            }
            let mut positions = 0;
            for game in games {
                let game = game?;
                archive.add(&game)?;
                positions += game.moves.len();
                listener();
            }
            Ok(positions)
        })
    }
}
