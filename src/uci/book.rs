//! Polyglot opening books.
//!
//! A book is a list of 16-byte entries in the order of their keys: the position's key, a move, its
//! weight and four unused bytes, all big-endian.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use positioned_io::ReadAt;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, zobrist::Zobrist64};

use crate::files::FileError;

const ENTRY_BYTES: u64 = 16;
/// A book has no magic number. Another file shows by the order of so many keys, evenly spread.
const KEYS_CHECKED: u64 = 64;
/// No position has so many moves, even with each listed a few times.
const MOST_ENTRIES_OF_A_KEY: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum BookFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Polyglot book: {0}")]
    Foreign(&'static str),
}

pub struct Book {
    path: PathBuf,
    file: File,
    pub entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Book {
    pub fn open(path: &Path) -> Result<Book, FileError<BookFault>> {
        let open = || {
            let file = File::open(path)?;
            let bytes = file.metadata()?.len();
            if bytes == 0 || !bytes.is_multiple_of(ENTRY_BYTES) {
                return Err(BookFault::Foreign("it is not a list of 16-byte entries"));
            }
            let book = Book { path: path.to_owned(), file, entries: bytes / ENTRY_BYTES };
            let spread = (0..=KEYS_CHECKED).map(|step| step * (book.entries - 1) / KEYS_CHECKED);
            let entries = spread.map(|at| book.entry(at)).collect::<io::Result<Vec<_>>>()?;
            match entries.is_sorted_by_key(|entry| entry.key) {
                true => Ok(book),
                false => Err(BookFault::Foreign("its keys are out of order")),
            }
        };
        open().map_err(|fault| FileError::new(path, fault))
    }

    /// One of the position's moves that `is_allowed`, by chance in proportion to its weight.
    pub fn choose(
        &self,
        position: &Chess,
        is_allowed: impl Fn(&Move) -> bool,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Move>, FileError<BookFault>> {
        let mut moves = self.moves(position).map_err(|cause| FileError::new(&self.path, cause))?;
        moves.retain(|(mv, weight)| *weight > 0 && is_allowed(mv));
        let mut total = 0;
        Ok(moves.into_iter().fold(None, |chosen, (mv, weight)| {
            total += weight;
            if random.u32(..total) < weight { Some(mv) } else { chosen }
        }))
    }

    /// Entries whose move is not legal belong to another position with the same key.
    fn moves(&self, position: &Chess) -> io::Result<Vec<(Move, u32)>> {
        // shakmaty's keys are Polyglot's, which count a capture en passant even if it is pinned.
        let Zobrist64(key) = position.zobrist_hash(EnPassantMode::PseudoLegal);
        let (mut first, mut beyond) = (0, self.entries);
        while first < beyond {
            let middle = first.midpoint(beyond);
            if self.entry(middle)?.key < key { first = middle + 1 } else { beyond = middle }
        }
        let (legal, mut moves) = (position.legal_moves(), Vec::new());
        for at in (first..self.entries).take(MOST_ENTRIES_OF_A_KEY) {
            let entry = self.entry(at)?;
            if entry.key != key {
                break;
            }
            let mv = legal.iter().find(|&&mv| encoded(mv) == Some(entry.mv));
            moves.extend(mv.map(|&mv| (mv, entry.weight.into())));
        }
        Ok(moves)
    }

    fn entry(&self, number: u64) -> io::Result<Entry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        self.file.read_exact_at(number * ENTRY_BYTES, &mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// Castling is king takes rook, and promotions count from 1 for a knight.
fn encoded(mv: Move) -> Option<u16> {
    let mv = mv.to_uci(CastlingMode::Chess960);
    let promotion = mv.promotion().map_or(0, |role| role as u16 - 1);
    Some(promotion << 12 | (mv.from()? as u16) << 6 | mv.to()? as u16)
}
