//! A run of tuning on many threads, and the file from which it goes on.

use std::{
    fs::File,
    io::{self, BufReader},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::{
    duel::{Duel, Pace},
    optimiser::{Optimiser, Parameter},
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
    pub tunables: Vec<&'static Tunable>,
    pub openings: Openings,
    pub pace: Pace,
    pub pairs: u32,
    /// Multiplies each step, but for those of 1, which count plies and the like.
    pub boldness: i32,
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
    #[error("not a file that `clockmate spsa` wrote: {0}")]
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
    values: Vec<(String, f64)>,
}

/// What the threads share.
struct Standing {
    optimiser: Optimiser,
    begun: u32,
    played: u32,
}

impl Tuning<'_> {
    /// Returns the values. `listener` hears how many pairs are played, first those of the file.
    pub fn run(&self, listener: impl Fn(u32) + Sync) -> Result<Vec<f64>, TuningError> {
        let standing = self.load().map_err(|fault| FileError::new(self.file, fault))?;
        self.save(&standing)?;
        listener(standing.played);
        let standing = Mutex::new(standing);
        let pool =
            ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build()?;
        pool.broadcast(|_| self.play(&standing, &listener)).into_iter().try_for_each(|end| end)?;
        let Standing { optimiser, .. } =
            standing.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(optimiser.parameters.iter().map(|parameter| parameter.value).collect())
    }

    /// No thread waits for another's games, so a trial may start from values a few pairs old.
    fn play(&self, standing: &Mutex<Standing>, listener: impl Fn(u32)) -> Result<(), TuningError> {
        let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
        let judge = &mut Player::new(self.library.clone(), Evaluation::default(), OPENING_NODES);
        let mut duel = Duel::new(&self.library, &self.tunables, self.pace);
        loop {
            let mut standing = lock();
            if standing.begun >= self.pairs {
                return Ok(());
            }
            let seed = u64::from(self.seed) << 32 | u64::from(standing.begun);
            let trial =
                standing.optimiser.trial(standing.begun, &mut fastrand::Rng::with_seed(!seed));
            standing.begun += 1;
            drop(standing);

            for tunable in &self.tunables {
                tunable.set_for_this_thread(tunable.default);
            }
            let lead = duel.lead(&self.openings.pick(judge, seed)?, &trial.sides);

            let mut standing = lock();
            standing.optimiser.learn(&trial, lead);
            standing.played += 1;
            self.save(&standing)?;
            listener(standing.played);
        }
    }

    fn settings(&self) -> String {
        let Tuning { pairs, seed, pace, boldness, .. } = self;
        format!("{pairs} pairs, seed {seed}, boldness {boldness}, {pace:?}")
    }

    fn load(&self) -> Result<Standing, TuningFault> {
        let at_default = |&&Tunable { default, ref range, step, .. }: &&Tunable| Parameter {
            value: default.into(),
            range: range.clone(),
            step: if step > 1 { step * self.boldness } else { step },
        };
        let parameters = self.tunables.iter().map(at_default).collect();
        let mut optimiser = Optimiser { parameters, trials: self.pairs };
        if !self.file.exists() {
            return Ok(Standing { optimiser, begun: 0, played: 0 });
        }
        let Saved { settings, played, values } =
            serde_json::from_reader(BufReader::new(File::open(self.file)?))?;
        let names = self.tunables.iter().map(|tunable| tunable.name);
        if settings != self.settings() || !names.eq(values.iter().map(|(name, _)| name)) {
            return Err(TuningFault::OtherRun);
        }
        for (parameter, (_, value)) in optimiser.parameters.iter_mut().zip(values) {
            parameter.value = value;
        }
        Ok(Standing { optimiser, begun: played, played })
    }

    fn save(&self, standing: &Standing) -> Result<(), FileError<TuningFault>> {
        let values = self.tunables.iter().zip(&standing.optimiser.parameters);
        let values =
            values.map(|(tunable, found)| (tunable.name.to_owned(), found.value)).collect();
        let saved = Saved { settings: self.settings(), played: standing.played, values };
        let written = serde_json::to_vec(&saved).map_err(io::Error::from);
        let written = written.and_then(|bytes| files::replace(self.file, &bytes));
        written.map_err(|error| FileError::new(self.file, error))
    }
}
