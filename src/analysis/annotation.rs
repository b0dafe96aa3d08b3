//! Reviews and best lines as annotated games.

use shakmaty::Chess;

use super::{Cost, GameReview, Judgement, PositionReport, words};
use crate::pgn::{Note, PgnGame, Step, Variation};

const DUBIOUS: u8 = 6;
const BLUNDER: u8 = 4;
/// The glyphs from `!` to `?!`, of which a move takes one.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;
/// A move that loses fewer moves than this gets a comment, but no glyph.
const DUBIOUS_FROM: u16 = 3;

/// Adds the review to its game, after the notes that are there. What an earlier review left is not
/// said twice.
pub fn annotate(game: &mut PgnGame, review: &GameReview) {
    if let Some(first) = review.moves.first() {
        let text = format!("{}.", first.situation());
        match first.ply.checked_sub(1) {
            Some(earlier) => add_comment(&mut game.main.steps[earlier], text),
            None if game.main.preface.iter().any(|comment| says(comment, &text)) => {}
            None => game.main.preface.push(text),
        }
    }
    for judgement in review.moves.iter().filter(|judgement| judgement.cost != Cost::Nothing) {
        annotate_mistake(&mut game.main.steps[judgement.ply], judgement);
    }
}

fn annotate_mistake(step: &mut Step, judgement: &Judgement) {
    let glyph = match judgement.cost.moves_lost() {
        Some(moves) => (moves >= DUBIOUS_FROM).then_some(DUBIOUS),
        None => Some(BLUNDER),
    };
    if !step.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        step.glyphs.splice(..0, glyph);
    }
    let verdict = words::verdict(judgement.after, judgement.side);
    add_comment(step, format!("{verdict}: {}.", words::cost(judgement.cost)));

    if let Some(advice) = &judgement.advice {
        add_comment(step, advice.clone());
    }

    let situation = format!("{}.", judgement.situation());
    let is_there = |note: &Note| {
        let Note::Variation(variation) = note else { return false };
        variation.steps.first().is_some_and(|first| {
            first.mv == Some(judgement.best_mv) && has_comment(first, &situation)
        })
    };
    if step.notes.iter().any(is_there) {
        return;
    }
    let mut best = Step::new(step.before.clone(), Some(judgement.best_mv));
    best.notes.push(Note::Comment(situation));
    step.notes.push(Note::Variation(Variation { preface: Vec::new(), steps: vec![best] }));
}

/// Before the variations, where it is plain which move is meant.
fn add_comment(step: &mut Step, text: String) {
    if has_comment(step, &text) {
        return;
    }
    let comments = step.notes.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
    step.notes.insert(comments, Note::Comment(text));
}

fn has_comment(step: &Step, text: &str) -> bool {
    step.notes.iter().any(|note| matches!(note, Note::Comment(comment) if says(comment, text)))
}

/// Other programs join comments, and break their lines elsewhere.
fn says(comment: &str, text: &str) -> bool {
    let joined = |text: &str| text.split_whitespace().collect::<String>();
    joined(comment).contains(&joined(text))
}

pub fn line_as_game(position: &Chess, report: &PositionReport) -> PgnGame {
    let mut game = PgnGame::of_moves(position, &report.line);
    let (verdict, clock) = words::summary(position, report);
    game.tags.push(("Event".to_owned(), verdict.clone()));
    game.main.preface.push(format!("{verdict}. {clock}"));
    if report.value == clockmate_tables::Value::Draw {
        game.result = "1/2-1/2";
    }
    game
}
