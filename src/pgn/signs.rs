//! The signs of annotation that may follow a move.

#[derive(Debug, PartialEq, Eq)]
pub struct Sign {
    pub text: String,
    /// Its NAG, if it has one.
    pub glyph: Option<u8>,
}

/// Each before any that it ends with.
const SIGNS: &[(&str, u8)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=/∞", 44),
    ("=∞", 44),
    ("∞", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("⨀", 22),
    ("⊙", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⇄", 132),
    ("⊕", 138),
    ("∆", 140),
    ("Δ", 140),
    ("⌓", 142),
    ("N", 146),
];

/// Takes the signs off a word's end, and gives them in their order.
pub fn split_off(mut word: &str) -> (&str, Vec<Sign>) {
    const MOST_SIGNS: usize = 16;
    let mut signs = Vec::new();
    while signs.len() < MOST_SIGNS
        && let Some((rest, glyph)) = last_sign(word)
    {
        let text = &word[rest.len()..];
        signs.insert(0, Sign { text: text.to_owned(), glyph });
        // `!!!` says no more than `!!`.
        word = if text.ends_with(['!', '?']) { rest.trim_end_matches(['!', '?']) } else { rest };
    }
    (word, signs)
}

fn last_sign(word: &str) -> Option<(&str, Option<u8>)> {
    let known = SIGNS.iter().find_map(|&(sign, glyph)| {
        let rest = word.strip_suffix(sign)?;
        let is_promotion = sign == "N" && rest.ends_with(['=', '1', '8']);
        (!is_promotion).then_some((rest, Some(glyph)))
    });
    let is_symbol = |c: char| {
        !(c.is_ascii()
            || c.is_alphanumeric()
            || ('♔'..='♟').contains(&c)
            || "…\u{fffd}".contains(c))
    };
    known.or_else(|| Some((word.strip_suffix(is_symbol)?, None)))
}
