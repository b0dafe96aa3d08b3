//! Lines of text from anywhere: any line ends, UTF-8 or Windows-1252, and a bound on their length.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest game that the rules allow takes about a tenth of this.
pub const LONGEST_LINE: usize = 1 << 20;

pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: String,
    /// If so, `text` is only its beginning.
    pub is_too_long: bool,
}

pub struct Lines<R> {
    input: R,
    number: u64,
    /// The byte that ended the last line, or `None` if it was too long and has not ended yet.
    ending: Option<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is no known encoding; some are utf-8, windows-1250, windows-1251 and koi8-r")]
pub struct UnknownEncoding(String);

pub fn encoding_named(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| UnknownEncoding(excerpt(label)))
}

/// A file's lines. A byte-order mark, as of UTF-16, counts for more than `encoding`.
pub fn of_file(file: impl Read, encoding: Option<&'static Encoding>) -> Lines<impl BufRead> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Lines::new(BufReader::new(
        decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).build(file),
    ))
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines { input, number: 0, ending: Some(b'\n') }
    }

    /// Never waits for more input than the line's own end.
    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        let mut bytes = (&mut self.input).bytes();
        loop {
            let Some(byte) = bytes.next().transpose()? else {
                if line.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let is_end = matches!(byte, b'\n' | b'\r');
            match self.ending {
                None => self.ending = is_end.then_some(byte),
                Some(b'\r') if byte == b'\n' && line.is_empty() => self.ending = Some(byte),
                _ if is_end => {
                    self.ending = Some(byte);
                    break;
                }
                _ if line.len() == LONGEST_LINE => {
                    self.ending = None;
                    break;
                }
                _ => line.push(byte),
            }
        }
        self.number += 1;
        let text = match String::from_utf8(line) {
            Ok(text) => text.replace('\u{feff}', ""),
            Err(error) => WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned(),
        };
        Ok(Some(Line { number: self.number, text, is_too_long: self.ending.is_none() }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.read().transpose()
    }
}

/// Users' text, fit to stand in a one-line message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 120;
    let shown = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        Lines::new(bytes).map(Result::unwrap).collect()
    }

    #[test]
    fn line_ends_and_encodings_read_alike() {
        let lines = read(b"\xef\xbb\xbfone\r\nJos\xe9\rJos\xc3\xa9\n\nlast");
        let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        assert_eq!(texts, ["one", "José", "José", "", "last"]);
        assert_eq!(lines[4].number, 5);
    }

    #[test]
    fn a_file_from_windows_keeps_its_letters() {
        let line = of_file(&b"Mo\x9eina \x96 Jos\xe9"[..], None).next().unwrap().unwrap();
        assert_eq!(line.text, "Možina – José");
        let cyrillic = encoding_named("Windows-1251").ok();
        for bytes in [&b"\xd2\xe0\xeb\xfc"[..], "\u{feff}Таль".as_bytes()] {
            assert_eq!(of_file(bytes, cyrillic).next().unwrap().unwrap().text, "Таль");
        }
    }

    #[test]
    fn a_line_past_the_limit_is_marked_and_the_next_is_whole() {
        let bytes = [&vec![b'x'; LONGEST_LINE + 10][..], b"\r\nnext\n"].concat();
        let lines = read(&bytes);
        assert_eq!(lines.iter().map(|line| line.is_too_long).collect::<Vec<_>>(), [true, false]);
        assert_eq!(lines[1].text, "next");
    }
}
