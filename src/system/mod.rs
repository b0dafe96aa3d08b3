//! What this computer has: its tables, memory, cores and disk.

pub mod installed;
pub mod machine;
