//! Turns a client's line into a command.
//!
//! vampirc-uci names the command. The arguments are read here, because its grammar rejects or
//! silently cuts short what real clients send: short FENs, `HAha`, doubled spaces, `ponder`
//! beside the clocks, and numbers over 255.

use shakmaty::{Chess, Move, uci::UciMove};
use vampirc_uci::UciMessage;

use super::go::Go;
use crate::{
    board::Game,
    fen::{self, Variant},
    files::lines::{LONGEST_LINE, Line, excerpt},
};

#[derive(Debug)]
pub enum UciCommand {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// Its arguments, whose meaning depends on an option, or why it was rejected.
    Position(Result<String, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    ShowPosition,
    ShowEvaluation,
    Complaint(String),
}

impl UciCommand {
    /// `None` if the line asks for nothing.
    pub fn parse(line: &Line) -> Option<UciCommand> {
        /// Unknown words before a command are skipped, up to so many.
        const SKIPPED_WORDS: usize = 16;
        if line.is_too_long {
            let message = format!("a line is longer than {LONGEST_LINE} bytes");
            let is_position = first_word(&line.text).0 == "position";
            return Some(if is_position {
                UciCommand::Position(Err(message))
            } else {
                UciCommand::Complaint(message)
            });
        }
        let mut rest = line.text.trim();
        // These are no part of UCI, so among other words they are just unknown.
        match rest.to_ascii_lowercase().as_str() {
            "d" => return Some(UciCommand::ShowPosition),
            "eval" => return Some(UciCommand::ShowEvaluation),
            _ => {}
        }
        for _ in 0..SKIPPED_WORDS {
            let word;
            (word, rest) = first_word(rest);
            return Some(match word.to_ascii_lowercase().as_str() {
                "position" => UciCommand::Position(Ok(rest.to_owned())),
                "go" => UciCommand::Go(Go::parse(rest)),
                "setoption" => set_option(rest),
                "debug" | "register" => return None,
                word => match without_arguments(word) {
                    Some(command) => command,
                    None => continue,
                },
            });
        }
        let text = line.text.trim();
        (!text.is_empty())
            .then(|| UciCommand::Complaint(format!("unknown command: {}", excerpt(text))))
    }
}

fn without_arguments(word: &str) -> Option<UciCommand> {
    // The parser is given letters only, as it can panic on others, and may match a mere prefix.
    let is_word = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let message = is_word
        .then(|| vampirc_uci::parse_one(word))
        .filter(|message| message.to_string() == word)?;
    match message {
        UciMessage::Uci => Some(UciCommand::Uci),
        UciMessage::IsReady => Some(UciCommand::IsReady),
        UciMessage::UciNewGame => Some(UciCommand::NewGame),
        UciMessage::Stop => Some(UciCommand::Stop),
        UciMessage::PonderHit => Some(UciCommand::PonderHit),
        UciMessage::Quit => Some(UciCommand::Quit),
        _ => None,
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The value keeps its inner spaces: it may be a path.
fn set_option(text: &str) -> UciCommand {
    let (keyword, mut rest) = first_word(text);
    if !keyword.eq_ignore_ascii_case("name") {
        return UciCommand::Complaint("setoption needs: name NAME [value VALUE]".to_owned());
    }
    let mut name = Vec::new();
    loop {
        let word;
        (word, rest) = first_word(rest);
        if word.is_empty() || word.eq_ignore_ascii_case("value") {
            return UciCommand::SetOption { name: name.join(" "), value: rest.trim().to_owned() };
        }
        name.push(word);
    }
}

pub fn position(text: &str, variant: Variant) -> Result<Game, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (start, moves) = match words.iter().position(|&word| word == "moves") {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (&words[..], &[][..]),
    };
    let mut game = Game::new(match start {
        ["startpos"] => Chess::new(),
        ["startpos", stray, ..] => {
            return Err(format!("expected moves after startpos, not {}", excerpt(stray)));
        }
        ["fen", fields @ ..] => {
            fen::parse_as(&fields.join(" "), variant).map_err(|error| error.to_string())?
        }
        _ => return Err("expected startpos or fen".to_owned()),
    });
    for word in moves {
        game.play(legal_move(game.position(), word)?);
    }
    Ok(game)
}

/// Castling may be written either way, whatever `UCI_Chess960` says.
pub fn legal_move(position: &Chess, word: &str) -> Result<Move, String> {
    let written: UciMove = word
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| format!("{} is not a move", excerpt(word)))?;
    written.to_move(position).map_err(|_| format!("{word} is illegal in {}", fen::write(position)))
}
