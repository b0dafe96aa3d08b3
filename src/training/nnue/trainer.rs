//! The training loop: epochs of shuffled batches, on every core.

use std::{
    hash::{Hash, Hasher},
    time::{Duration, Instant},
};

use rayon::prelude::*;
use rustc_hash::FxHasher;

use super::{
    adam::Adam,
    backprop::{Backprop, Loss},
    checkpoint::{Checkpoint, CheckpointError},
    model::Model,
    sample::Sample,
};

/// The share of the steps over which the rate rises. Then it falls evenly to nothing.
const WARM_UP: f32 = 0.02;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: u32,
    /// Samples a step.
    pub batch: usize,
    /// The highest learning rate.
    pub rate: f32,
    /// The share of the change to the weights that is kept. The rest of the result is the start,
    /// which stands for the games that it learnt from.
    pub blend: f32,
    pub seed: u64,
}

pub enum Progress {
    /// The samples are read. Of all the epochs, `done` are behind a checkpoint.
    Started { training: usize, held_out: usize, done: u64 },
    /// So many samples of all the epochs are behind it.
    Samples(u64),
    /// `training` covers what this process saw of the epoch, as the weights changed.
    Epoch { epoch: u32, training: Loss, held_out: Loss },
}

pub struct Trainer {
    start: Model,
    adam: Adam,
    schedule: Schedule,
    samples: Vec<Sample>,
    /// Tells this run's checkpoints from another's.
    fingerprint: u64,
    threads: Vec<(Backprop, Model)>,
}

impl Trainer {
    pub fn new(start: Model, samples: Vec<Sample>, schedule: Schedule) -> Trainer {
        let mut hasher = FxHasher::default();
        (&samples, schedule.epochs, schedule.batch, schedule.rate.to_bits(), schedule.seed)
            .hash(&mut hasher);
        start.numbers().for_each(|weight| weight.to_bits().hash(&mut hasher));
        let thread = |_| (Backprop::default(), Model::zero(start.width()));
        let threads = (0..rayon::current_num_threads()).map(thread).collect();
        let adam = Adam::new(start.clone());
        Trainer { start, adam, schedule, samples, fingerprint: hasher.finish(), threads }
    }

    /// Goes on from the checkpoint if there is one, and returns how many samples are behind it.
    pub fn resume(&mut self, checkpoint: &Checkpoint) -> Result<u64, CheckpointError> {
        checkpoint.load(self.fingerprint, &mut self.adam)?;
        Ok(self.samples_done())
    }

    pub fn run<E: From<CheckpointError>>(
        mut self,
        held_out: &[Sample],
        checkpoint: &Checkpoint,
        mut listener: impl FnMut(Progress) -> Result<(), E>,
    ) -> Result<Model, E> {
        if self.adam.steps == 0 {
            let held_out = self.loss(held_out);
            listener(Progress::Epoch { epoch: 0, training: Loss::default(), held_out })?;
        }
        let (mut random, mut saved) =
            (fastrand::Rng::with_seed(self.schedule.seed), Instant::now());
        for epoch in 1..=self.schedule.epochs {
            // Epochs that are behind a checkpoint are shuffled too, so that the later orders are the same.
            random.shuffle(&mut self.samples);
            let (end, mut training) = (u64::from(epoch) * self.batches(), Loss::default());
            if self.adam.steps >= end {
                continue;
            }
            while self.adam.steps < end {
                training = training + self.learn_batch();
                if self.adam.steps == self.batches() || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                    checkpoint.save(self.fingerprint, &self.adam)?;
                    saved = Instant::now();
                }
                listener(Progress::Samples(self.samples_done()))?;
            }
            listener(Progress::Epoch { epoch, training, held_out: self.loss(held_out) })?;
        }
        Ok(self.result())
    }

    /// What would be written if the run ended now.
    fn result(&self) -> Model {
        self.start.towards(&self.adam.weights, self.schedule.blend).rounded()
    }

    /// In an epoch.
    fn batches(&self) -> u64 {
        self.samples.len().div_ceil(self.schedule.batch).max(1) as u64
    }

    fn samples_done(&self) -> u64 {
        let (epochs, batches) =
            (self.adam.steps / self.batches(), self.adam.steps % self.batches());
        epochs * self.samples.len() as u64 + batches * self.schedule.batch as u64
    }

    fn learn_batch(&mut self) -> Loss {
        let all_steps = self.batches() * u64::from(self.schedule.epochs);
        let done = (self.adam.steps as f32 + 0.5) / all_steps as f32;
        let rate = self.schedule.rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));

        let rest =
            &self.samples[(self.adam.steps % self.batches()) as usize * self.schedule.batch..];
        let batch = &rest[..rest.len().min(self.schedule.batch)];
        let shares = batch.par_chunks(batch.len().div_ceil(self.threads.len()).max(1));
        let work = |((backprop, gradient), share): (&mut (Backprop, Model), &[Sample])| {
            gradient.rows.fill(Default::default());
            backprop.run(&self.adam.weights, share, Some(gradient))
        };
        let losses: Vec<Loss> = self.threads.par_iter_mut().zip(shares).map(work).collect();
        let gradients: Vec<_> = self.threads[..losses.len()].iter().map(|(_, g)| g).collect();
        self.adam.step(&gradients, batch.len().max(1), rate);
        losses.into_iter().fold(Loss::default(), |sum, loss| sum + loss)
    }

    fn loss(&self, samples: &[Sample]) -> Loss {
        let model = &self.result();
        let of = |backprop: &mut Backprop, batch| backprop.run(model, batch, None);
        let losses = samples.par_chunks(self.schedule.batch).map_init(Backprop::default, of);
        losses.reduce(Loss::default, |sum, loss| sum + loss)
    }
}
