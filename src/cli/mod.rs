//! The command line: argument handling and printing.

mod analyse;
mod bench;
mod coach;
#[cfg(feature = "spsa")]
mod contrast;
mod digest;
mod drill;
#[cfg(feature = "spsa")]
mod duels;
mod eval;
mod evaluation;
mod games;
mod genfens;
mod lessons;
mod manual;
mod means;
mod positions;
mod probe;
mod review;
mod review_text;
mod selfplay;
mod serve;
mod session;
#[cfg(feature = "spsa")]
mod spsa;
mod tables;
mod text_file;
mod train;
mod tune;
mod tune_mates;

use std::{
    env,
    io::{self, ErrorKind, Write},
    panic,
    path::PathBuf,
    process::{self, ExitCode},
    sync::Arc,
    thread,
};

use anyhow::{Context, Result};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clockmate_tables::{Rule, Tablebase};
use serde::Serialize;

use crate::{
    search::{self, Signals},
    system::installed::{self, Folders},
    uci,
};

/// A UCI chess engine with exact built-in DTM50 tablebases.
///
/// With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "clockmate", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Args, Clone)]
struct Shared {
    /// The folder of tables; may be repeated [default: $CLOCKMATE_TABLES, or tables/ beside
    /// the executable, or the user's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Vec<PathBuf>,
    /// Print one JSON object a line, and nothing else on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Arguments),
    /// Show the static evaluation, term by term
    Eval(eval::Arguments),
    /// Show an ending's value at every clock, its moves and its best line
    Probe(probe::Arguments),
    /// Give the best verdict on any position that the time allows, and say what it rests on
    Analyse(analyse::Arguments),
    /// Judge every endgame move of the games in a PGN file
    Review(review::Arguments),
    /// Sum up the endings of many games: by player, by ending, the worst moves, and wrong results
    Digest(digest::Arguments),
    /// Play a won or drawn ending against the tables
    Drill(drill::Arguments),
    /// Read about the common endings
    Lessons(lessons::Arguments),
    /// Learn the bishop and knight mate
    Coach(coach::Arguments),
    /// Explore endings on a board in the browser
    Serve(serve::Arguments),
    /// Plan, build, list and check tables
    Tables(tables::Arguments),
    /// Play games against itself, to fit the evaluation to
    Selfplay(selfplay::Arguments),
    /// Train a network on such games
    Train(train::Arguments),
    /// Fit the hand-written evaluation's weights to such games
    Tune(tune::Arguments),
    /// Teach the mate search which moves to try first, from problems
    TuneMates(tune_mates::Arguments),
    /// Tune the search's numbers by games, or print them as OpenBench's SPSA input
    #[cfg(feature = "spsa")]
    Spsa(spsa::Arguments),
    /// Measure many changes to the search's numbers by the same games
    #[cfg(feature = "spsa")]
    Contrast(contrast::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Write the man pages to a folder
    Manual { folder: PathBuf },
}

/// Runs the program on the process's own arguments and streams.
pub fn run() -> ExitCode {
    // The main thread's stack is too small for a search on some systems.
    let work = thread::Builder::new().stack_size(search::STACK_BYTES).spawn(|| {
        let first = env::args_os().nth(1).and_then(|argument| argument.into_string().ok());
        match first.filter(|argument| argument.starts_with("genfens")) {
            Some(request) => genfens::run(&request),
            None => carry_out(Cli::parse()),
        }
    });
    let result = work
        .context("cannot start a thread")
        .and_then(|work| work.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// As with `| head`: the reader has all it wants.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn carry_out(Cli { command, shared }: Cli) -> Result<()> {
    match command {
        None => Ok(uci::run(io::stdin().lock(), io::stdout(), shared.tables)?),
        Some(Command::Bench(arguments)) => bench::run(&arguments, &shared),
        Some(Command::Eval(arguments)) => eval::run(&arguments, &shared),
        Some(Command::Probe(arguments)) => probe::run(&arguments, &shared),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments, &shared),
        Some(Command::Review(arguments)) => review::run(&arguments, &shared),
        Some(Command::Digest(arguments)) => digest::run(&arguments, &shared),
        Some(Command::Drill(arguments)) => drill::run(&arguments, &shared),
        Some(Command::Lessons(arguments)) => lessons::run(&arguments, &shared),
        Some(Command::Coach(arguments)) => coach::run(&arguments, &shared),
        Some(Command::Serve(arguments)) => serve::run(&arguments, &shared),
        Some(Command::Tables(arguments)) => tables::run(&arguments, &shared),
        Some(Command::Selfplay(arguments)) => selfplay::run(&arguments, &shared),
        Some(Command::Train(arguments)) => train::run(&arguments, &shared),
        Some(Command::Tune(arguments)) => tune::run(&arguments, &shared),
        Some(Command::TuneMates(arguments)) => tune_mates::run(&arguments, &shared),
        #[cfg(feature = "spsa")]
        Some(Command::Spsa(arguments)) => spsa::run(&arguments, &shared),
        #[cfg(feature = "spsa")]
        Some(Command::Contrast(arguments)) => contrast::run(&arguments, &shared),
        Some(Command::Completions { shell }) => manual::print_completions(shell, Cli::command()),
        Some(Command::Manual { folder }) => manual::write_pages(&folder, Cli::command()),
    }
}

impl Shared {
    fn folders(&self) -> Folders {
        Folders::or_default(self.tables.clone())
    }

    /// For probing: the built-in tables, and then the folders'.
    fn open_tables(&self, rule: Rule) -> Result<Tablebase> {
        let mut tables = Tablebase::with_rule(rule);
        installed::add_built_in(&mut tables);
        self.add_folders(&mut tables)?;
        Ok(tables)
    }

    /// For looking at files: the folders' tables, and then the built-in ones.
    fn open_files_first(&self, rule: Rule) -> Result<Tablebase> {
        let mut tables = Tablebase::with_rule(rule);
        self.add_folders(&mut tables)?;
        installed::add_built_in(&mut tables);
        Ok(tables)
    }

    fn add_folders(&self, tables: &mut Tablebase) -> Result<()> {
        match self.folders().add_to(tables).first() {
            Some(error) => anyhow::bail!("cannot read the tables in {error}"),
            None => Ok(()),
        }
    }
}

/// The first Ctrl-C stops these signals, and a second does not wait for the work to end.
fn on_ctrl_c() -> Result<Arc<Signals>> {
    let signals = Arc::new(Signals::new());
    let heard = signals.clone();
    ctrlc::set_handler(move || if heard.is_stopped() { process::exit(1) } else { heard.stop() })?;
    Ok(signals)
}

fn parse_size(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}

fn print_json(out: &mut impl Write, object: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(object)?)?)
}

fn paragraph(text: &str, indent: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(78).initial_indent(indent).subsequent_indent(indent),
    )
}

/// To standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
