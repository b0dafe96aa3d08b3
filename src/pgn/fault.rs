//! Why a game cannot be read, or reviewed.

use crate::{fen::FenError, files::lines::LONGEST_LINE};

/// In bytes of text, blanks aside.
pub const LONGEST_GAME: usize = 4 << 20;
pub const DEEPEST_VARIATION: usize = 100;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: u64,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Text(#[from] BrokenText),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Table(#[from] clockmate_tables::Error),
    #[error("the game is longer than {LONGEST_GAME} bytes")]
    LongGame,
    #[error("the variant {0} is not supported")]
    Variant(String),
    #[error("variations are nested more than {DEEPEST_VARIATION} deep")]
    DeepVariation,
    #[error("a variation is never closed")]
    OpenVariation,
    #[error("a ) closes no variation")]
    StrayBracket,
}

/// What cannot be split into tokens.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrokenText {
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    LongLine,
    #[error("a comment is never closed")]
    OpenComment,
    #[error("the tag {0} is never closed")]
    OpenTag(String),
}

#[derive(Debug, thiserror::Error)]
#[error("{written} {fault}")]
pub struct MoveError {
    /// With its number.
    pub written: String,
    pub fault: MoveFault,
}

#[derive(Debug, thiserror::Error)]
pub enum MoveFault {
    #[error("is not a move")]
    Unreadable,
    #[error("is illegal")]
    Illegal,
    #[error("is ambiguous")]
    Ambiguous,
    #[error(
        "seems to be in another language; the pieces need their English letters K, Q, R, B and N"
    )]
    Foreign,
    #[error("passes in check")]
    NullInCheck,
}
