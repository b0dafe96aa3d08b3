//! `clockmate drill`.

use std::{fs, io::ErrorKind, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use clockmate_tables::{Material, Rule, Tablebase};
use shakmaty::{Chess, Move};

use super::{
    Shared,
    session::{self, Exit},
};
use crate::{
    analysis::{
        drill::{Deck, Drill, DrillError, Goal, Wish},
        explain,
    },
    coach::Difficulty,
    fen, files,
    system::installed,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A won or drawn table position [default: one that was missed, or a random one]
    #[arg(value_name = "FEN")]
    fen: Vec<String>,
    /// The ending of the random positions, such as KRvKP [default: the common ones]
    #[arg(long)]
    material: Option<Material>,
    /// Their result
    #[arg(long, value_enum, default_value_t)]
    goal: Goal,
    /// Which third of them, by hardness
    #[arg(
        long,
        default_value = "medium",
        hide_possible_values = true,
        value_name = "easy|medium|hard|any"
    )]
    difficulty: Difficulty,
    /// Chooses the random positions
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where missed positions are kept [default: missed.json in the user's data folder]
    #[arg(long, value_name = "FILE")]
    missed: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let tables = &shared.open_tables(Rule::Fifty)?;
    let path =
        arguments.missed.clone().or_else(|| Some(installed::data_folder()?.join("missed.json")));
    let path = &path.context("there is no data folder; name a file with --missed FILE")?;
    let saved = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.with_context(|| path.display().to_string())?,
    };
    let mut deck: Deck = match saved.trim_start_matches('\u{feff}').trim() {
        "" => Deck::default(),
        text => serde_json::from_str(text)
            .with_context(|| format!("{} is not a list of missed positions", path.display()))?,
    };
    let save = |deck: &Deck| -> Result<()> {
        if deck.len() > 0 || path.exists() {
            path.parent().map(fs::create_dir_all).transpose()?;
            files::replace(path, &serde_json::to_vec(deck)?)?;
        }
        Ok(())
    };
    let save = |deck: &Deck| save(deck).with_context(|| format!("cannot write {}", path.display()));

    let Arguments { material, goal, difficulty, .. } = *arguments;
    let mut random = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let mut given =
        (!arguments.fen.is_empty()).then(|| fen::parse(&arguments.fen.join(" "))).transpose()?;
    loop {
        let wish = Wish { material, goal, difficulty };
        let mut drill = begin(tables, given.take(), wish, &mut deck, random.u64(..))?;
        save(&deck)?;
        let task = drill.task();
        let play = |drill: &mut Drill, mv: Move| {
            drill.play(mv, &mut deck)?;
            save(&deck)
        };
        if session::run(&mut drill, &task, true, shared.json, play)? == Exit::Quit {
            return Ok(());
        }
    }
}

fn begin<'a>(
    tables: &'a Tablebase,
    given: Option<Chess>,
    wish: Wish,
    deck: &mut Deck,
    seed: u64,
) -> Result<Drill<'a>> {
    let start = given.map_or_else(|| wish.next(tables, deck, seed), Ok);
    start.and_then(|start| Drill::new(tables, start)).map_err(|error| match error {
        DrillError::Table(error) => anyhow!(explain(tables, &error)),
        other => other.into(),
    })
}
