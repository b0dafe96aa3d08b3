//! A game's review as text.

use std::io::{self, Write};

use clockmate_tables::Finding;
use shakmaty::{Color, Position};

use super::paragraph;
use crate::{
    analysis::{Appraisal, Cost, GameReview, words},
    pgn::{self, PgnGame},
};

pub fn print_words(
    out: &mut impl Write,
    prefix: &str,
    game: &PgnGame,
    review: &GameReview,
    all: bool,
) -> io::Result<()> {
    if !review.moves.is_empty() || !review.beyond.is_empty() {
        writeln!(out, "{prefix}{}", review.title)?;
    }
    print_beyond(out, &review.beyond, all)?;
    let Some(first) = review.moves.first() else { return Ok(()) };
    let entry = match first.ply.checked_sub(1) {
        Some(earlier) => format!("After {}", game.main.steps[earlier].written(true)),
        None => "At the start".to_owned(),
    };
    writeln!(out, "{entry}: {}.\n", first.situation())?;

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
    for mv in review.moves.iter().filter(|mv| mv.cost.moves_lost().is_none()) {
        writeln!(out, "To try {} again: clockmate drill \"{}\"", mv.written(), mv.fen)?;
    }
    writeln!(out)
}

fn print_beyond(out: &mut impl Write, moves: &[Appraisal], all: bool) -> io::Result<()> {
    let Some(first) = moves.first() else { return Ok(()) };
    let judged = moves.iter().filter(|mv| mv.cost().is_some()).count();
    let proved = moves.iter().filter(|mv| mv.is_proved()).count();
    writeln!(
        out,
        "Beyond the tables, from {}: of {}, {proved} judged by proof, {} on an assumption, {} not at all.",
        first.written(),
        words::count(moves.len(), "move", "moves"),
        judged - proved,
        moves.len() - judged,
    )?;
    if judged > proved {
        writeln!(out, "The assumption: {}", Finding::ASSUMPTION.to_lowercase())?;
    }
    let rows = moves.iter().filter(|mv| all || mv.is_mistake()).map(|mv| {
        let ([before, after], position) = (mv.worths_in_words().map(str::to_owned), mv.position());
        let best = pgn::san(position, mv.best());
        [mv.written(), position.halfmoves().to_string(), before, after, best, mv.cost_in_words()]
    });
    let mut rows = rows.peekable();
    let head = rows
        .peek()
        .map(|_| ["Move", "Clock", "Before", "After", "Best", "Cost"].map(str::to_owned));
    if head.is_some() {
        writeln!(out)?;
    }
    for [mv, clock, before, after, best, cost] in head.into_iter().chain(rows) {
        let row = format!("  {mv:<12}{clock:>5}  {before:<17}{after:<17}{best:<8}{cost}");
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out)
}
