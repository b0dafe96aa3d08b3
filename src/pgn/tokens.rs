//! Splits lines of PGN into tags, comments, brackets and words.

use super::{
    fault::{BrokenText, LONGEST_GAME},
    results::{self, ends_word, is_blank},
};

/// Where a token begins.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: u64,
    /// In bytes of all the text so far, counting one for each line's end.
    pub offset: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    Comment(String),
    Open,
    Close,
    Result(&'static str),
    /// A move, a move number, a sign, or several run together.
    Word(String),
    Broken(BrokenText),
}

#[derive(Default)]
pub struct Tokenizer {
    /// Where an unclosed comment began, and its text so far.
    comment: Option<(Place, String)>,
    /// The `Event` tag that the comment's last line ended with, if it did.
    trailing_event: Option<(Place, Token)>,
    follows_blank_line: bool,
}

impl Tokenizer {
    /// A comment is cut off here: a game with so long a one is refused anyway.
    const LONGEST_COMMENT: usize = LONGEST_GAME;

    /// Gives each token with its place. The line begins at `start`.
    pub fn read(&mut self, start: Place, line: &str, emit: &mut impl FnMut(Place, Token)) {
        // Otherwise one missing brace would swallow the games that follow.
        if self.comment.is_some() && self.is_next_game(line) {
            self.finish(emit);
        }
        (self.trailing_event, self.follows_blank_line) = (None, line.trim().is_empty());
        if self.comment.is_none() && line.starts_with('%') {
            return;
        }
        let place =
            |rest: &str| Place { offset: start.offset + (line.len() - rest.len()) as u64, ..start };
        let mut rest = line;
        loop {
            if let Some((start, mut text)) = self.comment.take() {
                let closed = rest.split_once('}');
                if text.len() <= Tokenizer::LONGEST_COMMENT {
                    text.extend([closed.map_or(rest, |(inside, _)| inside), " "]);
                }
                let Some((_, after)) = closed else {
                    self.comment = Some((start, text));
                    let event = rest.rfind("[Event \"").map(|at| &rest[at..]);
                    self.trailing_event =
                        event.and_then(|event| Some((place(event), whole_tag(event)?)));
                    return;
                };
                emit(start, Token::Comment(text.trim().to_owned()));
                rest = after;
            }
            rest = rest.trim_start_matches(is_blank);
            if let Some(after) = rest.strip_prefix('{') {
                (self.comment, rest) = (Some((place(rest), String::new())), after);
                continue;
            }
            let Some((token, after)) = next_token(rest) else { return };
            emit(place(rest), token);
            rest = after;
        }
    }

    /// Whether a line inside a comment shows that the comment's game was cut off.
    fn is_next_game(&self, line: &str) -> bool {
        const FIRST_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
        let is_likely = self.trailing_event.is_some();
        match whole_tag(line).filter(|_| !line.contains('}')) {
            Some(Token::Tag(name, _)) => {
                is_likely || self.follows_blank_line || FIRST_TAGS.contains(&name.as_str())
            }
            _ => is_likely && line.trim().is_empty(),
        }
    }

    /// At the end of the input, or of a game.
    pub fn finish(&mut self, emit: &mut impl FnMut(Place, Token)) {
        if let Some((start, _)) = self.comment.take() {
            emit(start, Token::Broken(BrokenText::OpenComment));
            self.trailing_event.take().into_iter().for_each(|(place, tag)| emit(place, tag));
        }
    }
}

/// The first tag of a text that is nothing but tags with quotes.
fn whole_tag(text: &str) -> Option<Token> {
    let (token, _) =
        tag(text.strip_prefix('[').filter(|rest| rest.trim_end().ends_with("\"]"))?)?;
    Some(token).filter(|token| matches!(token, Token::Tag(..)))
}

fn next_token(text: &str) -> Option<(Token, &str)> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    Some(match first {
        '(' => (Token::Open, rest),
        ')' => (Token::Close, rest),
        ';' => (Token::Comment(rest.trim().to_owned()), ""),
        // What is no tag is left for the reader to judge as a word.
        '[' if let Some(found) = tag(rest) => found,
        _ if let Some((result, rest)) = results::leading(text) => (Token::Result(result), rest),
        _ => {
            // A result may be joined to the last move.
            let ends =
                |&(at, c): &(usize, char)| ends_word(c) || results::leading(&rest[at..]).is_some();
            let tail = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
            let (word, rest) = text.split_at(first.len_utf8() + tail);
            (Token::Word(word.to_owned()), rest)
        }
    })
}

/// After the `[`. Many programs leave quotes and backslashes in a value unescaped, so it ends only
/// at a quote that a `]` follows, and at an escaped one if there is no other.
fn tag(text: &str) -> Option<(Token, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    const MOST_ESCAPED: usize = 64;
    let text = text.trim_start();
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && !"_-+#=:".contains(c))?);
    let Some(quoted) = rest.trim_start().strip_prefix(QUOTES).filter(|_| !name.is_empty()) else {
        // As in `[WhiteElo 2400]`.
        let value =
            rest.trim_end().strip_suffix(']').filter(|value| !value.contains(['[', ']']))?;
        let is_tag =
            name.starts_with(|c: char| c.is_ascii_uppercase()) && rest.starts_with(is_blank);
        return is_tag.then(|| (Token::Tag(name.to_owned(), value.trim().to_owned()), ""));
    };
    let mut ends = quoted.match_indices(QUOTES).filter_map(|(at, quote)| {
        Some((&quoted[..at], quoted[at + quote.len()..].trim_start().strip_prefix(']')?))
    });
    let is_escaped = |value: &str| (value.len() - value.trim_end_matches('\\').len()) % 2 == 1;
    let Some((value, rest)) = ends
        .clone()
        .take(MOST_ESCAPED)
        .find(|(value, _)| !is_escaped(value))
        .or_else(|| ends.next())
    else {
        return Some((Token::Broken(BrokenText::OpenTag(name.to_owned())), ""));
    };
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    Some((Token::Tag(name.to_owned(), parts.join("\\")), rest))
}
