//! The flags that choose an evaluation.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;

use crate::eval::nnue::Network;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Use this network, not the built-in one
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Use the hand-written evaluation
    #[arg(long, conflicts_with = "eval_file")]
    hand_written: bool,
}

impl Arguments {
    pub fn network(&self) -> Result<Option<Arc<Network>>> {
        Ok(match &self.eval_file {
            Some(file) => Some(Arc::new(Network::read(file)?)),
            None => (!self.hand_written).then(|| Network::built_in().clone()),
        })
    }
}
