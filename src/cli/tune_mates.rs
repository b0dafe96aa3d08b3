//! `clockmate tune-mates`.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Shared, print_json, tell, text_file};
use crate::{
    board::Game,
    files,
    search::{
        STACK_BYTES,
        mate::{LONGEST_MATE, Moves, Policy, Problem},
    },
    training::mates::{MateRun, Solved},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions, one a line, each with its mate as in `bm #3;` or `bm #-2;`
    #[arg(value_name = "PROBLEMS")]
    problems: PathBuf,
    /// Where to write the policy; the engine is built with src/search/mate/policy.txt
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How often to solve the problems and learn from the proofs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    rounds: u32,
    /// For each problem in each round
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let output = &arguments.output;
    let name = || output.display().to_string();
    files::check_output(output, "a mate policy", Policy::begins).with_context(name)?;
    let problems = read(&arguments.problems)?;
    let held_out = problems.len() / MateRun::HELD_OUT_ONE_IN;
    tell(format_args!("Studying {} problems, with {held_out} held out", problems.len() - held_out));

    let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?;
    let mut run = MateRun::new(problems, Policy::built_in().clone());
    for round in 1..=arguments.rounds {
        let Solved { solved, solved_held_out } = threads.install(|| run.solve(arguments.nodes));
        let positions = run.fit();
        ensure!(positions > 0, "no mate of two moves or more was found; allow more --nodes");
        files::replace(output, run.policy.to_string().as_bytes()).with_context(name)?;
        tell(format_args!(
            "Round {round:>3}: solved {solved}, held out {solved_held_out}; fitted {positions} positions"
        ));
        if shared.json {
            let line = json!({
                "round": round, "solved": solved, "solved_held_out": solved_held_out,
                "positions": positions,
            });
            print_json(&mut io::stdout(), &line)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Problem>> {
    text_file::parse_positions(path, |position, line| {
        let (_, rest) = line.split_once('#').context("no mate is given, as in `bm #3;`")?;
        let number = rest.split(|c: char| c != '-' && !c.is_ascii_digit()).next();
        let mate = number.and_then(|number| number.parse::<Moves>().ok());
        let mate = mate.filter(|&mate| mate != 0 && (-LONGEST_MATE..=LONGEST_MATE).contains(&mate));
        let mate = mate.with_context(|| format!("a mate must be of 1 to {LONGEST_MATE} moves"))?;
        Ok(Problem { game: Game::new(position), mate })
    })
}
