//! Finds where each game of a file begins and ends. Only one is in memory at a time.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
    mem,
};

use super::{
    fault::{BrokenText, Cause, Fault, LONGEST_GAME},
    game::PgnGame,
    notation, replay,
    tokens::{Place, Token, Tokenizer},
};
use crate::files::lines::Lines;

pub enum Passage {
    Game(Box<Found>),
    /// Text that belongs to no game, such as a title.
    Stray {
        line: u64,
    },
}

/// A game, broken or not.
pub struct Found {
    pub line: u64,
    pub game: Result<PgnGame, Fault>,
    /// As it was written, to pass on what cannot be reviewed; `None` past a limit of length.
    pub text: Option<String>,
}

pub struct Reader<R> {
    lines: Lines<R>,
    tokenizer: Tokenizer,
    waiting: VecDeque<(Place, Token)>,
    draft: Draft,
    transcript: Transcript,
}

/// The text that has been read and not yet given out.
#[derive(Default)]
struct Transcript {
    text: String,
    start: u64,
}

impl Transcript {
    fn end(&self) -> u64 {
        self.start + self.text.len() as u64
    }

    fn add(&mut self, line: &str) {
        if self.text.len() > 2 * LONGEST_GAME {
            self.forget_before(self.end());
        }
        self.text.extend([line, "\n"]);
    }

    fn between(&self, start: u64, end: u64) -> Option<&str> {
        self.text.get(start.checked_sub(self.start)? as usize..(end - self.start) as usize)
    }

    /// Only when that is most of it, so that a line of many games is not moved once for each.
    fn forget_before(&mut self, offset: u64) {
        let bytes = offset.saturating_sub(self.start) as usize;
        if 2 * bytes >= self.text.len() {
            self.text.drain(..bytes);
            self.start += bytes as u64;
        }
    }
}

/// A game has each of these once.
const SINGLE_TAGS: [&str; 8] =
    ["Event", "White", "Site", "Date", "Round", "Black", "Result", "FEN"];

/// The tokens of one game, each with its place.
#[derive(Default)]
struct Draft {
    tokens: Vec<(Place, Token)>,
    bytes: usize,
    depth: usize,
    has_tags: bool,
    /// Which of [`SINGLE_TAGS`] it has.
    single_tags: [bool; SINGLE_TAGS.len()],
    /// Where the last blank line among its tags is.
    after_gap: Option<usize>,
    has_moves: bool,
    has_result: bool,
    is_stray: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(lines: Lines<R>) -> Reader<R> {
        let (tokenizer, waiting, draft, transcript) = Default::default();
        Reader { lines, tokenizer, waiting, draft, transcript }
    }

    fn next_token(&mut self) -> io::Result<Option<(Place, Token)>> {
        while self.waiting.is_empty() {
            let emit = &mut |place, token| self.waiting.push_back((place, token));
            let Some(line) = self.lines.next().transpose()? else {
                self.tokenizer.finish(emit);
                break;
            };
            let start = Place { line: line.number, offset: self.transcript.end() };
            self.transcript.add(&line.text);
            if line.is_too_long {
                self.transcript.forget_before(self.transcript.end());
                emit(start, Token::Broken(BrokenText::LongLine));
            } else {
                self.tokenizer.read(start, &line.text, emit);
            }
        }
        Ok(self.waiting.pop_front())
    }

    fn read(&mut self) -> io::Result<Option<Passage>> {
        while let Some((place, token)) = self.next_token()? {
            if let Some(kept) = self.draft.end_before(place.line, &token) {
                let next_games = self.draft.tokens.drain(kept..).chain([(place, token)]);
                next_games.rev().for_each(|token| self.waiting.push_front(token));
                break;
            }
            self.draft.add(place, token);
        }
        let draft = mem::take(&mut self.draft);
        let Some(&(Place { line, offset }, _)) = draft.tokens.first() else { return Ok(None) };
        let end = self.waiting.front().map_or(self.transcript.end(), |(next, _)| next.offset);
        let text = self.transcript.between(offset, end).map(|text| {
            // Left open, it would swallow whatever is written next.
            let is_open =
                |(_, token): &(Place, Token)| *token == Token::Broken(BrokenText::OpenComment);
            [text.trim_end(), if draft.tokens.iter().any(is_open) { "}\n" } else { "\n" }].concat()
        });
        self.transcript.forget_before(end);
        if draft.is_stray
            || draft.tokens.iter().all(|(_, token)| matches!(token, Token::Comment(_)))
        {
            return Ok(Some(Passage::Stray { line }));
        }
        let game = match draft.bytes > LONGEST_GAME {
            true => Err(Fault { line, cause: Cause::LongGame }),
            false => {
                replay::game(draft.tokens.into_iter().map(|(place, token)| (place.line, token)))
            }
        };
        Ok(Some(Passage::Game(Box::new(Found { line, game, text }))))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Passage>;

    fn next(&mut self) -> Option<io::Result<Passage>> {
        self.read().transpose()
    }
}

impl Draft {
    /// If `token` is another game's, how many of those so far are this one's. Blank lines alone
    /// end nothing: people leave them anywhere.
    fn end_before(&self, line: u64, token: &Token) -> Option<usize> {
        let ends = match token {
            Token::Tag(name, _) if !self.has_moves => return self.end_of_tags_alone(line, name),
            Token::Tag(..) => true,
            Token::Word(word) if self.is_stray => {
                self.lines_since_last(line) > 0 && word.starts_with("1.")
            }
            Token::Word(_) | Token::Broken(_) => self.has_result,
            _ => false,
        };
        ends.then_some(self.tokens.len())
    }

    /// A game may have no moves. Then only a tag that comes again shows where the next began.
    fn end_of_tags_alone(&self, line: u64, name: &str) -> Option<usize> {
        let which = SINGLE_TAGS
            .iter()
            .position(|&single| single == name)
            .filter(|&at| self.single_tags[at])?;
        let gap =
            if self.lines_since_last(line) > 1 { Some(self.tokens.len()) } else { self.after_gap };
        // With no blank line, only the tags that games begin with are sure.
        let is_doubled =
            matches!(self.tokens.last(), Some((_, Token::Tag(last, _))) if last == name);
        gap.or((which == 0 || which == 1 && !is_doubled).then_some(self.tokens.len()))
    }

    fn lines_since_last(&self, line: u64) -> u64 {
        self.tokens.last().map_or(0, |(last, _)| line.saturating_sub(last.line))
    }

    fn add(&mut self, place: Place, token: Token) {
        self.bytes += 1 + match &token {
            Token::Tag(name, value) => {
                if self.has_tags && self.lines_since_last(place.line) > 1 {
                    self.after_gap = Some(self.tokens.len());
                }
                self.has_tags = true;
                for (has, single) in self.single_tags.iter_mut().zip(SINGLE_TAGS) {
                    *has |= single == name;
                }
                name.len() + value.len()
            }
            Token::Word(word) => {
                self.is_stray |= !self.has_tags && !self.has_moves && !notation::starts_moves(word);
                self.has_moves = true;
                word.len()
            }
            Token::Open => {
                self.depth += 1;
                0
            }
            Token::Close => {
                self.depth = self.depth.saturating_sub(1);
                0
            }
            Token::Result(_) => {
                self.has_moves = true;
                self.has_result |= self.depth == 0 && !self.is_stray;
                0
            }
            Token::Comment(text) => text.len(),
            Token::Broken(cause) => {
                self.has_moves |= *cause == BrokenText::OpenComment;
                cause.to_string().len()
            }
        };
        if self.bytes <= LONGEST_GAME || self.tokens.is_empty() {
            self.tokens.push((place, token));
        }
    }
}
