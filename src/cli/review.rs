//! `clockmate review`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, ensure};
use clockmate_tables::Material;
use serde_json::json;

use super::{
    Shared,
    games::{Games, Place},
    means::{Means, Progress, parse_seconds},
    print_json,
    review_text::print_words,
    tell,
};
use crate::{
    analysis::{
        Advice, GameReview, annotate, how_to_build,
        verdict::{Analyst, Effort, News, Order},
        words,
    },
    pgn::{Fault, Found},
    search::{Library, Signals},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Print the games with the review as comments and variations
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// List the best moves too, and not only the mistakes
    #[arg(long, conflicts_with_all = ["json", "pgn"])]
    all: bool,
    /// Also judge the moves that no table holds, from so many men down, as `analyse` would
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    men: Option<u8>,
    /// The most time for each such position
    #[arg(long, value_name = "N", default_value = "10", value_parser = parse_seconds, requires = "men")]
    seconds: Duration,
    #[command(flatten)]
    means: Means,
}

struct Reviewer<'a> {
    library: Arc<Library>,
    /// With the most men that it is to judge.
    analyst: Option<(Analyst, usize)>,
    arguments: &'a Arguments,
    json: bool,
    games: u64,
    in_tables: u64,
    skipped: u64,
    missing: BTreeSet<Material>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let library = arguments.means.library(shared)?;
    let analyst = |men: u8| (Analyst::new(library.clone(), arguments.means.memory()), men.into());
    let mut reviewer = Reviewer {
        analyst: arguments.men.map(analyst),
        library,
        arguments,
        json: shared.json,
        games: 0,
        in_tables: 0,
        skipped: 0,
        missing: BTreeSet::new(),
    };
    let files = arguments.games.read(|place, found| reviewer.review(place, found))?;
    let finished = reviewer.finish();
    files.and(finished)
}

impl Reviewer<'_> {
    fn review(
        &mut self,
        Place { number, file, prefix }: Place,
        Found { line, game, text }: Found,
    ) -> Result<()> {
        let out = &mut io::stdout().lock();
        self.games = number;
        let reviewed =
            GameReview::of_read(&self.library.tables, number, line, game, Advice::Given, &|| false);
        let progress = Progress::new()?;
        let reviewed = reviewed.and_then(|(game, mut review)| {
            if let Some((analyst, men)) = &mut self.analyst {
                let (time, signals) = (self.arguments.seconds, &Signals::new());
                let listener = &|news: News| progress.show(news);
                let order = Order { time, signals, effort: Effort::Outcome, listener };
                let extended = review.extend(&game, *men, analyst, order);
                extended.map_err(|error| Fault { line, cause: error.into() })?;
            }
            Ok((game, review))
        });
        drop(progress);
        let mut object = match reviewed {
            Ok((mut game, review)) => {
                self.in_tables += u64::from(!review.moves.is_empty());
                self.missing.extend(&review.missing_tables);
                if self.arguments.pgn && !self.json {
                    annotate(&mut game, &review);
                    writeln!(out, "{game}")?;
                } else if !self.json {
                    print_words(out, prefix, &game, &review, self.arguments.all)?;
                }
                self.json.then(|| review.as_json())
            }
            Err(fault) => {
                self.skipped += 1;
                tell(format_args!("{prefix}game {number} is skipped: {fault}"));
                if let Some(text) = text.filter(|_| self.arguments.pgn && !self.json) {
                    writeln!(out, "{text}")?;
                }
                self.json
                    .then(|| json!({ "game": number, "line": fault.line, "error": fault.cause.to_string() }))
            }
        };
        if let Some(object) = &mut object {
            object["file"] = file.into();
            print_json(out, object)?;
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let games = words::count(self.games, "game", "games");
        if !self.json && !self.arguments.pgn {
            writeln!(io::stdout(), "{} of {games} reached the tables.", self.in_tables)?;
        }
        if !self.missing.is_empty() {
            let command = how_to_build(&self.library.tables, &Vec::from_iter(self.missing));
            tell(format_args!("More tables would judge more moves: {command}"));
        }
        ensure!(self.skipped == 0, "{} of {games} could not be reviewed", self.skipped);
        Ok(())
    }
}
