//! Writes a game in the standard's export form. No tag or comment can break out of its place.

use std::fmt;

use shakmaty::{Chess, Position};

use super::{Note, PgnGame, Variation, move_number};
use crate::fen;

const LINE_WIDTH: usize = 79;

impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.export_tags() {
            let value =
                value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut text = Movetext::default();
        text.variation(&self.main);
        text.word(self.result);
        writeln!(f, "\n{}", text.wrapped())
    }
}

impl PgnGame {
    /// The seven that the standard requires, then the others, then the start.
    fn export_tags(&self) -> Vec<(&str, String)> {
        const ROSTER: [(&str, &str); 6] = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
        ];
        let mut tags = ROSTER
            .map(|(name, unknown)| (name, self.tag(name).unwrap_or(unknown).to_owned()))
            .to_vec();
        tags.push(("Result", self.result.to_owned()));
        let written: Vec<&str> =
            tags.iter().map(|&(name, _)| name).chain(["SetUp", "FEN"]).collect();
        let others = self
            .tags
            .iter()
            .filter(|(name, _)| !written.iter().any(|w| w.eq_ignore_ascii_case(name)));
        tags.extend(others.map(|(name, value)| (name.as_str(), value.clone())));

        let start = fen::write(&self.start);
        if start != fen::write(&Chess::new()) {
            if self.tag("Variant").is_none() && fen::needs_chess960(&self.start) {
                tags.push(("Variant", "Chess960".to_owned()));
            }
            tags.extend([("SetUp", "1".to_owned()), ("FEN", start)]);
        }
        tags
    }
}

/// The pieces of text that a line may break between.
#[derive(Default)]
struct Movetext {
    words: Vec<String>,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        match self.words.last_mut() {
            // At the start of a line these would read as a tag or an escape.
            Some(last) if word.starts_with(['[', '%']) => last.extend([" ", word]),
            Some(last) if last == "(" || word == ")" => last.push_str(word),
            _ => self.words.push(word.to_owned()),
        }
    }

    fn comment(&mut self, text: &str) {
        // PGN has no escape for a closing brace.
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        format!("{{{}}}", text.trim()).split_whitespace().for_each(|word| self.word(word));
    }

    fn variation(&mut self, variation: &Variation) {
        variation.preface.iter().for_each(|text| self.comment(text));
        let mut was_interrupted = true;
        for step in &variation.steps {
            match step.before.turn().is_white() || was_interrupted {
                true => self.word(&format!("{} {}", move_number(&step.before), step.san())),
                false => self.word(&step.san()),
            }
            step.glyphs.iter().for_each(|glyph| self.word(&format!("${glyph}")));
            for note in &step.notes {
                match note {
                    Note::Comment(text) => self.comment(text),
                    Note::Variation(inner) => {
                        self.words.push("(".to_owned());
                        self.variation(inner);
                        self.word(")");
                    }
                }
            }
            was_interrupted = !step.notes.is_empty();
        }
    }

    fn wrapped(&self) -> String {
        let (mut text, mut line_start) = (String::new(), 0);
        for word in &self.words {
            if text.len() > line_start && text.len() - line_start + 1 + word.len() > LINE_WIDTH {
                text.push('\n');
                line_start = text.len();
            } else if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(word);
        }
        text
    }
}
