//! Plays through one game's tokens.

use std::vec;

use shakmaty::{Chess, Color, EnPassantMode, Position};

use super::{
    Fault, Game, Note, Step, Variation,
    notation::{self, Word},
    tag,
    tokens::{self, Token},
};
use crate::{fen, lines::excerpt};

const DEEPEST_VARIATION: usize = 100;

pub fn game(tokens: Vec<(u64, Token)>) -> Result<Game, Fault> {
    let (mut tags, mut movetext, mut start) = (Vec::new(), Vec::new(), Chess::new());
    for (line, token) in tokens {
        let fault = |cause| Fault { line, cause };
        match token {
            Token::Broken(cause) => return Err(fault(cause)),
            Token::Tag(name, value) => {
                if name.eq_ignore_ascii_case("Variant") && !is_chess(&value) {
                    return Err(fault(format!("the variant {} is not supported", excerpt(&value))));
                }
                tags.push((line, name, value));
            }
            other => movetext.push((line, other)),
        }
    }
    let is_fen =
        |name: &str, value: &str| name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty();
    if let Some((line, _, text)) = tags.iter().find(|(_, name, value)| is_fen(name, value)) {
        start =
            fen::parse(text).map_err(|error| Fault { line: *line, cause: error.to_string() })?;
    }
    let tags: Vec<_> = tags.into_iter().map(|(_, name, value)| (name, value)).collect();

    let mut replay = Replay { tokens: movetext.into_iter(), result: None };
    let main = replay.variation(start.clone(), 0)?;
    let result = replay
        .result
        .filter(|&result| result != "*")
        .or_else(|| tokens::result(tag(&tags, "Result")?));
    Ok(Game { tags, start, main, result: result.unwrap_or("*") })
}

fn is_chess(variant: &str) -> bool {
    const NAMES: [&str; 13] = [
        "",
        "chess",
        "standard",
        "normal",
        "classical",
        "fromposition",
        "chess960",
        "960",
        "frc",
        "fischerandom",
        "fischerrandom",
        "wildfr",
        "freestyle",
    ];
    NAMES.contains(&variant.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str())
}

struct Replay {
    tokens: vec::IntoIter<(u64, Token)>,
    result: Option<&'static str>,
}

impl Replay {
    /// Reads to the closing bracket, or at depth 0 to the end.
    fn variation(&mut self, mut position: Chess, depth: usize) -> Result<Variation, Fault> {
        let mut variation = Variation::default();
        while let Some((line, token)) = self.tokens.next() {
            let fault = |cause: &str| Fault { line, cause: cause.to_owned() };
            match token {
                Token::Word(text) => match variation.add_word(&mut position, &text) {
                    Ok(()) => {}
                    Err(cause) if depth == 0 => return Err(fault(&cause)),
                    // A slip in the analysis does not spoil the game.
                    Err(_) => {
                        variation.add_comment(format!("{text} {}", self.rest_as_text(line)?));
                        break;
                    }
                },
                Token::Comment(text) => variation.add_comment(text),
                Token::Open if depth == DEEPEST_VARIATION => {
                    return Err(fault(&format!("variations are nested more than {depth} deep")));
                }
                Token::Open => match variation.steps.last().map(|step| step.before.clone()) {
                    Some(before) => {
                        self.tokens_left(line)?;
                        let inner = self.variation(before, depth + 1)?;
                        variation.add_variation(inner);
                    }
                    None => variation.add_comment(self.rest_as_text(line)?),
                },
                Token::Close if depth == 0 => return Err(fault("a ) closes no variation")),
                Token::Close => break,
                Token::Result(result) if depth == 0 => self.result = Some(result),
                Token::Result(result) => variation.add_comment(result.to_owned()),
                Token::Tag(..) | Token::Broken(_) => {}
            }
        }
        Ok(variation)
    }

    /// How many tokens are left of the variation that is open, its bracket included.
    fn tokens_left(&self, line: u64) -> Result<usize, Fault> {
        let mut depth = 1;
        let closes = |(_, token): &(u64, Token)| {
            depth += i64::from(*token == Token::Open) - i64::from(*token == Token::Close);
            depth == 0
        };
        let at = self.tokens.as_slice().iter().position(closes);
        at.map(|at| at + 1).ok_or(Fault { line, cause: "a variation is never closed".to_owned() })
    }

    fn rest_as_text(&mut self, line: u64) -> Result<String, Fault> {
        let left = self.tokens_left(line)?;
        let text = |(_, token)| match token {
            Token::Word(text)
            | Token::Comment(text)
            | Token::Broken(text)
            | Token::Tag(_, text) => text,
            Token::Result(result) => result.to_owned(),
            Token::Open => "(".to_owned(),
            Token::Close => ")".to_owned(),
        };
        let words: Vec<String> = self.tokens.by_ref().take(left).map(text).collect();
        Ok(words[..left - 1].join(" "))
    }
}

impl Variation {
    fn add_word(&mut self, position: &mut Chess, text: &str) -> Result<(), String> {
        let word = Word::of(text);
        if let Some(written) = word.play {
            let step = Step::new(position.clone(), notation::legal_move(position, &written)?);
            match step.play {
                Some(play) => position.play_unchecked(play),
                None => *position = after_null_move(position)?,
            }
            self.steps.push(step);
        }
        match self.steps.last_mut() {
            Some(step) => step.glyphs.extend(word.glyph),
            None => self.preface.extend(word.glyph.map(|glyph| format!("${glyph}"))),
        }
        Ok(())
    }

    fn add_comment(&mut self, text: String) {
        match self.steps.last_mut() {
            Some(step) => step.notes.push(Note::Comment(text)),
            None => self.preface.push(text),
        }
    }

    /// One with no move is only its comments: other programs reject an empty one.
    fn add_variation(&mut self, inner: Variation) {
        match self.steps.last_mut() {
            Some(step) if !inner.steps.is_empty() => step.notes.push(Note::Variation(inner)),
            _ => inner.preface.into_iter().for_each(|text| self.add_comment(text)),
        }
    }
}

fn after_null_move(position: &Chess) -> Result<Chess, String> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add((setup.turn == Color::Black).into());
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.swap_turn();
    fen::position(setup).map_err(|_| format!("{}-- passes in check", super::move_number(position)))
}
