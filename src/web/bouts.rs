//! What the coach's page and the drills' have in common. The browser holds the student's moves,
//! and sends all of them each time.

use clockmate_tables::Result;
use serde_json::{Value, json};
use shakmaty::{Move, Position};

use super::{Answer, Refusal, positions::step};
use crate::{
    analysis::{self, Tutor},
    fen, pgn,
};

/// Plays the `moves`, which commas part, and describes where they lead. `play` is told whether a
/// move is the last.
pub fn replay<'a, T: Tutor<'a>>(
    tutor: &mut T,
    moves: &str,
    mut play: impl FnMut(&mut T, Move, bool) -> Result<()>,
) -> Answer<Value> {
    let tables = tutor.bout().tables;
    let refuse = |error| Refusal::of_table(tables, &error);
    let (mut words, mut judgement) = (moves.split_terminator(',').peekable(), None);
    while let Some(word) = words.next() {
        let mv = pgn::typed_move(tutor.bout().position(), word).map_err(Refusal::bad_request)?;
        let mv = mv.filter(|_| !tutor.bout().is_over());
        let mv =
            mv.ok_or_else(|| Refusal::bad_request("a move is empty, or follows the game's end"))?;
        let is_last = words.peek().is_none();
        if is_last {
            judgement = Some(tutor.judge(mv).map_err(refuse)?);
        }
        play(tutor, mv, is_last).map_err(refuse)?;
    }
    describe(tutor, judgement).map_err(refuse)
}

fn describe<'a>(tutor: &impl Tutor<'a>, judgement: Option<String>) -> Result<Value> {
    let (bout, hints) = (tutor.bout(), tutor.hints()?);
    let position = bout.position();
    let legal = position.legal_moves().into_iter().filter(|_| !bout.is_over());
    Ok(json!({
        "diagram": { "fen": fen::write(position), "area": [], "corner": null },
        "white": bout.student.is_white(),
        "legal": legal.map(|mv| step(position, mv)).collect::<Value>(),
        "judgement": judgement,
        "answer": bout.answer().and_then(|answer| Some(step(&answer.before, answer.mv?))),
        "situation": tutor.situation()?,
        "warning": tutor.warning()?,
        "advised": hints.as_ref().map(|&(_, mv)| analysis::uci(mv)),
        "hints": hints.map(|(hints, _)| hints),
    }))
}
