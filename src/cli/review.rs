//! `clockmate review`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clockmate_tables::{Material, Rule, Tablebase};
use serde_json::json;
use shakmaty::Color;

use super::{Shared, paragraph, print_json, tell, text_file};
use crate::{
    analysis::{Cost, GameReview, annotate, how_to_build, words},
    lines,
    pgn::{Entry, Fault, Game, Reader},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The games; - is standard input
    #[arg(value_name = "PGN")]
    file: PathBuf,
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
    let path = arguments.file.as_path();
    for entry in Reader::new(lines::of_file(text_file::open(path)?)) {
        match entry.with_context(|| path.display().to_string())? {
            Entry::Game { number, line, game } => reviewer.review(number, line, *game)?,
            Entry::Stray { line } => {
                tell(format_args!("line {line}: text outside any game is left out"))
            }
        }
    }
    reviewer.finish(path)
}

impl Reviewer<'_> {
    fn review(&mut self, number: u64, line: u64, game: Result<Game, Fault>) -> Result<()> {
        let out = &mut io::stdout().lock();
        self.games += 1;
        match GameReview::of_read(&self.tables, number, line, game) {
            Ok((mut game, review)) => {
                self.in_tables += u64::from(!review.moves.is_empty());
                self.missing.extend(&review.missing_tables);
                if self.json {
                    print_json(out, &review)?;
                } else if self.arguments.pgn {
                    annotate(&mut game, &review);
                    writeln!(out, "{game}")?;
                } else {
                    print_words(out, &game, &review, self.arguments.all)?;
                }
            }
            Err(fault) => {
                self.skipped += 1;
                tell(format_args!("game {number} is skipped: {fault}"));
                if self.json {
                    print_json(
                        out,
                        &json!({ "game": number, "line": fault.line, "error": fault.cause }),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn finish(self, path: &Path) -> Result<()> {
        ensure!(self.games > 0, "{} holds no game", path.display());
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
    game: &Game,
    review: &GameReview,
    all: bool,
) -> io::Result<()> {
    let Some(first) = review.moves.first() else { return Ok(()) };
    let entry = match first.ply.checked_sub(1) {
        Some(earlier) => format!("After {}", game.main.steps[earlier].written(true)),
        None => "At the start".to_owned(),
    };
    writeln!(out, "{}\n{entry}: {}.\n", review.title(), first.situation())?;

    let mut rows =
        vec![["Move", "Clock", "Spare", "Before", "After", "Best", "Cost"].map(str::to_owned)];
    for play in review.moves.iter().filter(|play| all || play.cost != Cost::Nothing) {
        rows.push([
            play.written(),
            play.clock.to_string(),
            play.spare.map(|plies| plies.to_string()).unwrap_or_default(),
            play.before.to_string(),
            play.after.to_string(),
            play.best.clone(),
            words::cost(play.cost),
        ]);
    }
    if rows.len() > 1 {
        for [play, clock, spare, before, after, best, cost] in rows {
            let row =
                format!("  {play:<12}{clock:>5}{spare:>6}  {before:<13}{after:<13}{best:<8}{cost}");
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out)?;
    }
    for play in &review.moves {
        if let Some(advice) = &play.advice {
            writeln!(out, "  At {}\n{}\n", play.written(), paragraph(advice, "    "))?;
        }
    }
    for summary in Color::ALL.into_iter().filter_map(|side| review.summary(side)) {
        writeln!(out, "{summary}")?;
    }
    writeln!(out)
}
