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
    lines::{self, LONGEST_LINE, Line},
};

/// `-` is standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| path.display().to_string())?),
    })
}

/// Trimmed, and without empty lines and comments.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Line>>> {
    let name = || path.display().to_string();
    let trimmed = lines::of_file(open(path)?).map(move |line| {
        let line = line.with_context(name)?;
        let text = line.text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        Ok(Line { text: text.to_owned(), ..line })
    });
    let is_idle = |line: &Line| line.text.is_empty() || line.text.starts_with('#');
    Ok(trimmed.filter(move |line| !line.as_ref().is_ok_and(is_idle)))
}

/// All of a book's, or the first fault.
pub fn positions(path: &Path) -> Result<Vec<Chess>> {
    let parse = |line: Result<Line>| {
        let line = line?;
        let place = || format!("{}, line {}", path.display(), line.number);
        ensure!(!line.is_too_long, "{}: longer than {LONGEST_LINE} bytes", place());
        fen::parse(&line.text).with_context(place)
    };
    let positions: Vec<Chess> = lines(path)?.map(parse).collect::<Result<_>>()?;
    ensure!(!positions.is_empty(), "{} holds no position", path.display());
    Ok(positions)
}
