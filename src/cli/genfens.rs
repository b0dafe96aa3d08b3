//! OpenBench's request for openings: the arguments `"genfens N seed S book FILE" quit`.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};

use super::text_file;
use crate::{
    eval::Evaluation,
    fen,
    system::installed,
    training::{Openings, Player},
};

const NODES_TO_JUDGE: u64 = 3_000;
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
    let (openings, mut seeds) =
        (Openings { book, chess960_percent: 0 }, fastrand::Rng::with_seed(seed));
    let player = &mut Player::new(
        Arc::new(installed::built_in().into()),
        Evaluation::default(),
        NODES_TO_JUDGE,
    );
    for _ in 0..count {
        let position = openings.pick(player, seeds.u64(..))?;
        writeln!(io::stdout(), "info string genfens {}", fen::write(&position))?;
    }
    Ok(())
}
