//! What can go wrong in building and probing.

use std::{io, path::PathBuf};

use crate::{Clock, Material, TablePosition, Value};

/// The result of anything that touches a table.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer. The tables never guess in place of an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tables hold no positions in which a side may still castle.
    #[error("the tables hold no positions with castling rights")]
    CastlingRights,
    /// The position has more men than any table can.
    #[error("{0} men are beyond the tables")]
    TooManyMen(usize),
    /// The position's table, or one that a capture or promotion leads to, is not there.
    #[error("the table {0} is not installed")]
    Missing(Material),
    /// A file is not the sound table that its name promises.
    #[error("{}: {damage}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        damage: Damage,
    },
    /// The system refused to read or write.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The system refused memory or threads.
    #[error("the system refused {wanted}: {cause}")]
    #[non_exhaustive]
    Resources {
        /// What was asked for.
        wanted: String,
        /// The system's reason.
        cause: String,
    },
    /// The bound on a build's memory is below what a table needs however much goes to disk.
    #[error("{material} needs at least {} MiB of memory on {threads} threads", least.div_ceil(1 << 20))]
    #[non_exhaustive]
    TooLittleMemory {
        /// The table.
        material: Material,
        /// The least bound that would do, in bytes.
        least: u64,
        /// Fewer need less.
        threads: usize,
    },
    /// A mate is too long for the values' width.
    #[error("{0} has a mate of more than 253 moves, which its values cannot hold")]
    MateTooLong(Material),
    /// The table's slices are too large to be held whole.
    #[error("{0} is too large for this: it takes at most three pieces beside kings and pawns")]
    TooLarge(Material),
    /// The caller ended the work.
    #[error("cancelled")]
    Cancelled,
    /// Two proofs about the position with this EPD exclude each other, so neither can be trusted.
    #[error("two proofs about {0} contradict each other")]
    Contradiction(String),
    /// A stored value is not what the position's moves give.
    #[error(
        "{material} is wrong at {epd}: it says {stored} at clock {clock}, and the moves do not"
    )]
    #[non_exhaustive]
    Inconsistent {
        /// The position's table.
        material: Material,
        /// The position, as a FEN without its counters.
        epd: String,
        /// A clock at which the two differ.
        clock: Clock,
        /// The table's value there.
        stored: Value,
    },
}

/// What is wrong with a table file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not begin with the magic number.
    #[error("not a Clockmate table")]
    Foreign,
    /// It uses a version or a feature that this release does not know.
    #[error("written by a newer Clockmate ({0})")]
    Newer(String),
    /// It is shorter than its header says.
    #[error("the file is cut short")]
    Truncated,
    /// It holds another material or rule than its name says.
    #[error("the file holds {0}, not the table it is named for")]
    Misnamed(String),
    /// The named piece of it fails its checksum.
    #[error("the file is damaged: {0} fails its checksum")]
    Checksum(&'static str),
    /// The named piece of it passes its checksum but makes no sense.
    #[error("the file is damaged: {0} is malformed")]
    Malformed(&'static str),
}

impl Error {
    /// Whether the position is merely in no installed table, and nothing is wrong.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self, Error::Missing(_) | Error::TooManyMen(_) | Error::CastlingRights)
    }

    pub(crate) fn inconsistent(
        position: &impl TablePosition,
        clock: Clock,
        stored: Value,
    ) -> Error {
        match Material::with_commoners(position.placement(), position.commoner_squares()) {
            Some(material) => Error::Inconsistent { material, epd: position.epd(), clock, stored },
            None => Error::TooManyMen(position.placement().occupied().count()),
        }
    }

    /// For `map_err`: names the path in a system error.
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: path.into(), cause }
    }
}
