//! Reviews and best lines as annotated games.

use shakmaty::{Chess, Move};

use super::{Cost, GameReview, Judgement, PositionReport, words};
use crate::pgn::{Note, PgnGame, Step, Variation};

const DUBIOUS: u8 = 6;
const MISTAKE: u8 = 2;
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
    for appraisal in review.beyond.iter().filter(|appraisal| appraisal.is_mistake()) {
        let (step, before) = (&mut game.main.steps[appraisal.ply], &appraisal.before);
        add_glyph(step, if appraisal.is_proved() { BLUNDER } else { MISTAKE });
        add_comment(step, format!("This {}.", appraisal.cost_in_words()));
        add_variation(
            step,
            appraisal.best(),
            format!("{}. {}", before.headline(), before.explanation()),
        );
    }
}

fn annotate_mistake(step: &mut Step, judgement: &Judgement) {
    let glyph = match judgement.cost.moves_lost() {
        Some(moves) => (moves >= DUBIOUS_FROM).then_some(DUBIOUS),
        None => Some(BLUNDER),
    };
    glyph.into_iter().for_each(|glyph| add_glyph(step, glyph));
    let verdict = words::verdict(judgement.after, judgement.side);
    add_comment(step, format!("{verdict}: {}.", words::cost(judgement.cost)));

    if let Some(advice) = &judgement.advice {
        add_comment(step, advice.clone());
    }
    add_variation(step, judgement.best_mv, format!("{}.", judgement.situation()));
}

fn add_glyph(step: &mut Step, glyph: u8) {
    if !step.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        step.glyphs.insert(0, glyph);
    }
}

fn add_variation(step: &mut Step, best: Move, situation: String) {
    let is_there = |note: &Note| {
        let Note::Variation(variation) = note else { return false };
        variation
            .steps
            .first()
            .is_some_and(|first| first.mv == Some(best) && has_comment(first, &situation))
    };
    if step.notes.iter().any(is_there) {
        return;
    }
    let mut best = Step::new(step.before.clone(), Some(best));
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
