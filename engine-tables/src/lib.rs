//! Exact DTM50 chess tablebases: the distance to mate with the fifty-move rule applied.
//!
//! Under that rule a position's value depends on its halfmove [`Clock`]. The values at all
//! 100 clocks are its [`Ladder`]. A [`Builder`] solves tables and writes them to a folder;
//! a [`Tablebase`] answers for [`shakmaty`] positions.
//!
//! ```
//! use clockmate_tables::{Builder, Tablebase, Value};
//! use shakmaty::{CastlingMode, Chess, fen::Fen};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! Builder::new(folder).build(&["KPvK".parse()?], |_progress| {})?;
//!
//! let mut tables = Tablebase::new();
//! tables.add_folder(folder)?;
//!
//! let fen: Fen = "8/8/8/8/8/k7/2PK4/8 w - - 96 120".parse()?;
//! let position: Chess = fen.into_position(CastlingMode::Standard)?;
//! assert_eq!(tables.probe(&position)?, Value::Win(22));
//! assert_eq!(tables.ladder(&position)?.fresh(), Value::Win(17));
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod build;
mod error;
mod format;
mod index;
mod ladder;
mod material;
mod on_demand;
mod position;
mod probe;
mod records;
mod row;
mod rule;
mod solve;
mod space;
mod steps;
mod value;
mod verify;

pub use build::{Builder, Estimate, Plan, Progress};
pub use error::{Damage, Error, Result};
pub use ladder::{Ladder, Run};
pub use material::{Material, ParseMaterialError};
pub use on_demand::{Bounds, Finding, Inquiry, OnDemand, Watch};
pub use position::{CommonerError, CommonerPosition, TablePosition};
pub use probe::{Line, RankedMove, TableInfo, Tablebase};
pub use records::{LadderCount, Record, Records, Shares, WinnerRecords};
pub use rule::{ParseRuleError, Rule};
pub use shakmaty;
pub use value::{Clock, Outcome, Value};
pub use verify::Coverage;
