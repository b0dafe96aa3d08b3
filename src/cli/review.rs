//! `clockmate review`.

use std::{
    collections::BTreeSet,
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clockmate_tables::Material;
use encoding_rs::Encoding;
use serde_json::json;

use super::{
    Shared, is_broken_pipe,
    means::{Means, Progress, parse_seconds},
    print_json,
    review_text::print_words,
    tell, text_file,
};
use crate::{
    analysis::{
        GameReview, annotate, how_to_build,
        verdict::{Analyst, Effort, News, Order},
        words,
    },
    files::{Texts, lines},
    pgn::{Fault, Found, Passage, Reader},
    search::{Library, Signals},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The games, which may be packed as .gz, .zst or .zip; - is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// The files' encoding, such as windows-1251 [default: UTF-8, or else Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = lines::encoding_named)]
    encoding: Option<&'static Encoding>,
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
    let mut failed = 0;
    for path in &arguments.files {
        let games_before = reviewer.games;
        let read = text_file::read(path, Texts::Games, |name, text| reviewer.read(name, text))
            .and_then(|()| {
                ensure!(reviewer.games > games_before, "{} holds no game", path.display());
                Ok(())
            });
        match read {
            // One bad file does not cost the others their review.
            Err(error) if arguments.files.len() > 1 && !is_broken_pipe(&error) => {
                failed += 1;
                tell(format_args!("{error:#}"));
            }
            other => other?,
        }
    }
    let finished = reviewer.finish();
    ensure!(failed == 0, "{failed} of {} files could not be read", arguments.files.len());
    finished
}

impl Reviewer<'_> {
    fn read(&mut self, file: &str, text: &mut dyn Read) -> Result<()> {
        let is_only_text =
            matches!(&self.arguments.files[..], [path] if path.display().to_string() == file);
        let prefix = if is_only_text { String::new() } else { format!("{file}: ") };
        for entry in Reader::new(lines::of_file(text, self.arguments.encoding)) {
            match entry.with_context(|| file.to_owned())? {
                Passage::Game(found) => self.review(file, &prefix, *found)?,
                Passage::Stray { line } => {
                    tell(format_args!("{prefix}line {line}: text outside any game is left out"))
                }
            }
        }
        Ok(())
    }

    /// Messages begin with `prefix`.
    fn review(
        &mut self,
        file: &str,
        prefix: &str,
        Found { line, game, text }: Found,
    ) -> Result<()> {
        let out = &mut io::stdout().lock();
        self.games += 1;
        let number = self.games;
        let reviewed = GameReview::of_read(&self.library.tables, number, line, game, &|| false);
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
