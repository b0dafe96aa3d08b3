//! Users' files: reading their text, packed or not, and writing without loss.

mod error;
pub mod lines;
#[cfg(test)]
pub mod mangling;
mod output;
mod packed;

pub use self::{
    error::FileError,
    output::{check_output, replace},
    packed::{Texts, unpack},
};
