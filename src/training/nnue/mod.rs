//! Trains a network on the processor.

mod adam;
mod backprop;
mod checkpoint;
mod dataset;
mod labels;
mod model;
mod run;
mod sample;
mod trainer;

pub use self::{
    labels::Labels,
    run::TrainingRun,
    trainer::{Progress, Schedule},
};
