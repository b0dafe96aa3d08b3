//! `clockmate selfplay`.

use std::{io, path::PathBuf, sync::Arc};

use anyhow::Result;
use clockmate_tables::Rule;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Shared, evaluation, print_json, tell, text_file};
use crate::{
    eval::Evaluation,
    search::Library,
    system::machine,
    training::{ArchiveWriter, Effort, Openings, SelfPlay},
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
    /// Take a move back if one of the next so many searches refutes it
    #[arg(long, value_name = "PLIES", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=16))]
    takebacks: u8,
    /// Give a move fewer nodes the further one side leads
    #[arg(long)]
    taper: bool,
    /// Chooses the openings; give each file its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Start from the positions of this FEN or EPD file
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Games to play at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Start so many games in a hundred as Chess960
    #[arg(long, value_name = "PERCENT", default_value_t = 0, conflicts_with = "book", value_parser = clap::value_parser!(u8).range(0..=100))]
    chess960: u8,
    #[command(flatten)]
    evaluation: evaluation::Arguments,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let book = arguments.book.as_deref().map(text_file::positions).transpose()?;
    let network = arguments.evaluation.network()?;
    let self_play = SelfPlay {
        library: Arc::new(Library::from(shared.open_tables(Rule::Fifty)?)),
        evaluation: Evaluation::of(network.as_deref()),
        openings: Openings { book: book.unwrap_or_default(), chess960_percent: arguments.chess960 },
        nodes: arguments.nodes,
        effort: Effort { takebacks: arguments.takebacks.into(), taper: arguments.taper },
        seed: arguments.seed,
        threads: arguments.threads.map_or(machine::cores() as usize, usize::from),
    };
    let mut archive = ArchiveWriter::open(&arguments.file)?;
    let (wanted, played) = (archive.missing(arguments.games), archive.numbers.len());
    tell(format_args!("Playing {} games ({played} are there already)", wanted.len()));

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  about {eta} left")?;
    let bar = ProgressBar::new(wanted.len() as u64).with_style(style);
    let positions = self_play.run(&wanted, &mut archive, || bar.inc(1))?;
    bar.finish_and_clear();

    tell(format_args!("Added {positions} positions in {:.0} s", bar.elapsed().as_secs_f64()));
    if shared.json {
        print_json(&mut io::stdout(), &json!({ "games": wanted.len(), "positions": positions }))?;
    }
    Ok(())
}
