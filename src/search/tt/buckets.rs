//! The transposition table's memory.

use std::{io, ops::Deref, sync::atomic::AtomicU64};

use memmap2::{MmapMut, MmapRaw};

/// The seal is the key's lower bits and the clock, xor the content. Halves that two threads
/// wrote do not fit together, and read as another position's.
pub struct Slot {
    pub seal: AtomicU64,
    pub content: AtomicU64,
}

/// One cache line.
#[repr(align(64))]
pub struct Bucket(pub [Slot; 4]);

/// Mapped, so that it can have huge pages and be refused without an abort.
pub struct Buckets(MmapRaw);

impl Buckets {
    pub fn new(megabytes: usize) -> io::Result<Buckets> {
        let map = MmapMut::map_anon(megabytes.max(1).saturating_mul(1 << 20))?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buckets(map.into()))
    }
}

impl Deref for Buckets {
    type Target = [Bucket];

    #[inline(always)]
    #[expect(unsafe_code, reason = "no safe cast gives shared atomics")]
    fn deref(&self) -> &[Bucket] {
        let count = self.0.len() / size_of::<Bucket>();
        // SAFETY: the map is aligned to a page, lives as long as `self`, and is reached in no other
        // way. A bucket is nothing but atomic integers, for which any bits are valid.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
