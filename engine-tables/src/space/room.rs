//! The memory that a build's large data may take, and who has it.

use std::{
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use once_cell::sync::OnceCell;

use crate::{Error, Result, row::Rows};

pub(crate) struct Room {
    /// For the solver's logs, which would otherwise grow to take it all.
    pub log_bytes: u64,
    /// For the set of distinct ladders.
    pub census_bytes: u64,
    /// For leases.
    pub total: u64,
    free: AtomicU64,
    /// Arrays that were given back, and the most that they may take. Fresh pages cost the system
    /// more than the solver's first pass over them.
    spares: (Mutex<VecDeque<Rows>>, u64),
    /// Where the rest goes.
    pub(super) folder: PathBuf,
    /// Kernels cannot return errors, so the first fault of the disk waits here for [`Room::check`].
    pub(super) fault: OnceCell<io::Error>,
}

impl Room {
    pub fn new(bytes: u64, folder: &Path) -> Arc<Room> {
        let (log_bytes, census_bytes) = (bytes / 8, bytes / 32);
        let spare_bytes = (bytes / 32).min(384 << 20);
        let total = bytes - log_bytes - census_bytes - spare_bytes;
        Arc::new(Room {
            log_bytes,
            census_bytes,
            total,
            free: AtomicU64::new(total),
            spares: (Mutex::default(), spare_bytes),
            folder: folder.to_owned(),
            fault: OnceCell::new(),
        })
    }

    pub fn free(&self) -> u64 {
        self.free.load(Relaxed)
    }

    /// They hold anything.
    pub(super) fn rows(&self, count: usize) -> Result<Rows> {
        let mut spares = self.spares.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = spares.iter().rposition(|rows| rows.len() == count);
        let spare = spare.and_then(|at| spares.remove(at));
        drop(spares);
        spare.map_or_else(|| Rows::zeroed(count), Ok)
    }

    pub(super) fn give_back(&self, rows: Rows) {
        let mut spares = self.spares.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The allocator sees to small ones.
        spares.extend(matches!(rows, Rows::Large(_)).then_some(rows));
        while spares.iter().map(|rows| size_of_val(&**rows) as u64).sum::<u64>() > self.spares.1 {
            spares.pop_front();
        }
    }

    /// Nothing that has been worked out may be kept until this has passed.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| {
            Err(Error::io(&self.folder)(io::Error::new(fault.kind(), fault.to_string())))
        })
    }
}

/// A share of a [`Room`], which goes back when this is dropped.
pub(crate) struct Lease {
    room: Arc<Room>,
    bytes: u64,
}

impl Lease {
    pub fn nothing(room: &Arc<Room>) -> Lease {
        Lease { room: room.clone(), bytes: 0 }
    }

    /// `None` unless `spare` bytes would still be free.
    pub fn take(room: &Arc<Room>, bytes: u64, spare: u64) -> Option<Lease> {
        let take = |free: u64| free.checked_sub(bytes).filter(|&left| left >= spare);
        room.free.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Lease { room: room.clone(), bytes })
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Returns whether there was room.
    pub fn resize(&mut self, bytes: u64) -> bool {
        let exchange = |free: u64| (free + self.bytes).checked_sub(bytes);
        let fits =
            bytes == self.bytes || self.room.free.fetch_update(Relaxed, Relaxed, exchange).is_ok();
        if fits {
            self.bytes = bytes;
        }
        fits
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.room.free.fetch_add(self.bytes, Relaxed);
    }
}
