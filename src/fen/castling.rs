//! Whether a FEN's castling rights are those of Chess960, or flags that somebody forgot to clear.

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, File, Position, Setup, Square,
};

/// What is known of a FEN's game, apart from the FEN. Rights written as files always mean Chess960.
#[derive(Clone, Copy)]
pub enum Variant {
    Standard,
    Chess960,
    /// Standard, unless the men stand as at the start of Chess960.
    Unknown,
}

/// `written` is the FEN's own field.
pub fn drop_stale_rights(setup: &mut Setup, written: &str, variant: Variant) {
    let is_chess960 = written.contains(|letter| !"KQkq-".contains(letter))
        || match variant {
            Variant::Standard => false,
            Variant::Chess960 => true,
            Variant::Unknown => is_chess960_start(&setup.board),
        };
    for color in Color::ALL.into_iter().filter(|_| !is_chess960) {
        let is_home =
            setup.board.king_of(color) == Some(Square::from_coords(File::E, color.backrank()));
        let kept = if is_home { Bitboard::CORNERS } else { Bitboard::EMPTY };
        setup.castling_rights &= kept | !Bitboard::from_rank(color.backrank());
    }
}

fn is_chess960_start(board: &Board) -> bool {
    board.occupied() == Board::new().occupied()
        && (0..960).any(|number| Board::chess960(number) == *board)
}

/// Whether somebody may castle from other squares than the usual.
pub fn needs_chess960(position: &Chess) -> bool {
    position.castles().any()
        && CastlingMode::detect(&position.to_setup(EnPassantMode::Legal)).is_chess960()
}

/// As in Shredder-FEN: `HAha`.
pub fn as_files(position: &Chess) -> String {
    let rooks = |color: Color| {
        let rooks = position.castles().castling_rights() & Bitboard::from_rank(color.backrank());
        let letter =
            move |rook: Square| color.fold_wb(rook.file().upper_char(), rook.file().char());
        rooks.into_iter().rev().map(letter)
    };
    rooks(Color::White).chain(rooks(Color::Black)).collect()
}
