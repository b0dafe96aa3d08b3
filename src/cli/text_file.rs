//! Users' text files, and those of positions, one a line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use shakmaty::Chess;

use crate::{
    fen,
    files::{
        self, Texts,
        lines::{self, LONGEST_LINE, Line, excerpt},
    },
};

/// Passes on each text in a file, with a name for messages. `-` is standard input.
pub fn read(
    path: &Path,
    texts: Texts,
    mut visit: impl FnMut(&str, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let name = path.display().to_string();
    if name == "-" {
        return visit(&name, &mut io::stdin());
    }
    let visit = |member: Option<&str>, text: &mut dyn Read| match member {
        Some(member) => visit(&format!("{name}/{}", excerpt(member)), text),
        None => visit(&name, text),
    };
    File::open(path)
        .and_then(|file| files::unpack(path, file, texts, visit))
        .context(name.clone())?
}

/// Passes on a file's positions, trimmed: not empty lines, comments, or the names of columns.
pub fn lines(path: &Path, mut visit: impl FnMut(Line) -> Result<()>) -> Result<()> {
    read(path, Texts::Positions, |name, text| {
        let mut is_first = true;
        for line in lines::of_file(text, None) {
            let line = line.with_context(|| name.to_owned())?;
            let text = line.text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
            // A spreadsheet writes an empty row as its separators, and may name them first.
            let is_idle = text.trim_matches([',', ';']).is_empty()
                || text.starts_with('#')
                || text.starts_with("sep=");
            if !(is_idle || std::mem::take(&mut is_first) && fen::is_header(text)) {
                visit(Line { text: text.to_owned(), ..line })?;
            }
        }
        Ok(())
    })
}

/// All of a book's, or the first fault.
pub fn positions(path: &Path) -> Result<Vec<Chess>> {
    parse_positions(path, |position, _| Ok(position))
}

/// The same, with what `parse` makes of each position and its line.
pub fn parse_positions<T>(path: &Path, parse: impl Fn(Chess, &str) -> Result<T>) -> Result<Vec<T>> {
    let mut positions = Vec::new();
    lines(path, |line| {
        let place = || format!("{}, line {}", path.display(), line.number);
        ensure!(!line.is_too_long, "{}: longer than {LONGEST_LINE} bytes", place());
        let position = fen::parse(&line.text).with_context(place)?;
        positions.push(parse(position, &line.text).with_context(place)?);
        Ok(())
    })?;
    ensure!(!positions.is_empty(), "{} holds no position", path.display());
    Ok(positions)
}
