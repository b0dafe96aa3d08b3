//! `clockmate coach`.

mod example;
mod lessons;
mod measure;

use anyhow::Result;
use clap::{ArgGroup, ValueEnum, builder::PossibleValue, value_parser};

use super::{Shared, session};
use crate::{
    analysis::{Practice, Tutor, words},
    coach::{Coach, Difficulty, Method, Series},
    fen,
    system::installed,
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("mode").args(["auto", "lessons", "measure"])))]
pub struct Arguments {
    /// The position to start from [default: a random one]
    #[arg(value_name = "FEN", conflicts_with_all = ["difficulty", "seed", "lessons", "measure"])]
    fen: Vec<String>,
    /// How far the random position is from the mate [default: medium; with --measure, any]
    #[arg(long, value_enum)]
    difficulty: Option<Difficulty>,
    /// Chooses the random position
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The halfmove clock to start at; with --measure, the last that wins if that is earlier
    #[arg(long, value_name = "N", conflicts_with = "lessons")]
    clock: Option<u32>,
    /// How many moves ahead a goal may lie, from 1 to 4
    #[arg(long, value_name = "N", default_value_t = Method::USUAL.level, value_parser = level_parser())]
    level: u8,
    /// Follow the rules as published, without our repairs
    #[arg(long)]
    published: bool,
    /// Play both sides, with a comment at each new goal
    #[arg(long)]
    auto: bool,
    /// Print that game as PGN
    #[arg(long, requires = "auto", conflicts_with = "json")]
    pgn: bool,
    /// Print the textbook
    #[arg(long, conflicts_with_all = ["difficulty", "seed", "level", "published"])]
    lessons: bool,
    /// Play so many games, and print how the rules fare
    #[arg(long, value_name = "GAMES", value_parser = value_parser!(u32).range(1..=1_000_000))]
    measure: Option<u32>,
}

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Difficulty] {
        &[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Any]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Difficulty::Easy => ("easy", "Mate in 4 to 10"),
            Difficulty::Medium => ("medium", "Mate in 11 to 20"),
            Difficulty::Hard => ("hard", "Mate in 21 to 33"),
            Difficulty::Any => ("any", "Any win"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

fn level_parser() -> impl clap::builder::TypedValueParser<Value = u8> {
    value_parser!(u8).range(i64::from(*Method::LEVELS.start())..=i64::from(*Method::LEVELS.end()))
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let method = Method { level: arguments.level, as_published: arguments.published };
    let coach = Coach { tables: &installed::built_in(), method };
    if arguments.lessons {
        return lessons::print(&coach, shared.json);
    }
    if let Some(games) = arguments.measure {
        let series = Series {
            games,
            difficulty: arguments.difficulty.unwrap_or(Difficulty::Any),
            seed: arguments.seed.unwrap_or(1),
            clock: arguments.clock.unwrap_or(0),
        };
        return measure::print(&coach, &series, shared.json);
    }
    let mut start = match arguments.fen.is_empty() {
        true => {
            let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
            coach.random_start(arguments.difficulty.unwrap_or_default(), seed)?
        }
        false => fen::parse(&arguments.fen.join(" "))?,
    };
    if let Some(clock) = arguments.clock {
        start = fen::with_clock(&start, clock);
    }
    match arguments.auto {
        true => example::print(&coach.example(&start)?, shared.json, arguments.pgn),
        false => {
            let mut practice = Practice::new(coach, start)?;
            let task = format!("You have {}.", words::side(practice.bout().student));
            let play = |practice: &mut Practice, mv| Ok(practice.bout_mut().play(mv)?);
            session::run(&mut practice, &task, false, shared.json, play).map(drop)
        }
    }
}
