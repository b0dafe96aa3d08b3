//! Splits lines of PGN into tags, comments, brackets and words.

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    Comment(String),
    Open,
    Close,
    Result(&'static str),
    /// A move, a move number, a sign, or several run together.
    Word(String),
    /// Why the text makes no sense.
    Broken(String),
}

#[derive(Default)]
pub struct Tokenizer {
    /// The line on which an unclosed comment began, and its text so far.
    comment: Option<(u64, String)>,
}

impl Tokenizer {
    /// A comment is cut off here: a game with so long a one is refused anyway.
    const LONGEST_COMMENT: usize = super::reader::LONGEST_GAME;

    /// Gives each token with the line it began on.
    pub fn read(&mut self, number: u64, line: &str, emit: &mut impl FnMut(u64, Token)) {
        // Otherwise one missing brace would swallow the games that follow.
        if line.starts_with("[Event \"") && line.trim_end().ends_with("\"]") && !line.contains('}')
        {
            self.finish(emit);
        }
        if self.comment.is_none() && line.starts_with('%') {
            return;
        }
        let mut rest = line;
        loop {
            if let Some((start, mut text)) = self.comment.take() {
                let closed = rest.split_once('}');
                if text.len() <= Tokenizer::LONGEST_COMMENT {
                    text.extend([closed.map_or(rest, |(inside, _)| inside), " "]);
                }
                let Some((_, after)) = closed else {
                    self.comment = Some((start, text));
                    return;
                };
                emit(start, Token::Comment(text.trim().to_owned()));
                rest = after;
            }
            rest = rest.trim_start_matches(is_blank);
            if let Some(after) = rest.strip_prefix('{') {
                (self.comment, rest) = (Some((number, String::new())), after);
                continue;
            }
            let Some((token, after)) = next_token(rest) else { return };
            emit(number, token);
            rest = after;
        }
    }

    /// At the end of the input, or of a game.
    pub fn finish(&mut self, emit: &mut impl FnMut(u64, Token)) {
        if let Some((start, _)) = self.comment.take() {
            emit(start, Token::Broken("a comment is never closed".to_owned()));
        }
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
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
        _ => {
            let tail = rest.find(|c| is_blank(c) || "{();[$".contains(c)).unwrap_or(rest.len());
            let (word, rest) = text.split_at(first.len_utf8() + tail);
            (result(word).map_or_else(|| Token::Word(word.to_owned()), Token::Result), rest)
        }
    })
}

pub fn result(word: &str) -> Option<&'static str> {
    match word.replace(['–', '—', ':'], "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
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
        return Some((Token::Broken(format!("the tag {name} is never closed")), ""));
    };
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    Some((Token::Tag(name.to_owned(), parts.join("\\")), rest))
}
