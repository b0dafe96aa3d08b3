//! Where a position lives.
//!
//! A table has two *halves*, one for each winner, who is always drawn as White. Each
//! placement of a half's pawns is a [`Slice`]. Within a slice, each placement of the winner's
//! king and pieces is a *sheet*, each placement of the loser's pieces a *row* of that sheet,
//! and each square of the loser's king a *lane* of that row.

mod layout;
mod men;
mod sets;
mod side;
mod slice;
mod symmetry;

pub(crate) use layout::{Group, Layout, SHEET_ALIGNMENT, divide};
pub(crate) use men::{Men, piece_attacks};
pub(crate) use side::Side;
pub(crate) use slice::{Half, Pawns, Slice};
pub(crate) use symmetry::Symmetry;
