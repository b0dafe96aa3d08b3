//! What one word of a game's moves means.

use shakmaty::{
    Chess, Move,
    san::{San, SanError, SanPlus},
    uci::UciMove,
};

use crate::lines::excerpt;

/// A word's parts; a move number has neither.
#[derive(Debug, Default)]
pub struct Word {
    pub play: Option<String>,
    pub glyph: Option<u8>,
}

/// Signs and their numbers in the standard, each before any that it ends with.
const SIGNS: [(&str, u8); 22] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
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
    ("N", 146),
];

impl Word {
    pub fn of(text: &str) -> Word {
        let text = text.replace(['–', '—', '−'], "-");
        if let Some(glyph) = text.strip_prefix('$').and_then(|number| number.parse().ok()) {
            return Word { play: None, glyph: Some(glyph) };
        }
        let mut play = match text.trim_start_matches(|c: char| c.is_ascii_digit()) {
            _ if text == "0000" => &text,
            rest if rest.is_empty() || rest.starts_with(['.', '…']) => {
                rest.trim_start_matches(['.', '…'])
            }
            _ => &text,
        };
        // `=`, `=+` and `N` may end a move, so they are signs only on their own.
        let is_sign =
            |sign: &str| play == sign || play.ends_with(sign) && !sign.starts_with(['=', 'N']);
        let sign = SIGNS.iter().find(|(sign, _)| is_sign(sign));
        if let Some((sign, _)) = sign {
            play = play[..play.len() - sign.len()].trim_end_matches(['!', '?']);
        }
        let play = play.trim_end_matches("e.p.").trim_end_matches("ep");
        Word {
            play: (!play.is_empty()).then(|| play.to_owned()),
            glyph: sign.map(|&(_, glyph)| glyph),
        }
    }
}

/// Reads SAN, with figurines or long forms too, and UCI. `None` is a null move.
pub fn legal_move(position: &Chess, word: &str) -> Result<Option<Move>, String> {
    if matches!(word, "--" | "Z0" | "0000" | "@@@@") {
        return Ok(None);
    }
    let plain = plain(word);
    let as_san = plain.parse().ok().map(|SanPlus { san, .. }| {
        // A missing `x` leaves no doubt.
        san.to_move(position)
            .or_else(|error| with_capture(san).to_move(position).map_err(|_| error))
    });
    let as_uci = plain.parse::<UciMove>().ok().map(|uci| uci.to_move(position));
    let cause = match (as_san, as_uci) {
        (Some(Ok(play)), _) | (_, Some(Ok(play))) => return Ok(Some(play)),
        (Some(Err(SanError::AmbiguousSan)), _) => "is ambiguous",
        (None, None) => "is not a move",
        _ => "is illegal",
    };
    Err(format!("{}{} {cause}", super::move_number(position), excerpt(word)))
}

/// The same, for a person at a keyboard, who may leave out the capital or add the number.
pub fn typed_move(position: &Chess, text: &str) -> Result<Option<Move>, String> {
    let last = text.split_whitespace().last().unwrap_or_default();
    let Some(word) = Word::of(last).play else { return Ok(None) };
    let capital: String =
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    legal_move(position, &word).or_else(|cause| legal_move(position, &capital).map_err(|_| cause))
}

/// Whether a word looks like the start of a game, and not like prose.
pub fn starts_moves(text: &str) -> bool {
    text.starts_with("1.")
        || Word::of(text).play.is_some_and(|play| plain(&play).parse::<SanPlus>().is_ok())
}

fn plain(word: &str) -> String {
    let word = word.trim_end_matches(['+', '#']);
    if word.starts_with(['0', 'o', 'O']) {
        return word.replace(['0', 'o'], "O");
    }
    let letter = |c: char| match c {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        ':' | '×' => Some('x'),
        '-' | '♙' | '♟' => None,
        other => Some(other),
    };
    let mut plain: String = word.chars().filter_map(letter).collect();
    if let [.., b'1' | b'8', b'Q' | b'R' | b'B' | b'N'] = plain.as_bytes() {
        plain.insert(plain.len() - 1, '=');
    }
    plain
}

fn with_capture(mut san: San) -> San {
    // A pawn's bare square is always a push.
    if let San::Normal { capture, role, file, .. } = &mut san {
        *capture |= *role != shakmaty::Role::Pawn || file.is_some();
    }
    san
}
