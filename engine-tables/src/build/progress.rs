//! What a build tells its caller.

use std::time::Duration;

use crate::{Error, Material};

/// News from a build.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Another build is making this table, and this one waits for it.
    Waiting(Material),
    /// The table's file is damaged in this way, and will be replaced.
    Replacing(Error),
    /// Solving begins.
    Started(Material),
    /// The table goes on from the checkpoint of a build that was stopped.
    Resumed(Material),
    /// So much more of [`Plan::work`](super::Plan::work) is done.
    Advanced(u64),
    /// The table has a mate too long for its values, or needs one that has. The others go on.
    LeftOut(Material),
    /// A file of the table's best promotions is written.
    #[non_exhaustive]
    Promotions {
        /// The table.
        material: Material,
        /// The file's length.
        bytes: u64,
    },
    /// The table was built on the way to others, which no longer need it.
    Removed(Material),
    /// The table is written.
    #[non_exhaustive]
    Finished {
        /// The table.
        material: Material,
        /// Its file's length.
        bytes: u64,
        /// The part of its time that went into reading the tables it depends on and solving.
        solving: Duration,
    },
}
