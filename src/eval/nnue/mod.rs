//! The NNUE: a quantised perspective network. `docs/network.md` describes it and its file.

mod accumulators;
mod buckets;
mod file;
mod inputs;
mod kernels;
mod motif_sums;
pub mod motifs;
mod network;
mod pawn_hash;
mod scalar;

pub use self::{
    accumulators::Accumulators,
    buckets::{Buckets, OUTPUT_BUCKETS, STAGES},
    file::{MAGIC, NetworkError},
    inputs::{INPUTS, View},
    network::{
        ACTIVATION_ONE, Layers, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE, Overflow,
        Width,
    },
};
