//! Where a build keeps its data: in memory while its bound allows, and else on disk.

mod room;
mod slab;
mod spill;

pub(crate) use self::{
    room::{Lease, Room},
    slab::{Piece, Shelf, Slab},
    spill::{CACHE_BYTES as SPILL_CACHE_BYTES, Spill},
};
