//! Finds where each game of a file begins and ends. Only one is in memory at a time.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
    mem,
};

use super::{
    Fault, Game, notation, replay,
    tokens::{Token, Tokenizer},
};
use crate::lines::{LONGEST_LINE, Lines};

/// In bytes of text, blanks aside.
pub const LONGEST_GAME: usize = 4 << 20;

pub enum Entry {
    /// Games are numbered from 1, broken ones too.
    Game { number: u64, line: u64, game: Box<Result<Game, Fault>> },
    /// Text that belongs to no game, such as a title.
    Stray { line: u64 },
}

pub struct Reader<R> {
    lines: Lines<R>,
    tokenizer: Tokenizer,
    waiting: VecDeque<(u64, Token)>,
    draft: Draft,
    games: u64,
}

/// The tokens of one game, each with its line.
#[derive(Default)]
struct Draft {
    tokens: Vec<(u64, Token)>,
    bytes: usize,
    depth: usize,
    has_tags: bool,
    has_event: bool,
    has_moves: bool,
    has_result: bool,
    is_stray: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(lines: Lines<R>) -> Reader<R> {
        let (tokenizer, waiting, draft) = Default::default();
        Reader { lines, tokenizer, waiting, draft, games: 0 }
    }

    fn next_token(&mut self) -> io::Result<Option<(u64, Token)>> {
        while self.waiting.is_empty() {
            let emit = &mut |line, token| self.waiting.push_back((line, token));
            match self.lines.next().transpose()? {
                Some(line) if line.is_too_long => emit(
                    line.number,
                    Token::Broken(format!("the line is longer than {LONGEST_LINE} bytes")),
                ),
                Some(line) => self.tokenizer.read(line.number, &line.text, emit),
                None => {
                    self.tokenizer.finish(emit);
                    break;
                }
            }
        }
        Ok(self.waiting.pop_front())
    }

    fn read(&mut self) -> io::Result<Option<Entry>> {
        while let Some((line, token)) = self.next_token()? {
            if self.draft.ends_before(line, &token) {
                self.waiting.push_front((line, token));
                break;
            }
            self.draft.add(line, token);
        }
        let draft = mem::take(&mut self.draft);
        let Some(&(line, _)) = draft.tokens.first() else { return Ok(None) };
        if draft.is_stray
            || draft.tokens.iter().all(|(_, token)| matches!(token, Token::Comment(_)))
        {
            return Ok(Some(Entry::Stray { line }));
        }
        self.games += 1;
        let game = match draft.bytes > LONGEST_GAME {
            true => {
                Err(Fault { line, cause: format!("the game is longer than {LONGEST_GAME} bytes") })
            }
            false => replay::game(draft.tokens),
        };
        Ok(Some(Entry::Game { number: self.games, line, game: Box::new(game) }))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        self.read().transpose()
    }
}

impl Draft {
    /// Blank lines end nothing: people leave them anywhere.
    fn ends_before(&self, line: u64, token: &Token) -> bool {
        let begins_line = self.tokens.last().is_some_and(|&(last, _)| last < line);
        match token {
            Token::Tag(name, _) => self.has_moves || self.has_event && name == "Event",
            Token::Word(word) if self.is_stray => begins_line && word.starts_with("1."),
            Token::Word(_) | Token::Broken(_) => self.has_result,
            _ => false,
        }
    }

    fn add(&mut self, line: u64, token: Token) {
        self.bytes += 1 + match &token {
            Token::Tag(name, value) => {
                self.has_tags = true;
                self.has_event |= name == "Event";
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
            Token::Comment(text) | Token::Broken(text) => text.len(),
        };
        if self.bytes <= LONGEST_GAME || self.tokens.is_empty() {
            self.tokens.push((line, token));
        }
    }
}
