//! `clockmate coach --auto`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use shakmaty::Position;

use crate::{
    analysis::{self, diagram},
    cli::{paragraph, print_json},
    coach::{Example, Reason, Told},
    fen, pgn,
};

pub fn print(example: &Example, json: bool, pgn: bool) -> Result<()> {
    let (out, game) = (&mut io::stdout().lock(), example.as_game());
    if json {
        return print_json(out, &as_json(example));
    }
    if pgn {
        return Ok(write!(out, "{game}")?);
    }
    writeln!(
        out,
        "{}\n\n{}",
        fen::write(&example.start),
        diagram::lines(&example.start).join("\n")
    )?;
    let mut steps = game.main.steps.as_slice();
    for stage in example.moves.chunk_by(|_, next| next.comment.is_none()) {
        let (now, later) = steps.split_at(stage.len());
        steps = later;
        if let Some(comment) = &stage[0].comment {
            writeln!(out, "\n{}", paragraph(comment, ""))?;
        }
        writeln!(out, "{}", paragraph(&pgn::in_a_row(now), "    "))?;
    }
    Ok(())
}

pub fn as_json(example: &Example) -> Value {
    let mut position = example.start.clone();
    let describe = |told: &Told| {
        let san = pgn::san(&position, told.mv);
        position.play_unchecked(told.mv);
        let by = match told.reason {
            Some(Reason::Rule(_)) => "rule",
            Some(Reason::Clock(_)) => "clock",
            Some(Reason::Repetition(_) | Reason::NoRule) => "table",
            None => "defence",
        };
        let rule = told.reason.and_then(Reason::rule);
        json!({ "uci": analysis::uci(told.mv), "san": san, "by": by, "rule": rule, "comment": told.comment })
    };
    let moves: Vec<Value> = example.moves.iter().map(describe).collect();
    let result = if position.is_checkmate() { "mate" } else { "unfinished" };
    json!({ "fen": fen::write(&example.start), "result": result, "moves": moves })
}
