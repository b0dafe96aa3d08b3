//! Positions and moves as the search needs them, built on shakmaty's bitboards and attacks.
//!
//! shakmaty's own positions make every legal move at once, cannot pass, and hash a fifth of all
//! moves from scratch. These are tested against them.

mod checks;
mod exchange;
mod generation;
mod keys;
mod legality;
mod making;
mod perft;
mod play;
mod state;
mod threats;

pub use self::{
    checks::Checks,
    generation::MOST_MOVES,
    keys::Key,
    perft::perft,
    play::Play,
    state::{State, beside, forward},
    threats::Threats,
};
