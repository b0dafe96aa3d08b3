//! `clockmate coach`, played at the terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use serde_json::json;
use shakmaty::{Chess, Position};

use crate::{
    analysis::{Practice, words},
    cli::{diagram, paragraph, print_json},
    coach::Coach,
    fen,
    files::lines::{Lines, excerpt},
    pgn,
};

const HELP: &str = "Type a move (Nf3 or g1f3), or: hint, back, board, help, quit. \
    Ask for a hint again to be told more.";

struct Session<'a> {
    practice: Practice<'a>,
    hints_given: usize,
    json: bool,
}

pub fn run(coach: Coach, start: Chess, json: bool) -> Result<()> {
    let mut session = Session { practice: Practice::new(coach, start)?, hints_given: 0, json };
    session.show(Some(format!("You have {}. {HELP}", words::side(session.practice.attacker))))?;
    session.prompt()?;
    for line in Lines::new(io::stdin().lock()) {
        let line = line?.text;
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => break,
            "help" => session.say(&[HELP.to_owned()])?,
            "board" => session.show(None)?,
            "hint" | "h" | "?" => session.hint()?,
            "back" | "undo" | "takeback" => session.take_back()?,
            _ => session.play(line.trim())?,
        }
        if session.practice.position().is_checkmate() {
            break;
        }
        session.prompt()?;
    }
    Ok(())
}

impl Session<'_> {
    fn hint(&mut self) -> Result<()> {
        let Some(advice) = self.practice.advice()? else {
            return self.say(&["Nothing wins from here; back takes a move back.".to_owned()]);
        };
        let hints = advice.hints(self.practice.position());
        self.hints_given = hints.len().min(self.hints_given + 1);
        self.say(&hints[self.hints_given - 1..self.hints_given])
    }

    fn take_back(&mut self) -> Result<()> {
        if !self.practice.take_back() {
            return self.say(&["There is no move to take back.".to_owned()]);
        }
        self.hints_given = 0;
        self.show(Some("Your move is taken back.".to_owned()))
    }

    fn play(&mut self, text: &str) -> Result<()> {
        if self.practice.ending().is_some() {
            return self.say(&["The game is over; back takes a move back.".to_owned()]);
        }
        let mv = match pgn::typed_move(self.practice.position(), text) {
            Ok(Some(mv)) => mv,
            Ok(None) => {
                return self
                    .say(&[format!("{} is no move; help lists the commands.", excerpt(text))]);
            }
            Err(cause) => return self.say(&[format!("{cause}; help lists the commands.")]),
        };
        let judgement = self.practice.judge(mv)?;
        self.practice.play(mv)?;
        self.hints_given = 0;
        self.show(Some(judgement))
    }

    /// `news`, and then the board and how it stands.
    fn show(&self, news: Option<String>) -> Result<()> {
        let practice = &self.practice;
        let defender = words::side(!practice.attacker);
        let answer =
            practice.answer().map(|step| format!("{defender} plays {}.", step.written(true)));
        let before = Vec::from_iter(news.into_iter().chain(answer));
        let after = Vec::from_iter([practice.situation()?].into_iter().chain(practice.warning()?));
        if self.json {
            return self.say(&[before, after].concat());
        }
        self.say(&before)?;
        writeln!(io::stdout(), "\n{}\n", diagram::lines(practice.position()).join("\n"))?;
        self.say(&after)
    }

    fn say(&self, sentences: &[String]) -> Result<()> {
        let out = &mut io::stdout().lock();
        if self.json {
            return print_json(
                out,
                &json!({ "fen": fen::write(self.practice.position()), "says": sentences }),
            );
        }
        Ok(sentences
            .iter()
            .try_for_each(|sentence| writeln!(out, "{}", paragraph(sentence, "")))?)
    }

    fn prompt(&self) -> io::Result<()> {
        if !self.json && io::stdin().is_terminal() {
            write!(io::stdout(), "{} ", pgn::move_number(self.practice.position()))?;
        }
        io::stdout().flush()
    }
}
