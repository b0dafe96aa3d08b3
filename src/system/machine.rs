//! How much room this computer has. `None` where the system does not say.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

fn system() -> Option<System> {
    System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok()
}

/// In bytes, within the limit of a container, a cluster's job or a service if there is one.
pub fn total_memory() -> Option<u64> {
    let mut system = system()?;
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing(),
        );
        system.process(pid)?.cgroup_limits()
    });
    let limits = own.into_iter().chain(system.cgroup_limits()).map(|limits| limits.total_memory);
    limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// In bytes.
pub fn available_memory() -> Option<u64> {
    [system()?.available_memory()]
        .into_iter()
        .chain(total_memory())
        .filter(|&bytes| bytes > 0)
        .min()
}

/// Four fifths of what is free.
pub fn memory_for_builds() -> u64 {
    available_memory().map_or(u64::MAX, |free| free / 5 * 4)
}

/// 1 where the system does not say.
pub fn cores() -> u32 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32)
}

/// In bytes, on the disk where this folder is or would be made.
pub fn free_disk(folder: &Path) -> Option<u64> {
    let folder = std::path::absolute(folder).ok()?;
    fs4::available_space(folder.ancestors().find(|path| path.exists())?).ok()
}

#[derive(Debug, thiserror::Error)]
#[error("the tables need about {} of disk, and {} has {} free", HumanBytes(*wanted), folder.display(), HumanBytes(*free))]
pub struct DiskTooSmall {
    wanted: u64,
    folder: PathBuf,
    free: u64,
}

pub fn check_disk(wanted: u64, folder: &Path) -> Result<(), DiskTooSmall> {
    let too_little = free_disk(folder).filter(|&free| free < wanted);
    too_little.map_or(Ok(()), |free| Err(DiskTooSmall { wanted, folder: folder.to_owned(), free }))
}
