//! Reads FEN and EPD as clients and people write them.

mod castling;
#[cfg(test)]
mod fuzz;
mod wrapping;

use clockmate_tables::{CommonerError, CommonerPosition};
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Position, PositionError,
    PositionErrorKinds as Kinds, Setup,
    fen::{Fen, ParseFenError},
};

pub use self::{
    castling::{Variant, needs_chess960},
    wrapping::is_header,
};

#[derive(Debug, thiserror::Error)]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("not a FEN: {0}")]
    Syntax(&'static str),
    #[error("impossible position: {0}")]
    Impossible(&'static str),
    #[error("impossible position: {0}")]
    Commoner(#[from] CommonerError),
}

/// Fields after the board may be missing. Castling rights whose king or rook has moved and an en
/// passant square without its pawn are dropped, as GUIs send both. Of EPD operations, only the
/// counters `hmvc` and `fmvn` matter.
pub fn parse(text: &str) -> Result<Chess, FenError> {
    parse_as(text, Variant::Unknown)
}

pub fn parse_as(text: &str, variant: Variant) -> Result<Chess, FenError> {
    position(read(text, variant)?)
}

/// `None` unless the board has a commoner, `M` or `m`.
pub fn parse_with_commoners(text: &str) -> Option<Result<CommonerPosition, FenError>> {
    let text = wrapping::unwrap(text);
    let text = text.trim_start();
    let (board, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let with = |white, black| parse_setup(&(board.replace('M', white).replace('m', black) + rest));
    let parse = || {
        let (setup, without) = (with("N", "n")?, with("Q", "q")?);
        let commoners = setup.board.knights() & !without.board.knights();
        Ok(CommonerPosition::new(setup, commoners)?)
    };
    board.contains(['M', 'm']).then(parse)
}

/// What a FEN says, whether or not it could arise in a game.
pub fn parse_setup(text: &str) -> Result<Setup, FenError> {
    read(text, Variant::Unknown)
}

fn read(text: &str, variant: Variant) -> Result<Setup, FenError> {
    // What an operation holds in quotes is only text.
    let text =
        wrapping::unwrap(text).split(['"', '“', '”']).step_by(2).collect::<Vec<_>>().join(" ");
    let (head, operations) = text.split_once(';').unwrap_or((&text, ""));
    let mut words: Vec<&str> = head.split_whitespace().collect();
    if words.is_empty() {
        return Err(FenError::Empty);
    }
    // Counters may come early, in the place of the castling rights or the en passant square.
    for field in [2, 3] {
        if words.get(field).is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            words.insert(field, "-");
        }
    }
    let mut fields = ["", "w", "-", "-", "0", "1"];
    // An operation begins with a letter; anything else in a counter's place must be a counter.
    let counters = words.iter().skip(4).take(2).take_while(|word| !is_operation(word)).count();
    let given = words.len().min(4 + counters);
    fields[..given].copy_from_slice(&words[..given]);
    let turn = fields[1].to_ascii_lowercase();
    fields[1] = &turn;

    let first_operation = words[given..].join(" ");
    for operation in operations.split(';').chain([first_operation.as_str()]) {
        match operation.split_whitespace().collect::<Vec<_>>()[..] {
            ["hmvc", clock] => fields[4] = clock,
            ["fmvn", number] => fields[5] = number,
            _ => {}
        }
    }

    let mut setup =
        Fen::from_ascii(fields.join(" ").as_bytes()).map_err(syntax_error)?.into_setup();
    if setup.pockets.is_some() || setup.promoted.any() {
        return Err(FenError::Syntax("it is of a chess variant"));
    }
    castling::drop_stale_rights(&mut setup, fields[2], variant);
    Ok(setup)
}

pub fn position(setup: Setup) -> Result<Chess, FenError> {
    let king = |color| setup.board.king_of(color);
    if king(Color::White)
        .zip(king(Color::Black))
        .is_some_and(|(one, other)| one.distance(other) == 1)
    {
        return Err(FenError::Impossible("the kings stand side by side"));
    }
    // This mode reads ordinary castling rights too; how castling is written is chosen on output.
    setup
        .position(CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| FenError::Impossible(reason(error.kinds())))
}

/// Chess960's castling rights are written as files, so that they read back.
pub fn write(position: &Chess) -> String {
    let text = Fen::from_position(position, EnPassantMode::Legal).to_string();
    if !needs_chess960(position) {
        return text;
    }
    let (mut fields, files) = (Vec::from_iter(text.split(' ')), castling::as_files(position));
    fields[2] = &files;
    fields.join(" ")
}

/// The same position at another clock.
pub fn with_clock(position: &Chess, clock: u32) -> Chess {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves = clock;

    // No rule of legality looks at the clock.
    self::position(setup).unwrap_or_else(|_| position.clone())
}

fn is_operation(word: &str) -> bool {
    word.len() > 1 && word.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn syntax_error(error: ParseFenError) -> FenError {
    FenError::Syntax(match error {
        ParseFenError::InvalidBoard => {
            "the board must be eight ranks of eight squares, parted by /"
        }
        ParseFenError::InvalidTurn => "the side to move must be w or b",
        ParseFenError::InvalidCastling => "the castling rights must be like KQkq, HAha or -",
        ParseFenError::InvalidEpSquare => "the en passant field must be a square or -",
        ParseFenError::InvalidHalfmoveClock => "the halfmove clock must be a number from 0 up",
        ParseFenError::InvalidFullmoves => "the move number must be a number from 0 up",
        _ => "it has fields that standard chess does not",
    })
}

fn reason(kinds: Kinds) -> &'static str {
    let reasons = [
        (Kinds::EMPTY_BOARD, "the board is empty"),
        (Kinds::MISSING_KING, "a king is missing"),
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Kinds::TOO_MUCH_MATERIAL, "a side has more men than promotions can give"),
        (Kinds::OPPOSITE_CHECK, "the side not to move is in check"),
    ];
    let found = reasons.into_iter().find(|&(kind, _)| kinds.contains(kind));
    found.map_or("it breaks the rules of chess", |(_, reason)| reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_forms_read_as_the_clean_one() {
        let board = "8/8/8/8/8/k7/2PK4/8";
        for (rest, clean) in [
            ("", "w - - 0 1"),
            (" b", "b - - 0 1"),
            ("\tw\t-\t-\t92 \r", "w - - 92 1"),
            (" w KQkq e6 3 0", "w - - 3 1"),
            (" w - - bm c3; id \"one; two\";", "w - - 0 1"),
            (" w - - hmvc 96; fmvn 120;", "w - - 96 120"),
            (" w - - 94 60 bm #21;", "w - - 94 60"),
            (" w - -;0:+17 92:+18", "w - - 0 1"),
            (" w - - id \"a; hmvc 99\";", "w - - 0 1"),
            (" w - - c0 \"a, b; fmvn 3\"; hmvc 7; id \"; hmvc 9\"", "w - - 7 1"),
            (" w - - bm c3, c4; hmvc 8;", "w - - 8 1"),
            (" b - - 5 6,win,\"a; hmvc 9;\"", "b - - 5 6"),
            (" b - -,2,15", "b - - 0 1"),
            (",0.5", "w - - 0 1"),
            (" B 96 120", "b - - 96 120"),
            (" w – — 7", "w - - 7 1"),
        ] {
            assert_eq!(
                write(&parse(&format!("{board}{rest}")).unwrap()),
                format!("{board} {clean}")
            );
        }
    }

    #[test]
    fn a_fen_is_found_in_what_is_pasted_around_it() {
        for pasted in [
            "“8/8/8/8/8/k7/2PK4/8 b - - 9 4”",
            "[FEN \"8/8/8/8/8/k7/2PK4/8 b - - 9 4\"]",
            "[FEN_\"8/8/8/8/8/k7/2PK4/8_b_-_-_9_4\"]_",
            "\"8/8/8/8/8/k7/2PK4/8 b - - 9 4\",\"a, b\",3",
            "\"8/8/8/8/8/k7/2PK4/8 b - - 9 4\";win",
            "FEN: `8/8/8/8/8/k7/2PK4/8 b - - 9 4`",
            "8/8/8/8/8/k7/2PK4/8_b_-_-_9_4",
            "lichess.org/analysis/standard/8/8/8/8/8/k7/2PK4/8_b_-_-_9_4#2",
            "https://lichess.org/editor/8/8/8/8/8/k7/2PK4/8%20b%20-%20-%209%204?color=white",
            "https://lichess.org/analysis/8/8/8/8/8/k7/2PK4/8 b - - 9 4",
            "http://localhost:8050/?x=1&fen=8%2F8%2F8%2F8%2F8%2Fk7%2F2PK4%2F8+b+-+-+9+4&y=2",
        ] {
            assert_eq!(write(&parse(pasted).unwrap()), "8/8/8/8/8/k7/2PK4/8 b - - 9 4", "{pasted}");
        }
    }

    #[test]
    fn outside_chess960_castling_needs_the_usual_squares() {
        let shuffled = "bbrknnqr/pppppppp/8/8/8/8/PPPPPPPP/BBRKNNQR w KQkq";
        for (text, rights) in [
            ("8/8/8/8/8/8/7R/k2K3R w K", ["-", "-", "H"]),
            ("r3k1r1/8/8/8/8/8/8/1R2K2R w KQkq", ["Kq", "Kq", "HBga"]),
            ("r3k2r/8/8/8/8/8/8/R3K2R w HAha", ["KQkq"; 3]),
            ("4k3/8/8/8/8/8/8/1R2K1R1 w GB", ["GB"; 3]),
            (shuffled, ["-", "HChc", "HChc"]),
        ] {
            let found = [Variant::Standard, Variant::Unknown, Variant::Chess960].map(|variant| {
                let position = parse_as(text, variant).unwrap();
                assert_eq!(parse(&write(&position)).unwrap(), position);
                write(&position).split(' ').nth(2).unwrap().to_owned()
            });
            assert_eq!(found, rights, "{text}");
        }
    }

    #[test]
    fn errors_name_their_cause() {
        for (text, cause) in [
            (" ", "empty"),
            ("8/8/8 w", "eight ranks"),
            ("8/8/8/8/8/k7/2PK4/8 x", "side to move"),
            ("8/8/8/8/8/k7/2PK4/8 w - - -3 1", "halfmove clock"),
            ("8/8/8/8/8/k7/2PK4/8 w - - 9x 1", "halfmove clock"),
            ("8/8/8/8/8/8/2PK4/8 w", "king is missing"),
            ("8/8/8/8/8/k7/3K4/2P5 w", "first or last rank"),
            ("8/8/8/8/8/k7/1P1K4/8 w", "in check"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
