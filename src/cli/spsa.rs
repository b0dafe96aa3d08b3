//! `clockmate spsa`.

use std::io::{self, Write};

use anyhow::Result;

use crate::search::{Tunable, params};

/// OpenBench's usual learning rate at the end of a run.
const FINAL_RATE: f64 = 0.002;

pub fn run() -> Result<()> {
    let out = &mut io::stdout().lock();
    for Tunable { name, default, range, step, .. } in params::ALL {
        let (min, max) = (range.start(), range.end());
        writeln!(out, "{name}, int, {default}, {min}, {max}, {step}, {FINAL_RATE}")?;
    }
    Ok(())
}
