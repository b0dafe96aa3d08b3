//! How much room this computer has. `None` where the system does not say.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

fn system() -> Option<System> {
    System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok()
}

/// In bytes, within a container's limit if there is one.
pub fn total_memory() -> Option<u64> {
    let system = system()?;
    let limit = system.cgroup_limits().map(|limits| limits.total_memory);
    limit.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// In bytes.
pub fn available_memory() -> Option<u64> {
    [system()?.available_memory()]
        .into_iter()
        .chain(total_memory())
        .filter(|&bytes| bytes > 0)
        .min()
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
