//! A file for what memory has no room for. It is made when first used. Unless it has a name, the
//! system removes it however the process ends.
//!
//! After a fault of the disk, reads give zeros and [`Room::check`] fails.

use std::{
    cell::RefCell,
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use once_cell::sync::OnceCell;
use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use super::Room;

const PAGE: usize = 4096;
const CACHED_PAGES: usize = 1024;
/// What a thread may hold for [`Spill::read_settled`].
pub(crate) const CACHE_BYTES: u64 = (CACHED_PAGES * PAGE) as u64;

pub(crate) struct Spill {
    pub room: Arc<Room>,
    /// Tells its pages from other files'.
    number: u64,
    path: Option<PathBuf>,
    file: OnceCell<RandomAccessFile>,
    end: AtomicU64,
}

#[derive(Clone, Default)]
struct Page {
    /// The file's number and the page's.
    key: (u64, u64),
    bytes: Vec<u8>,
}

thread_local! {
    static PAGES: RefCell<Vec<Page>> = RefCell::new(vec![Page::default(); CACHED_PAGES]);
}

impl Spill {
    pub fn new(room: &Arc<Room>) -> Arc<Spill> {
        Spill::with(room, None, 0)
    }

    /// One that outlives the process. It goes on after the `kept` bytes that are there.
    pub fn named(room: &Arc<Room>, path: &Path, kept: u64) -> Arc<Spill> {
        Spill::with(room, Some(path.to_owned()), kept)
    }

    fn with(room: &Arc<Room>, path: Option<PathBuf>, end: u64) -> Arc<Spill> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        let (number, end) = (NEXT_NUMBER.fetch_add(1, Relaxed), AtomicU64::new(end));
        Arc::new(Spill { room: room.clone(), number, path, file: OnceCell::new(), end })
    }

    pub fn len(&self) -> u64 {
        self.end.load(Relaxed)
    }

    /// Waits until all is safely on disk.
    pub fn sync(&self) {
        self.attempt(|_| self.open()?.sync_data());
    }

    pub fn report_damage(&self) {
        self.attempt(|_| {
            Err(io::Error::other("a working file did not read back as it was written"))
        });
    }

    /// Returns where so many bytes may go. They share no page with others.
    pub fn reserve_pages(&self, bytes: u64) -> u64 {
        self.end.fetch_add(bytes.next_multiple_of(PAGE as u64), Relaxed)
    }

    /// Returns where they went. Not for a file that also has [`Spill::reserve_pages`].
    pub fn append(&self, bytes: &[u8]) -> u64 {
        let at = self.end.fetch_add(bytes.len() as u64, Relaxed);
        self.write(at, bytes);
        at
    }

    pub fn write(&self, at: u64, bytes: &[u8]) {
        self.attempt(|mut file| file.write_all_at(at, bytes));
    }

    pub fn read(&self, at: u64, bytes: &mut [u8]) {
        if !self.attempt(|file| file.read_exact_at(at, bytes)) {
            bytes.fill(0);
        }
    }

    /// For reserved pages that will not be written again. Short reads go through a cache.
    pub fn read_settled(&self, at: u64, bytes: &mut [u8]) {
        let (number, start) = (at / PAGE as u64, (at % PAGE as u64) as usize);
        let within = start..start + bytes.len();
        if within.end > PAGE {
            return self.read(at, bytes);
        }
        PAGES.with_borrow_mut(|pages| {
            // Pages a power of two apart are often wanted together, so they are scattered.
            let scattered = (number ^ self.number << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            let page = &mut pages[scattered as usize % CACHED_PAGES];
            if page.key != (self.number, number) {
                page.key = (self.number, number);
                page.bytes.resize(PAGE, 0);
                let mut length = 0;
                self.attempt(|file| {
                    file.read_at(number * PAGE as u64, &mut page.bytes).map(|read| length = read)
                });
                page.bytes.truncate(length);
            }
            match page.bytes.get(within) {
                Some(cached) => bytes.copy_from_slice(cached),
                None => self.read(at, bytes),
            }
        });
    }

    /// Returns whether it was done.
    fn attempt(&self, work: impl FnOnce(&RandomAccessFile) -> io::Result<()>) -> bool {
        let fault = &self.room.fault;
        let create = || RandomAccessFile::try_new(self.open()?);
        fault.get().is_none()
            && self
                .file
                .get_or_try_init(create)
                .and_then(work)
                .map_err(|error| fault.set(error))
                .is_ok()
    }

    fn open(&self) -> io::Result<File> {
        match &self.path {
            Some(path) => {
                File::options().read(true).write(true).create(true).truncate(false).open(path)
            }
            None => tempfile::tempfile_in(&self.room.folder),
        }
    }
}
