//! Positions from a `chess.Board` or a FEN.

use std::fmt::Display;

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::PyString,
};
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, PositionError, Setup, Square,
    fen::Fen,
};

/// Castling rights whose men have moved and an en passant square without its pawn are dropped, as
/// python-chess does when it writes a FEN.
pub fn position(board: &Bound<PyAny>) -> PyResult<Chess> {
    let setup = match board.cast::<PyString>() {
        Ok(text) => of_fen(&text.to_cow()?).map_err(|error| refused(board, error))?,
        Err(_) => of_board(board)?,
    };
    setup
        .position(CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| refused(board, error))
}

fn refused(board: &Bound<PyAny>, why: impl Display) -> PyErr {
    PyValueError::new_err(format!("{why}: {:.120}", format!("{board:?}")))
}

fn of_fen(text: &str) -> Result<Setup, String> {
    let fields = Vec::from_iter(text.trim_start_matches('\u{feff}').split_whitespace());
    let setup = fields.join(" ").parse::<Fen>().map_err(|error| error.to_string())?.into_setup();
    match setup.pockets.is_some() || setup.remaining_checks.is_some() {
        true => Err("the FEN is of a chess variant".to_owned()),
        false => Ok(setup),
    }
}

fn of_board(board: &Bound<PyAny>) -> PyResult<Setup> {
    let py = board.py();
    let Some(variant) = board.getattr_opt(intern!(py, "uci_variant"))? else {
        let name = board.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected a chess.Board or a FEN, not {name}")));
    };
    if !variant.eq(intern!(py, "chess"))? {
        return Err(refused(board, "the board is of a chess variant"));
    }
    let squares = |name| board.getattr(name)?.extract().map(Bitboard);
    let roles = ByRole {
        pawn: squares(intern!(py, "pawns"))?,
        knight: squares(intern!(py, "knights"))?,
        bishop: squares(intern!(py, "bishops"))?,
        rook: squares(intern!(py, "rooks"))?,
        queen: squares(intern!(py, "queens"))?,
        king: squares(intern!(py, "kings"))?,
    };
    let white = Bitboard(board.getattr(intern!(py, "occupied_co"))?.get_item(1)?.extract()?);
    let colors = ByColor { white, black: squares(intern!(py, "occupied"))? & !white };
    let passed: Option<u32> = board.getattr(intern!(py, "ep_square"))?.extract()?;
    let clock = board.getattr(intern!(py, "halfmove_clock"))?;
    Ok(Setup {
        board: Board::try_from_bitboards(roles, colors).map_err(|error| refused(board, error))?,
        turn: Color::from_white(board.getattr(intern!(py, "turn"))?.is_truthy()?),
        castling_rights: squares(intern!(py, "castling_rights"))?,
        ep_square: passed.and_then(|square| Square::try_from(square).ok()),
        halfmoves: clock.extract().map_err(|_| refused(board, "invalid halfmove clock"))?,
        ..Setup::empty()
    })
}
