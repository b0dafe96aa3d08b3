//! A game against the tables at the terminal, for `coach` and `drill`.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use serde_json::json;
use shakmaty::{Move, Position};

use super::{paragraph, print_json};
use crate::{
    analysis::{Tutor, diagram, words},
    fen,
    files::lines::{Lines, excerpt},
    pgn,
};

#[derive(PartialEq, Eq)]
pub enum Exit {
    Quit,
    Next,
}

struct Session<'t, T> {
    tutor: &'t mut T,
    hints_given: usize,
    json: bool,
}

/// Without a `next` game, it ends at the mate. `play` makes the student's move.
pub fn run<'a, T: Tutor<'a>>(
    tutor: &mut T,
    task: &str,
    has_next: bool,
    json: bool,
    mut play: impl FnMut(&mut T, Move) -> Result<()>,
) -> Result<Exit> {
    let help = format!(
        "Type a move (Nf3 or g1f3), or: hint, back, board, {}help, quit. \
         Ask for a hint again to be told more.",
        if has_next { "next, " } else { "" }
    );
    let mut session = Session { tutor, hints_given: 0, json };
    session.show(Some(format!("{task} {help}")))?;
    session.prompt()?;
    for line in Lines::new(io::stdin().lock()) {
        let line = line?.text;
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => break,
            "next" if has_next => return Ok(Exit::Next),
            "help" => session.say(std::slice::from_ref(&help))?,
            "board" => session.show(None)?,
            "hint" | "h" | "?" => session.hint()?,
            "back" | "undo" | "takeback" => session.take_back()?,
            _ => session.play(line.trim(), &mut play)?,
        }
        if !has_next && session.tutor.bout().position().is_checkmate() {
            break;
        }
        session.prompt()?;
    }
    Ok(Exit::Quit)
}

impl<'a, T: Tutor<'a>> Session<'_, T> {
    fn hint(&mut self) -> Result<()> {
        let Some((hints, _)) = self.tutor.hints()? else {
            return self.say(&["Nothing wins from here; back takes a move back.".to_owned()]);
        };
        self.hints_given = hints.len().min(self.hints_given + 1);
        self.say(&hints[self.hints_given - 1..self.hints_given])
    }

    fn take_back(&mut self) -> Result<()> {
        if !self.tutor.bout_mut().take_back() {
            return self.say(&["There is no move to take back.".to_owned()]);
        }
        self.hints_given = 0;
        self.show(Some("Your move is taken back.".to_owned()))
    }

    fn play(&mut self, text: &str, play: impl FnOnce(&mut T, Move) -> Result<()>) -> Result<()> {
        if self.tutor.bout().is_over() {
            return self.say(&["The game is over; back takes a move back.".to_owned()]);
        }
        let mv = match pgn::typed_move(self.tutor.bout().position(), text) {
            Ok(Some(mv)) => mv,
            Ok(None) => {
                return self
                    .say(&[format!("{} is no move; help lists the commands.", excerpt(text))]);
            }
            Err(cause) => return self.say(&[format!("{cause}; help lists the commands.")]),
        };
        let judgement = self.tutor.judge(mv)?;
        play(self.tutor, mv)?;
        self.hints_given = 0;
        self.show(Some(judgement))
    }

    /// `news`, and then the board and how it stands.
    fn show(&self, news: Option<String>) -> Result<()> {
        let (tutor, bout) = (&self.tutor, self.tutor.bout());
        let opponent = words::side(!bout.student);
        let answer = bout.answer().map(|step| format!("{opponent} plays {}.", step.written(true)));
        let before = Vec::from_iter(news.into_iter().chain(answer));
        let after = Vec::from_iter([tutor.situation()?].into_iter().chain(tutor.warning()?));
        if self.json {
            return self.say(&[before, after].concat());
        }
        self.say(&before)?;
        writeln!(io::stdout(), "\n{}\n", diagram::lines(bout.position()).join("\n"))?;
        self.say(&after)
    }

    fn say(&self, sentences: &[String]) -> Result<()> {
        let out = &mut io::stdout().lock();
        if self.json {
            let fen = fen::write(self.tutor.bout().position());
            return print_json(out, &json!({ "fen": fen, "says": sentences }));
        }
        Ok(sentences
            .iter()
            .try_for_each(|sentence| writeln!(out, "{}", paragraph(sentence, "")))?)
    }

    fn prompt(&self) -> io::Result<()> {
        if !self.json && io::stdin().is_terminal() {
            write!(io::stdout(), "{} ", pgn::move_number(self.tutor.bout().position()))?;
        }
        io::stdout().flush()
    }
}
