//! A run of games on many threads, and the file from which it goes on.

use std::{
    fs::File,
    io::{self, BufReader},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::{
    design::Design,
    duel::{Duel, Pace},
};
use crate::{
    eval::Evaluation,
    files::{self, FileError},
    search::{Library, STACK_BYTES, Tunable},
    training::{Openings, Player, openings::NoBalancedOpening},
};

/// To judge an opening.
const OPENING_NODES: u64 = 2_000;

pub struct Tuning<'a> {
    pub file: &'a Path,
    pub library: Arc<Library>,
    pub tunables: &'a [&'static Tunable],
    pub openings: Openings,
    pub pace: Pace,
    pub pairs: u32,
    /// The design's, so that no other goes on from its file.
    pub settings: String,
    pub seed: u32,
    /// 0 is one a core.
    pub threads: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum TuningError {
    #[error(transparent)]
    File(#[from] FileError<TuningFault>),
    #[error(transparent)]
    Opening(#[from] NoBalancedOpening),
    #[error(transparent)]
    Threads(#[from] ThreadPoolBuildError),
}

#[derive(Debug, thiserror::Error)]
pub enum TuningFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a file that `clockmate spsa` or `contrast` wrote: {0}")]
    Foreign(#[from] serde_json::Error),
    #[error(
        "the file of a run with other settings or numbers; repeat that run, or name a new file"
    )]
    OtherRun,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    settings: String,
    played: u32,
    figures: Vec<f64>,
}

/// What the threads share.
struct Standing<'a> {
    design: &'a mut dyn Design,
    begun: u32,
    played: u32,
}

impl Tuning<'_> {
    /// `listener` hears how many pairs are played, first those of the file.
    pub fn run(
        &self,
        design: &mut dyn Design,
        listener: impl Fn(u32) + Sync,
    ) -> Result<(), TuningError> {
        let played = self.load(design).map_err(|fault| FileError::new(self.file, fault))?;
        let mut standing = Standing { design, begun: played, played };
        self.save(&mut standing)?;
        listener(standing.played);
        let standing = Mutex::new(standing);
        let pool =
            ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build()?;
        pool.broadcast(|_| self.play(&standing, &listener)).into_iter().try_for_each(|end| end)
    }

    /// No thread waits for another's games, so a trial may start from values a few pairs old.
    fn play(&self, standing: &Mutex<Standing>, listener: impl Fn(u32)) -> Result<(), TuningError> {
        let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
        let judge = &mut Player::new(self.library.clone(), Evaluation::default(), OPENING_NODES);
        let mut duel = Duel::new(&self.library, self.tunables, self.pace);
        loop {
            let mut standing = lock();
            if standing.begun >= self.pairs {
                return Ok(());
            }
            let seed = u64::from(self.seed) << 32 | u64::from(standing.begun);
            let trial = standing.design.trial(standing.begun, &mut fastrand::Rng::with_seed(!seed));
            standing.begun += 1;
            drop(standing);

            for tunable in self.tunables {
                tunable.set_for_this_thread(tunable.default);
            }
            let lead = duel.lead(&self.openings.pick(judge, seed)?, &trial.sides);

            let mut standing = lock();
            standing.design.learn(&trial, lead);
            standing.played += 1;
            self.save(&mut standing)?;
            listener(standing.played);
        }
    }

    fn settings(&self) -> String {
        let Tuning { settings, seed, pace, .. } = self;
        let names: Vec<_> = self.tunables.iter().map(|tunable| tunable.name).collect();
        format!("{}: {settings}, seed {seed}, {pace:?}", names.join(" "))
    }

    /// Returns how many pairs are played.
    fn load(&self, design: &mut dyn Design) -> Result<u32, TuningFault> {
        if !self.file.exists() {
            return Ok(0);
        }
        let Saved { settings, played, figures } =
            serde_json::from_reader(BufReader::new(File::open(self.file)?))?;
        if settings != self.settings() || figures.len() != design.figures().len() {
            return Err(TuningFault::OtherRun);
        }
        design.figures().into_iter().zip(figures).for_each(|(figure, saved)| *figure = saved);
        Ok(played)
    }

    fn save(&self, standing: &mut Standing) -> Result<(), FileError<TuningFault>> {
        let figures = standing.design.figures().into_iter().map(|figure| *figure).collect();
        let saved = Saved { settings: self.settings(), played: standing.played, figures };
        let written = serde_json::to_vec(&saved).map_err(io::Error::from);
        let written = written.and_then(|bytes| files::replace(self.file, &bytes));
        written.map_err(|error| FileError::new(self.file, error))
    }
}
