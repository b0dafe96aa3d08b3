//! OpenBench's request for openings: the arguments `"genfens N seed S book FILE" quit`.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};

use super::text_file;
use crate::{fen, installed, search::Searcher, training::Openings};

const USAGE: &str = "expected: genfens N seed S book FILE, where FILE may be None";

pub fn run(request: &str) -> Result<()> {
    let (head, book) = request.split_once(" book ").unwrap_or((request, "None"));
    let ["genfens", count, "seed", seed] = head.split_whitespace().collect::<Vec<_>>()[..] else {
        anyhow::bail!(USAGE);
    };
    let (count, seed): (u64, u64) = (count.parse().context(USAGE)?, seed.parse().context(USAGE)?);
    let book = match book.split_whitespace().next() {
        None | Some("None") => Vec::new(),
        Some(_) => text_file::positions(Path::new(book.trim()))?,
    };
    let (openings, mut seeds) = (Openings { book }, fastrand::Rng::with_seed(seed));
    let searcher = &mut Searcher::new(Arc::new(installed::built_in().into()));
    for _ in 0..count {
        let position = openings.pick(searcher, seeds.u64(..));
        let position = position.context("the book leads to no balanced position")?;
        writeln!(io::stdout(), "info string genfens {}", fen::write(&position))?;
    }
    Ok(())
}
