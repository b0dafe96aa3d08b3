//! What one word of a game's moves means.

use shakmaty::{
    Chess, Move,
    san::{San, SanError, SanPlus},
    uci::UciMove,
};

use super::{
    fault::{MoveError, MoveFault},
    game::move_number,
    signs::{self, Sign},
};
use crate::files::lines::excerpt;

/// A word's parts; a move number has neither.
#[derive(Debug, Default)]
pub struct Word {
    pub mv: Option<String>,
    pub signs: Vec<Sign>,
}

impl Word {
    pub fn of(text: &str) -> Word {
        let text = text.replace(['–', '—', '−'], "-");
        if let Some(glyph) = text.strip_prefix('$').and_then(|number| number.parse().ok()) {
            return Word { mv: None, signs: vec![Sign { text, glyph: Some(glyph) }] };
        }
        let unnumbered = match text.trim_start_matches(|c: char| c.is_ascii_digit()) {
            _ if text == "0000" => &text,
            rest if rest.is_empty() || rest.starts_with(['.', '…']) => {
                rest.trim_start_matches(['.', '…'])
            }
            _ => &text,
        };
        let (mv, signs) = signs::split_off(unnumbered);
        let unchecked = mv.trim_end_matches(['+', '#']);
        let en_passant = ["e.p.", "e.p", "ep"].iter().find_map(|mark| unchecked.strip_suffix(mark));
        let mv =
            Some(en_passant.unwrap_or(mv)).filter(|mv| !mv.trim_matches(['+', '#']).is_empty());
        Word { mv: mv.map(str::to_owned), signs }
    }
}

/// Reads SAN, with figurines or long forms too, and UCI. `None` is a null move.
pub fn legal_move(position: &Chess, word: &str) -> Result<Option<Move>, MoveError> {
    if matches!(word, "--" | "Z0" | "0000" | "@@@@" | "<>") {
        return Ok(None);
    }
    let plain = plain(word);
    let as_san = plain.parse().ok().map(|SanPlus { san, .. }| {
        // A missing `x` leaves no doubt.
        san.to_move(position)
            .or_else(|error| with_capture(san).to_move(position).map_err(|_| error))
    });
    let as_uci = plain.parse::<UciMove>().ok().map(|uci| uci.to_move(position));
    let fault = match (as_san, as_uci) {
        (Some(Ok(mv)), _) | (_, Some(Ok(mv))) => return Ok(Some(mv)),
        (Some(Err(SanError::AmbiguousSan)), _) => MoveFault::Ambiguous,
        _ if is_foreign(position, word) => MoveFault::Foreign,
        (None, None) => MoveFault::Unreadable,
        _ => MoveFault::Illegal,
    };
    Err(MoveError { written: move_number(position) + &excerpt(word), fault })
}

/// Whether it would be a legal move if its piece's letter were another language's.
fn is_foreign(position: &Chess, word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#']);
    let is_legal = |english: String| {
        let san = plain(&english).parse::<San>();
        san.is_ok_and(|san| {
            !matches!(
                with_capture(san).to_move(position).or_else(|_| san.to_move(position)),
                Err(SanError::IllegalSan)
            )
        })
    };
    let is_foreign_letter = |c: char| {
        c.is_ascii_uppercase() && !"KQRBNO".contains(c) || !c.is_ascii() && c.is_alphabetic()
    };
    let (rest, promoting) =
        (word.trim_start_matches(is_foreign_letter), word.trim_end_matches(is_foreign_letter));
    // In French, Spanish and Italian, R is the king.
    word.strip_prefix('R').is_some_and(|rest| is_legal(format!("K{rest}")))
        || rest != word && "KQRBN".chars().any(|piece| is_legal(format!("{piece}{rest}")))
        || promoting != word && is_legal(format!("{promoting}Q"))
}

/// The same, for a person at a keyboard, who may leave out the capital or add the number.
pub fn typed_move(position: &Chess, text: &str) -> Result<Option<Move>, MoveError> {
    let last = text.split_whitespace().last().unwrap_or_default();
    let Some(word) = Word::of(last).mv else { return Ok(None) };
    let capital: String =
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    legal_move(position, &word).or_else(|cause| legal_move(position, &capital).map_err(|_| cause))
}

/// Whether a word looks like the start of a game, and not like prose.
pub fn starts_moves(text: &str) -> bool {
    text.starts_with("1.")
        || Word::of(text).mv.is_some_and(|mv| plain(&mv).parse::<SanPlus>().is_ok())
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
