//! The calls as C makes them, for the tests and the benchmark.

#![expect(unsafe_code, reason = "C's side of the boundary")]

use std::{
    ffi::{CStr, CString},
    mem::MaybeUninit,
};

use clockmate_tables::Material;
use clockmate_tb::{Position, Status, Tables, cm_message, cm_open};
use shakmaty::{CastlingMode, Chess, Color, Position as _, Setup, Square};

pub type Answer<T> = Result<T, (Status, String)>;

pub fn call<T>(function: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> Answer<T> {
    let mut result = MaybeUninit::uninit();
    match function(Some(&mut result)) {
        // SAFETY: the header promises a result.
        Status::CmOk => Ok(unsafe { result.assume_init() }),
        // SAFETY: the header promises a string.
        status => Err((status, unsafe { CStr::from_ptr(cm_message()) }.to_string_lossy().into())),
    }
}

pub fn open(folders: impl Into<Vec<u8>>) -> Answer<Box<Tables>> {
    let folders = CString::new(folders).unwrap();
    // SAFETY: it ends with a zero byte.
    call(|result| unsafe { cm_open(folders.as_ptr(), 0, result) })
}

pub fn bitboards(position: &Chess) -> Position {
    let board = position.board();
    Position {
        white: board.white().0,
        black: board.black().0,
        kings: board.kings().0,
        queens: board.queens().0,
        rooks: board.rooks().0,
        bishops: board.bishops().0,
        knights: board.knights().0,
        pawns: board.pawns().0,
        clock: position.halfmoves(),
        castling: position.castles().any().into(),
        en_passant: position.maybe_ep_square().map_or(0, u32::from),
        white_to_move: position.turn().is_white(),
    }
}

pub fn random_position(material: Material, halfmoves: u32, random: &mut fastrand::Rng) -> Chess {
    loop {
        let turn = Color::from_white(random.bool());
        let mut setup = Setup { turn, halfmoves, ..Setup::empty() };
        for piece in material.pieces() {
            setup.board.set_piece_at(Square::ALL[random.usize(..64)], piece);
        }
        if setup.board.occupied().count() == material.men()
            && let Ok(position) = setup.position(CastlingMode::Standard)
        {
            return position;
        }
    }
}
