//! `clockmate bench`: a fixed search, whose node count is the search's signature.

use std::{
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use serde_json::json;

use super::{Shared, print_json};
use crate::{
    fen,
    game::Game,
    installed,
    search::{Limits, Request, Searcher, Signals, Style},
};

const POSITIONS: [&str; 4] = [
    include_str!("../../bench-positions/openings.fen"),
    include_str!("../../bench-positions/middlegames.fen"),
    include_str!("../../bench-positions/endings.fen"),
    include_str!("../../bench-positions/high-clocks.fen"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// How deep to search each position
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    // Only the built-in tables, so that the count is the same everywhere.
    let mut searcher = Searcher::new(Arc::new(installed::built_in().into()));
    let limits = &Limits { depth: Some(arguments.depth), ..Limits::default() };
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for text in POSITIONS.iter().flat_map(|file| file.lines()) {
        let game = &Game::new(fen::parse(text)?);
        searcher.clear();
        let (signals, style) = (&Signals::new(), Style::default());
        let request = Request { game, moves: &[], variations: 1, limits, signals, style };
        let report = searcher.search(&request, &mut |_| {});
        nodes += report.nodes;
        elapsed += report.elapsed;
        if !shared.json {
            writeln!(out, "{:>10}  {text}", report.nodes)?;
        }
    }
    let nps = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    if shared.json {
        return print_json(out, &json!({ "nodes": nodes, "nps": nps }));
    }
    Ok(writeln!(out, "{nodes} nodes {nps} nps")?)
}
