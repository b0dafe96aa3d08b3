//! `clockmate digest`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clockmate_tables::{Material, Rule};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::{Shared, games::Games, print_json, tell};
use crate::{
    analysis::{
        digest::{Digest, Filter, Kind, Sheet, Topic},
        how_to_build, words,
    },
    pgn::Fault,
};

const USUAL_TOP: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Only players whose name holds this
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only this ending, such as KRvKP
    #[arg(long)]
    material: Option<Material>,
    /// List only such mistakes
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    /// The length of each list [default: 20, and with --csv all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print one of the lists as CSV
    #[arg(long, value_enum, value_name = "LIST", conflicts_with = "json")]
    csv: Option<Topic>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<()> {
    let (tables, &Arguments { material, kind, csv, .. }) =
        (shared.open_tables(Rule::Fifty)?, arguments);
    let top = arguments.top.unwrap_or(if csv.is_some() { usize::MAX } else { USUAL_TOP });
    let mut digest = Digest::new(Filter { player: arguments.player.clone(), material, kind }, top);
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{human_pos} games")?);
    let mut skipped = 0u64;
    let files = arguments.games.read(|place, found| {
        bar.inc(1);
        let as_fault =
            |error: clockmate_tables::Error| Fault { line: found.line, cause: error.into() };
        if let Err(fault) =
            found.game.and_then(|game| digest.add(&tables, place.number, &game).map_err(as_fault))
        {
            skipped += 1;
            bar.suspend(|| {
                tell(format_args!("{}game {} is skipped: {fault}", place.prefix, place.number))
            });
        }
        Ok(())
    });
    bar.finish_and_clear();
    let (files, out) = (files?, &mut io::stdout().lock());
    match csv {
        _ if shared.json => print_json(out, &digest.as_json())?,
        Some(topic) => digest.sheet(topic).write_csv(out)?,
        None => {
            let games = words::count(digest.games, "game", "games");
            writeln!(out, "{} of {games} reached the tables.", digest.in_tables)?;
            Topic::ALL.into_iter().try_for_each(|topic| print_sheet(out, &digest.sheet(topic)))?;
        }
    }
    if !digest.missing_tables.is_empty() {
        let command = how_to_build(&tables, &Vec::from_iter(digest.missing_tables));
        tell(format_args!("More tables would judge more moves: {command}"));
    }
    files?;
    ensure!(skipped == 0, "{} could not be read", words::count(skipped, "game", "games"));
    Ok(())
}

fn print_sheet(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    match (sheet.count, sheet.rows.len() as u64) {
        (0, _) => return writeln!(out, "\n{}: none", sheet.title),
        (count, listed) if listed < count => {
            writeln!(out, "\n{}: {listed} of {count}", sheet.title)?
        }
        _ => writeln!(out, "\n{}", sheet.title)?,
    }
    let text = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
    let head: Vec<String> = sheet.columns.iter().map(|name| name.replace('_', " ")).collect();
    let rows: Vec<Vec<String>> = [head]
        .into_iter()
        .chain(sheet.rows.iter().map(|row| row.iter().map(text).collect()))
        .collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..sheet.columns.len()).map(width).collect();
    for row in &rows {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                match sheet.rows.first().is_some_and(|first| first[column].is_number()) {
                    true => format!("  {cell:>width$}"),
                    false => format!("  {cell:<width$}"),
                }
            });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
