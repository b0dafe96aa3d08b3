//! Takes a FEN out of what people paste around it.

use percent_encoding::percent_decode_str;

/// Drops quotes, a `FEN` label or tag, the rest of a web address, and a CSV row's other columns.
pub fn unwrap(text: &str) -> String {
    let text = without_marks(first_column(text));
    let text = match text.split_at_checked("fen".len()) {
        Some((label, rest)) if label.eq_ignore_ascii_case("fen") => {
            without_marks(rest.trim_start_matches([':', '=']))
        }
        _ => text,
    };
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_address = first.split(';').next().is_some_and(|first| first.contains(['.', '%', '?']));
    let text = if is_address { from_address(text) } else { text.to_owned() };
    text.replace('_', " ").replace(['–', '—'], "-")
}

/// Whether a file's first line names its columns.
pub fn is_header(line: &str) -> bool {
    let first = without_marks(line.split([',', ';', '\t']).next().unwrap_or_default());
    ["fen", "epd", "position"].iter().any(|name| first.eq_ignore_ascii_case(name))
}

fn first_column(text: &str) -> &str {
    if let Some((inside, after)) =
        text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'))
        && after.starts_with([',', ';', '\t'])
    {
        return inside;
    }
    // A comma after the start of an EPD operation belongs to that.
    let is_fen_alone = |before: &&str| {
        let is_counter = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        !before.contains([';', '"', '?']) && before.split_whitespace().skip(4).all(is_counter)
    };
    text.split(',').next().filter(is_fen_alone).unwrap_or(text)
}

fn without_marks(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`“”‘’<>[]_\u{feff}".contains(c))
}

/// The `fen` parameter, or else the end of the path, as in `lichess.org/analysis/FEN`.
fn from_address(address: &str) -> String {
    let address = address.split('#').next().unwrap_or_default();
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let given = query.split('&').find_map(|pair| pair.strip_prefix("fen=")).unwrap_or(path);
    let decoded = percent_decode_str(given).decode_utf8_lossy().replace('+', " ");
    let parts: Vec<&str> = decoded.trim_end_matches('/').split('/').collect();
    parts[parts.len().saturating_sub(8)..].join("/")
}
