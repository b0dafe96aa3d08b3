//! Takes a FEN out of what people paste around it.

use percent_encoding::percent_decode_str;

/// Drops quotes, a `FEN` label or tag, and the rest of a web address.
pub fn unwrap(text: &str) -> String {
    let text = without_marks(text);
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
