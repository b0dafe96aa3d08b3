//! A run of training, from files of games to a network's file.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    checkpoint::{Checkpoint, CheckpointError},
    dataset::Dataset,
    labels::Labels,
    model::Model,
    trainer::{Progress, Schedule, Trainer},
};
use crate::{
    eval::nnue::{self, Network, NetworkError, Overflow, Width},
    files::{self, FileError},
    training::archive::ArchiveError,
};

/// With fewer held-out games, the chances of the earlier network stay.
const GAMES_FOR_CHANCES: u64 = 500;

pub struct TrainingRun<'a> {
    pub files: &'a [PathBuf],
    /// With none, a share of the others' games is held out.
    pub held_out: &'a [PathBuf],
    pub output: &'a Path,
    /// The network to go on from.
    pub from: Option<&'a Path>,
    pub width: Option<Width>,
    pub labels: Labels,
    pub schedule: Schedule,
    /// 0 is one a core.
    pub threads: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error(transparent)]
    Games(#[from] ArchiveError),
    #[error(transparent)]
    Earlier(#[from] NetworkError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    #[error(transparent)]
    Output(#[from] FileError<io::Error>),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("the files hold no position to train on")]
    NoPositions,
    #[error("--width cannot be less than the {0} of --from")]
    Narrower(Width),
    #[error("the network cannot be used: {0}")]
    Overflow(Overflow),
}

impl TrainingRun<'_> {
    /// An error from `listener` ends the run.
    pub fn train<E: From<TrainingError> + From<CheckpointError> + Send>(
        &self,
        mut listener: impl FnMut(Progress) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(TrainingError::Threads)?.install(|| {
            let (earlier, start, Dataset { training, held_out, outcomes }) = self.read()?;
            let counts = (training.len(), held_out.len());
            let mut trainer = Trainer::new(start, training, self.schedule);
            let checkpoint = Checkpoint::beside(self.output);
            let done = trainer.resume(&checkpoint)?;
            listener(Progress::Started { training: counts.0, held_out: counts.1, done })?;
            let model = trainer.run(&held_out, &checkpoint, &mut listener)?;

            let outcomes = match outcomes.games() >= GAMES_FOR_CHANCES {
                true => outcomes.fit(),
                false => earlier.as_ref().unwrap_or(Network::built_in()).outcomes,
            };
            let network =
                Network::new(&model.quantise(), outcomes).map_err(TrainingError::Overflow)?;
            network
                .encode()
                .and_then(|bytes| files::replace(self.output, &bytes))
                .map_err(|error| self.unwritable(error))?;
            Ok(checkpoint.remove()?)
        })
    }

    /// What is quick to refuse comes first.
    fn read(&self) -> Result<(Option<Network>, Model, Dataset), TrainingError> {
        files::check_output(self.output, "a network", |head| head.starts_with(nnue::MAGIC))
            .map_err(|error| self.unwritable(error))?;
        let (earlier, seed) = (self.from.map(Network::read).transpose()?, self.schedule.seed);
        let start = match &earlier {
            None => Model::random(self.width.unwrap_or(Width::DEFAULT), seed),
            Some(earlier) => {
                Model::going_on_from(&earlier.layers(), self.width.unwrap_or(earlier.width()), seed)
                    .ok_or(TrainingError::Narrower(earlier.width()))?
            }
        };
        let dataset = Dataset::read(self.files, self.held_out, self.labels)?;
        if dataset.training.is_empty() {
            return Err(TrainingError::NoPositions);
        }
        Ok((earlier, start, dataset))
    }

    fn unwritable(&self, error: io::Error) -> TrainingError {
        TrainingError::Output(FileError::new(self.output, error))
    }
}
