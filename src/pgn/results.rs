//! A game's result, as people write it.

/// The result that `text` begins with, and what follows it.
pub fn leading(text: &str) -> Option<(&'static str, &str)> {
    const HALVES: &[&str] = &["1/2", "½", "0.5", "0,5"];
    let after = |text, forms: &[&str]| forms.iter().find_map(|form| str::strip_prefix(text, form));
    let pair = |white, black| {
        let rest = after(text, white)?.trim_start().strip_prefix(['-', '–', '—', '−', ':'])?;
        after(rest.trim_start(), black)
    };
    let found = pair(&["1"], &["0"])
        .map(|rest| ("1-0", rest))
        .or_else(|| Some(("0-1", pair(&["0"], &["1"])?)))
        .or_else(|| Some(("1/2-1/2", pair(HALVES, HALVES).or_else(|| text.strip_prefix("1/2"))?)))
        .or_else(|| Some(("*", text.strip_prefix('*')?)));
    found.filter(|(_, rest)| rest.chars().next().is_none_or(ends_word))
}

pub fn of_tag(value: &str) -> Option<&'static str> {
    leading(value.trim()).filter(|(_, rest)| rest.is_empty()).map(|(result, _)| result)
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

pub fn ends_word(c: char) -> bool {
    is_blank(c) || "{();[$".contains(c)
}
