//! `clockmate review`.

use std::{
    collections::BTreeSet,
    io::{self, Read, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use clockmate_tables::{Material, Rule, Tablebase};
use encoding_rs::Encoding;
use serde_json::json;
use shakmaty::Color;

use super::{Shared, is_broken_pipe, paragraph, print_json, tell, text_file};
use crate::{
    analysis::{Cost, GameReview, annotate, how_to_build, words},
    files::{Texts, lines},
    pgn::{Found, Passage, PgnGame, Reader},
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
}

struct Reviewer<'a> {
    tables: Tablebase,
    arguments: &'a Arguments,
    json: bool,
    games: u64,
    in_tables: u64,
    skipped: u64,
    missing: BTreeSet<Material>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let mut reviewer = Reviewer {
        tables: shared.open_tables(Rule::Fifty)?,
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
        let mut object = match GameReview::of_read(&self.tables, number, line, game, &|| false) {
            Ok((mut game, review)) => {
                self.in_tables += u64::from(!review.moves.is_empty());
                self.missing.extend(&review.missing_tables);
                if self.arguments.pgn && !self.json {
                    annotate(&mut game, &review);
                    writeln!(out, "{game}")?;
                } else if !self.json {
                    print_words(out, prefix, &game, &review, self.arguments.all)?;
                }
                self.json.then(|| json!(review))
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
            let command = how_to_build(&self.tables, &Vec::from_iter(self.missing));
            tell(format_args!("More tables would judge more moves: {command}"));
        }
        ensure!(self.skipped == 0, "{} of {games} could not be reviewed", self.skipped);
        Ok(())
    }
}

fn print_words(
    out: &mut impl Write,
    prefix: &str,
    game: &PgnGame,
    review: &GameReview,
    all: bool,
) -> io::Result<()> {
    let Some(first) = review.moves.first() else { return Ok(()) };
    let entry = match first.ply.checked_sub(1) {
        Some(earlier) => format!("After {}", game.main.steps[earlier].written(true)),
        None => "At the start".to_owned(),
    };
    writeln!(out, "{prefix}{}\n{entry}: {}.\n", review.title(), first.situation())?;

    let mut rows =
        vec![["Move", "Clock", "Spare", "Before", "After", "Best", "Cost"].map(str::to_owned)];
    for mv in review.moves.iter().filter(|mv| all || mv.cost != Cost::Nothing) {
        rows.push([
            mv.written(),
            mv.clock.to_string(),
            mv.spare.map(|plies| plies.to_string()).unwrap_or_default(),
            mv.before.to_string(),
            mv.after.to_string(),
            mv.best.clone(),
            words::cost(mv.cost),
        ]);
    }
    if rows.len() > 1 {
        for [mv, clock, spare, before, after, best, cost] in rows {
            let row =
                format!("  {mv:<12}{clock:>5}{spare:>6}  {before:<13}{after:<13}{best:<8}{cost}");
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out)?;
    }
    for mv in &review.moves {
        if let Some(advice) = &mv.advice {
            writeln!(out, "  At {}\n{}\n", mv.written(), paragraph(advice, "    "))?;
        }
    }
    for summary in Color::ALL.into_iter().filter_map(|side| review.summary(side)) {
        writeln!(out, "{summary}")?;
    }
    writeln!(out)
}
