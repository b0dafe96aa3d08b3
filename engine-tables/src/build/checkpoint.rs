//! The file from which a stopped build goes on, and when it is written.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Seek, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::{Error, Result, format::checksum_of};

/// Another release may solve or pack in another way, so it starts afresh.
const HEADING: &str = concat!("Clockmate ", env!("CARGO_PKG_VERSION"), " checkpoint\n");
const CHECKSUM_BYTES: u64 = size_of::<u32>() as u64;

pub(super) struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    last: Instant,
    last_cost: Duration,
}

impl Checkpoint {
    pub fn new(path: PathBuf, interval: Duration) -> Checkpoint {
        Checkpoint { path, interval, last: Instant::now(), last_cost: Duration::ZERO }
    }

    /// Checkpoints take no more than a twentieth of the time, unless there is to be one at every chance.
    pub fn is_due(&self) -> bool {
        self.interval.is_zero() || self.last.elapsed() >= self.interval.max(20 * self.last_cost)
    }

    /// The last checkpoint stands until this one is safely on disk.
    pub fn write(&mut self, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let (started, draft) = (Instant::now(), self.path.with_extension("draft"));
        let failed = || Error::io(&draft);
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(&draft)
            .map_err(failed())?;
        let mut notes = BufWriter::new(&file);
        notes.write_all(HEADING.as_bytes()).map_err(failed())?;
        fill(&mut notes)?;
        notes.into_inner().map_err(io::Error::from).and_then(seal).map_err(failed())?;
        drop(file);
        fs::rename(&draft, &self.path).map_err(failed())?;
        (self.last, self.last_cost) = (Instant::now(), started.elapsed());
        Ok(())
    }

    /// What was filled in. It is an error if that cannot be trusted.
    pub fn read(&self) -> io::Result<impl Read + use<>> {
        let mut notes = BufReader::new(File::open(&self.path)?);
        let length = notes.get_ref().metadata()?.len().saturating_sub(CHECKSUM_BYTES);
        let checksum = checksum_of(&mut notes, length)?;
        let (mut sealed_with, mut heading) = ([0; _], [0; HEADING.len()]);
        notes.read_exact(&mut sealed_with)?;
        notes.rewind()?;
        notes.read_exact(&mut heading)?;
        let is_sound = u32::from_le_bytes(sealed_with) == checksum && heading == HEADING.as_bytes();
        if is_sound { Ok(notes) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

fn seal(mut file: &File) -> io::Result<()> {
    file.rewind()?;
    let checksum = checksum_of(file, file.metadata()?.len())?;
    file.write_all(&checksum.to_le_bytes())?;
    file.sync_all()
}
