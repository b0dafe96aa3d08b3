//! `clockmate selfplay`.

use std::{
    io,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use anyhow::{Context, Result};
use clockmate_tables::Rule;
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;
use serde_json::json;

use super::{Shared, print_json, tell, text_file};
use crate::{
    machine,
    search::{self, Library, Searcher},
    training::{self, ArchiveWriter, Openings},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of games; if it exists, it is carried on
    file: PathBuf,
    /// How many games the file is to hold
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    games: u32,
    /// No iteration begins after so many nodes of a move
    #[arg(long, value_name = "N", default_value_t = 3_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Chooses the openings; give each file its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Start from the positions of this FEN or EPD file
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Games to play at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let book = arguments.book.as_deref().map(text_file::positions).transpose()?;
    let openings = &Openings { book: book.unwrap_or_default() };
    let library = &Arc::new(Library::from(shared.open_tables(Rule::Fifty)?));
    let mut archive = ArchiveWriter::open(&arguments.file)?;
    let played: FxHashSet<u32> = archive.numbers.iter().copied().collect();
    let wanted = &(0..arguments.games).filter(|n| !played.contains(n)).collect::<Vec<_>>();
    tell(format_args!("Playing {} games ({} are there already)", wanted.len(), played.len()));

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  about {eta} left")?;
    let bar = ProgressBar::new(wanted.len() as u64).with_style(style);
    let cores = machine::cores() as usize;
    let (next, mut positions) = (&AtomicUsize::new(0), 0);
    thread::scope(|scope| {
        let (sender, games) = crossbeam_channel::unbounded();
        for _ in 0..arguments.threads.map_or(cores, usize::from) {
            let sender = sender.clone();
            thread::Builder::new().stack_size(search::STACK_BYTES).spawn_scoped(
                scope,
                move || {
                    let searcher = &mut Searcher::new(library.clone());
                    while let Some(&number) = wanted.get(next.fetch_add(1, Relaxed)) {
                        let seed = u64::from(arguments.seed) << 32 | u64::from(number);
                        let game = openings.pick(searcher, seed).map(|start| {
                            training::play_game(
                                searcher,
                                &library.tables,
                                number,
                                start,
                                arguments.nodes,
                            )
                        });
                        if sender.send(game).is_err() {
                            break;
                        }
                    }
                },
            )?;
        }
        drop(sender);
        for game in games {
            let game = game.context("the book leads to no balanced position")?;
            archive.add(&game)?;
            positions += game.moves.len();
            bar.inc(1);
        }
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();

    tell(format_args!("Added {positions} positions in {:.0} s", bar.elapsed().as_secs_f64()));
    if shared.json {
        print_json(&mut io::stdout(), &json!({ "games": wanted.len(), "positions": positions }))?;
    }
    Ok(())
}
