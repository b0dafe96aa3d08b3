//! Plays through one game's tokens.

use std::vec;

use shakmaty::{Chess, Color, EnPassantMode, Position};

use super::{
    fault::{Cause, DEEPEST_VARIATION, Fault, MoveError, MoveFault},
    game::{Note, PgnGame, Step, Variation, move_number, tag},
    notation::{self, Word},
    results,
    tokens::Token,
};
use crate::{
    fen::{self, Variant},
    files::lines::excerpt,
};

pub fn game(tokens: impl Iterator<Item = (u64, Token)>) -> Result<PgnGame, Fault> {
    let (mut tags, mut movetext, mut start) = (Vec::new(), Vec::new(), Chess::new());
    let mut variant = Variant::Unknown;
    for (line, token) in tokens {
        let fault = |cause| Fault { line, cause };
        match token {
            Token::Broken(cause) => return Err(fault(Cause::Text(cause))),
            Token::Tag(name, value) => {
                if name.eq_ignore_ascii_case("Variant") {
                    let refusal = || fault(Cause::Variant(excerpt(&value)));
                    variant = variant_named(&value).ok_or_else(refusal)?;
                }
                tags.push((line, name, value));
            }
            other => movetext.push((line, other)),
        }
    }
    let is_fen =
        |name: &str, value: &str| name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty();
    if let Some((line, _, text)) = tags.iter().find(|(_, name, value)| is_fen(name, value)) {
        start = fen::parse_as(text, variant)
            .map_err(|error| Fault { line: *line, cause: error.into() })?;
    }
    let tags: Vec<_> = tags.into_iter().map(|(_, name, value)| (name, value)).collect();

    let mut replay = Replay { tokens: movetext.into_iter(), result: None };
    let main = replay.variation(start.clone(), 0)?;
    let result = replay
        .result
        .filter(|&result| result != "*")
        .or_else(|| results::of_tag(tag(&tags, "Result")?));
    Ok(PgnGame { tags, start, main, result: result.unwrap_or("*") })
}

fn variant_named(name: &str) -> Option<Variant> {
    match name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
        "" | "chess" | "standard" | "normal" | "classical" | "fromposition" => {
            Some(Variant::Unknown)
        }
        "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" | "wildfr" | "freestyle" => {
            Some(Variant::Chess960)
        }
        _ => None,
    }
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
            let fault = |cause| Fault { line, cause };
            match token {
                Token::Word(text) => match variation.add_word(&mut position, &text) {
                    Ok(()) => {}
                    Err(cause) if depth == 0 => return Err(fault(Cause::Move(cause))),
                    // A slip in the analysis does not spoil the game.
                    Err(_) => {
                        variation.add_comment(format!("{text} {}", self.rest_as_text(line)?));
                        break;
                    }
                },
                Token::Comment(text) => variation.add_comment(text),
                Token::Open if depth == DEEPEST_VARIATION => {
                    return Err(fault(Cause::DeepVariation));
                }
                // Such as `(=)`, the offer of a draw.
                Token::Open if self.holds_only_signs() => {
                    variation.add_comment(format!("({})", self.rest_as_text(line)?));
                }
                Token::Open => match variation.steps.last().map(|step| step.before.clone()) {
                    Some(before) => {
                        self.tokens_left(line)?;
                        let inner = self.variation(before, depth + 1)?;
                        variation.add_variation(inner);
                    }
                    None => variation.add_comment(self.rest_as_text(line)?),
                },
                Token::Close if depth == 0 => return Err(fault(Cause::StrayBracket)),
                Token::Close => break,
                Token::Result(result) if depth == 0 => self.result = Some(result),
                Token::Result(result) => variation.add_comment(result.to_owned()),
                Token::Tag(..) | Token::Broken(_) => {}
            }
        }
        Ok(variation)
    }

    /// Of the bracket that has just been opened.
    fn holds_only_signs(&self) -> bool {
        let is_sign =
            |token: &Token| matches!(token, Token::Word(text) if Word::of(text).mv.is_none());
        let tokens = self.tokens.as_slice();
        let signs = tokens.iter().take_while(|(_, token)| is_sign(token)).count();
        signs > 0 && matches!(tokens.get(signs), Some((_, Token::Close)))
    }

    /// How many tokens are left of the variation that is open, its bracket included.
    fn tokens_left(&self, line: u64) -> Result<usize, Fault> {
        let mut depth = 1;
        let closes = |(_, token): &(u64, Token)| {
            depth += i64::from(*token == Token::Open) - i64::from(*token == Token::Close);
            depth == 0
        };
        let at = self.tokens.as_slice().iter().position(closes);
        at.map(|at| at + 1).ok_or(Fault { line, cause: Cause::OpenVariation })
    }

    fn rest_as_text(&mut self, line: u64) -> Result<String, Fault> {
        let left = self.tokens_left(line)?;
        let text = |(_, token)| match token {
            Token::Word(text) | Token::Comment(text) | Token::Tag(_, text) => text,
            Token::Broken(cause) => cause.to_string(),
            Token::Result(result) => result.to_owned(),
            Token::Open => "(".to_owned(),
            Token::Close => ")".to_owned(),
        };
        let words: Vec<String> = self.tokens.by_ref().take(left).map(text).collect();
        Ok(words[..left - 1].join(" "))
    }
}

impl Variation {
    fn add_word(&mut self, position: &mut Chess, text: &str) -> Result<(), MoveError> {
        let word = Word::of(text);
        if let Some(written) = word.mv {
            let step = Step::new(position.clone(), notation::legal_move(position, &written)?);
            match step.mv {
                Some(mv) => position.play_unchecked(mv),
                None => *position = after_null_move(position)?,
            }
            self.steps.push(step);
        }
        for sign in word.signs {
            match self.steps.last_mut().zip(sign.glyph) {
                Some((step, glyph)) => step.glyphs.push(glyph),
                None => self.add_comment(sign.text),
            }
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

fn after_null_move(position: &Chess) -> Result<Chess, MoveError> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add((setup.turn == Color::Black).into());
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.swap_turn();
    fen::position(setup).map_err(|_| MoveError {
        written: move_number(position) + "--",
        fault: MoveFault::NullInCheck,
    })
}
