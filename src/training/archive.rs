//! Files of games, at about four bytes a position. `docs/training.md` describes the bytes.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Position as _, PositionError,
    packed::{PackedSetup, PackedUciMove},
};

use crate::{
    board::{Move, Position},
    files::FileError,
};

const MAGIC: &[u8] = b"Clockmate games 1\n";
/// The body's length, its complement, and its checksum.
const HEAD_BYTES: usize = 8;
const START_BYTES: usize = 36;

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Seeds its opening.
    pub number: u32,
    pub start: Chess,
    /// Each with the score for White of the position that it was made in.
    pub moves: Vec<(shakmaty::Move, i16)>,
    pub winner: Option<Color>,
}

pub type ArchiveError = FileError<ArchiveFault>;

#[derive(Debug, thiserror::Error)]
pub enum ArchiveFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a file of games that this version reads")]
    Foreign,
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    #[error("another program is adding games to it")]
    Busy,
    #[error("a game does not fit the format")]
    Unfit,
}

impl PlayedGame {
    /// White's, from 0 to 1.
    pub fn result(&self) -> f32 {
        self.winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0))
    }

    /// Each with the move that was made in it.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut pos = Position::of(&self.start);
        self.moves.iter().map(move |&(mv, _)| {
            let before = (pos.clone(), Move::of(mv));
            pos.make(before.1);
            before
        })
    }

    /// With White's scores. Those of so few men are left out, as the tables scored them.
    pub fn searched_positions(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        const MEN_IN_TABLES: usize = 4;
        let scored = self.positions().zip(&self.moves).map(|((pos, mv), &(_, s))| (pos, mv, s));
        scored.take_while(|(pos, ..)| pos.occupied().count() > MEN_IN_TABLES)
    }

    fn encode(&self) -> Option<Vec<u8>> {
        let start = PackedSetup::pack_standard(&self.start.to_setup(EnPassantMode::Legal)).ok()?;
        let mut body = self.number.to_le_bytes().to_vec();
        body.push(self.winner.map_or(1, |winner| winner.fold_wb(2, 0)));
        body.extend(start.as_bytes());
        body.resize(body.len() + START_BYTES.checked_sub(start.as_bytes().len())?, 0);
        for (mv, score) in &self.moves {
            body.extend(PackedUciMove::pack(mv.to_uci(CastlingMode::Chess960)).to_bytes());
            body.extend(score.to_le_bytes());
        }
        let length = u16::try_from(body.len()).ok()?;
        let checksum = crc32fast::hash(&body).to_le_bytes();
        Some([&length.to_le_bytes()[..], &(!length).to_le_bytes(), &checksum, &body].concat())
    }

    fn decode(body: &[u8]) -> Option<PlayedGame> {
        let (&[number @ .., result], rest) = body.split_first_chunk::<5>()?;
        let (start, rest) = rest.split_first_chunk::<START_BYTES>()?;
        let setup = PackedSetup::try_from_bytes(start).ok()?.unpack_standard().ok()?;
        let start = setup.position::<Chess>(CastlingMode::Chess960);
        let start = start.or_else(PositionError::ignore_impossible_check).ok()?;
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for &[a, b, c, d] in rest.as_chunks().0 {
            let mv = PackedUciMove::from_bytes([a, b]).unpack().to_move(&position).ok()?;
            position.play_unchecked(mv);
            moves.push((mv, i16::from_le_bytes([c, d])));
        }
        let winner = *[Some(Color::Black), None, Some(Color::White)].get(usize::from(result))?;
        Some(PlayedGame { number: u32::from_le_bytes(number), start, moves, winner })
    }
}

/// Passes on every whole game. One that was cut off at the file's end is left out.
pub fn read_games(path: &Path, visit: impl FnMut(PlayedGame)) -> Result<(), ArchiveError> {
    let read = File::open(path).map_err(ArchiveFault::Io).and_then(|file| scan(&file, visit));
    read.map(drop).map_err(|fault| FileError::new(path, fault))
}

/// Returns where the last whole game ends.
fn scan(file: &File, mut visit: impl FnMut(PlayedGame)) -> Result<u64, ArchiveFault> {
    let mut input = BufReader::new(file);
    let mut take = |count: usize| {
        let mut bytes = Vec::new();
        (&mut input).take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
    };
    match take(MAGIC.len())? {
        magic if magic == MAGIC => {}
        magic if MAGIC.starts_with(&magic) => return Ok(0),
        _ => return Err(ArchiveFault::Foreign),
    }
    let mut end = MAGIC.len() as u64;
    while let Ok([a, b, c, d, checksum @ ..]) = <[u8; HEAD_BYTES]>::try_from(take(HEAD_BYTES)?) {
        // A damaged length must not pass for a game that was cut off.
        if [a, b] != [!c, !d] {
            return Err(ArchiveFault::Damaged(end));
        }
        let length = usize::from(u16::from_le_bytes([a, b]));
        let body = take(length)?;
        if body.len() < length {
            break;
        }
        let is_whole = crc32fast::hash(&body) == u32::from_le_bytes(checksum);
        visit(
            is_whole
                .then(|| PlayedGame::decode(&body))
                .flatten()
                .ok_or(ArchiveFault::Damaged(end))?,
        );
        end += (HEAD_BYTES + length) as u64;
    }
    Ok(end)
}

/// Adds games to a file, new or old.
pub struct ArchiveWriter {
    file: File,
    path: PathBuf,
    /// Those of the games that were there.
    pub numbers: FxHashSet<u32>,
}

impl ArchiveWriter {
    pub fn open(path: &Path) -> Result<ArchiveWriter, ArchiveError> {
        let open = || -> Result<_, ArchiveFault> {
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => ArchiveFault::Busy,
                TryLockError::Error(error) => ArchiveFault::Io(error),
            })?;
            let mut numbers = FxHashSet::default();
            let end = scan(&file, |game| _ = numbers.insert(game.number))?;
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
            if end == 0 {
                file.write_all(MAGIC)?;
            }
            Ok(ArchiveWriter { file, path: path.to_owned(), numbers })
        };
        open().map_err(|fault| FileError::new(path, fault))
    }

    /// The numbers of the games that it lacked, of the first so many.
    pub fn missing(&self, games: u32) -> Vec<u32> {
        (0..games).filter(|number| !self.numbers.contains(number)).collect()
    }

    pub fn add(&mut self, game: &PlayedGame) -> Result<(), ArchiveError> {
        let bytes = game.encode().ok_or(ArchiveFault::Unfit);
        let written = bytes.and_then(|bytes| Ok(self.file.write_all(&bytes)?));
        written.map_err(|fault| FileError::new(&self.path, fault))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn random_game(number: u32) -> PlayedGame {
        let (mut random, mut position) = (fastrand::Rng::with_seed(number.into()), Chess::new());
        let moves = (0..40).map_while(|_| {
            let mv = random.choice(position.legal_moves())?;
            position.play_unchecked(mv);
            Some((mv, random.i16(..)))
        });
        let winner = [None, Some(Color::White), Some(Color::Black)][number as usize % 3];
        PlayedGame { number, start: Chess::new(), moves: moves.collect(), winner }
    }

    #[test]
    fn a_cut_file_is_carried_on_and_a_damaged_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, games) = (&folder.path().join("games"), [0, 1, 2].map(random_game));
        let complete = || {
            let mut writer = ArchiveWriter::open(path)?;
            games[writer.numbers.len()..].iter().try_for_each(|game| writer.add(game))
        };
        complete().unwrap();
        let (whole, mut read) = (fs::read(path).unwrap(), Vec::new());
        read_games(path, |game| read.push(game)).unwrap();
        assert_eq!(read, games);

        for at in 0..whole.len() {
            fs::write(path, &whole[..at]).unwrap();
            complete().unwrap();
            assert_eq!(fs::read(path).unwrap(), whole);

            let mut damaged = whole.clone();
            damaged[at] ^= 0x10;
            fs::write(path, &damaged).unwrap();
            assert!(complete().is_err() && fs::read(path).unwrap() == damaged, "{at}");
        }
    }
}
