//! Measures the search beside other UCI engines, one after the other in one run, on one thread.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result};
use clap::Parser;
use shakmaty::{CastlingMode, Chess, fen::Epd, san::SanPlus};

#[derive(Parser)]
struct Arguments {
    /// Other engines
    peers: Vec<PathBuf>,
    /// Count the `bm` moves found in a second each, and not the nodes a second
    #[arg(long, value_name = "EPD")]
    tactics: Option<PathBuf>,
    /// Count the `bm #N` mates found in a million nodes each, and the false ones
    #[arg(long, value_name = "EPD", conflicts_with = "tactics")]
    mates: Option<PathBuf>,
    /// Count the `bm #N` mates that `go mate N` finds in a second each, and the false ones
    #[arg(long, value_name = "EPD", conflicts_with_all = ["tactics", "mates"])]
    problems: Option<PathBuf>,
    /// Cargo adds this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { peers, tactics, mates, problems, .. } = Arguments::parse();
    for binary in [PathBuf::from(env!("CARGO_BIN_EXE_clockmate"))].iter().chain(&peers) {
        let mut engine = Engine::start(binary)?;
        let result = match (&tactics, &mates, &problems) {
            (Some(suite), ..) => solve_tactics(&mut engine, suite)?,
            (_, Some(suite), _) => find_mates(&mut engine, suite, |_| "nodes 1000000".to_owned())?,
            (.., Some(suite)) => {
                find_mates(&mut engine, suite, |n| format!("mate {} movetime 1000", n.abs()))?
            }
            _ => measure_speed(&mut engine)?,
        };
        println!("{:<20}{result}", binary.file_name().unwrap_or_default().display());
        writeln!(engine.input, "quit")?;
        engine.process.wait()?;
    }
    Ok(())
}

fn measure_speed(engine: &mut Engine) -> Result<String> {
    const POSITIONS: [&str; 3] = [
        include_str!("../bench-positions/openings.fen"),
        include_str!("../bench-positions/middlegames.fen"),
        include_str!("../bench-positions/endings.fen"),
    ];
    let (mut nodes, mut seconds) = (0, 0.0);
    for fen in POSITIONS.iter().flat_map(|file| file.lines()) {
        let answer = engine.ask(fen, "movetime 1000")?;
        nodes += answer.nodes;
        seconds += answer.seconds_to_nodes;
    }
    Ok(format!("{:.0} nodes a second", nodes as f64 / seconds))
}

fn solve_tactics(engine: &mut Engine, suite: &Path) -> Result<String> {
    let (cases, mut solved) = (cases(suite)?, 0);
    for (epd, best) in &cases {
        let position: Chess = epd.parse::<Epd>()?.into_position(CastlingMode::Standard)?;
        let played = engine.ask(&format!("{epd} 0 1"), "movetime 1000")?.best;
        for word in best.split_whitespace() {
            let mv = word.parse::<SanPlus>()?.san.to_move(&position)?;
            solved += usize::from(mv.to_uci(CastlingMode::Standard).to_string() == played);
        }
    }
    Ok(format!("{solved} of {}", cases.len()))
}

/// A mate is false if it is for the other side, or faster than the fastest known.
fn find_mates(engine: &mut Engine, suite: &Path, limit: fn(i64) -> String) -> Result<String> {
    let (cases, mut found, mut fastest, mut wrong) = (cases(suite)?, 0, 0, 0);
    for (epd, best) in &cases {
        let known: i64 = best.trim().trim_start_matches('#').parse()?;
        let mates = engine.ask(&format!("{epd} 0 1"), &limit(known))?.mates;
        found += usize::from(!mates.is_empty());
        fastest += usize::from(mates.last() == Some(&known));
        if mates.iter().any(|mate| mate.signum() != known.signum() || mate.abs() < known.abs()) {
            eprintln!("{epd}: mate in {known} is known, and the engine gave {mates:?}");
            wrong += 1;
        }
    }
    Ok(format!("{found} of {} found, {fastest} the fastest, {wrong} false", cases.len()))
}

/// Each line's position and `bm` operand.
fn cases(suite: &Path) -> Result<Vec<(String, String)>> {
    let text = fs::read_to_string(suite).with_context(|| suite.display().to_string())?;
    let case = |line: &str| {
        let (epd, rest) = line.split_once(" bm ").with_context(|| format!("no bm in {line}"))?;
        let epd = epd.split_whitespace().take(4).collect::<Vec<_>>().join(" ");
        Ok((epd, rest.split(';').next().unwrap_or_default().to_owned()))
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(case).collect()
}

struct Engine {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

#[derive(Default)]
struct Answer {
    best: String,
    /// The last count, and when it came.
    nodes: u64,
    seconds_to_nodes: f64,
    /// Every mate that was claimed without a bound.
    mates: Vec<i64>,
}

impl Engine {
    fn start(binary: &Path) -> Result<Engine> {
        let process = Command::new(binary).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| binary.display().to_string())?;
        let mut input = process.stdin.take().context("no input")?;
        let output = BufReader::new(process.stdout.take().context("no output")?).lines();
        writeln!(input, "uci\nsetoption name Threads value 1\nsetoption name Hash value 16")?;
        Ok(Engine { process, input, output })
    }

    fn line(&mut self) -> Result<String> {
        Ok(self.output.next().context("the engine ended")??)
    }

    fn ask(&mut self, fen: &str, limit: &str) -> Result<Answer> {
        writeln!(self.input, "ucinewgame\nisready")?;
        while self.line()? != "readyok" {}
        writeln!(self.input, "position fen {fen}\ngo {limit}")?;
        let (started, mut answer) = (Instant::now(), Answer::default());
        loop {
            let line = self.line()?;
            let after = |name| line.split_whitespace().skip_while(|&word| word != name).nth(1);
            if let Some(best) = after("bestmove") {
                return Ok(Answer { best: best.to_owned(), ..answer });
            }
            if let Some(nodes) = after("nodes").and_then(|nodes| nodes.parse().ok()) {
                (answer.nodes, answer.seconds_to_nodes) = (nodes, started.elapsed().as_secs_f64());
            }
            let mate = after("mate").filter(|_| !line.contains("bound"));
            answer.mates.extend(mate.and_then(|moves| moves.parse::<i64>().ok()));
        }
    }
}
