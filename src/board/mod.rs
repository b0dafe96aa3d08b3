//! Positions and moves as the search needs them, built on shakmaty's bitboards.
//!
//! shakmaty's own positions make every legal move at once, cannot pass, and hash a fifth of all
//! moves from scratch. These are tested against them.

mod change;
mod checks;
mod dead;
mod game;
mod generation;
mod geometry;
mod keys;
mod legality;
mod making;
mod moves;
mod pawns;
mod perft;
mod position;
mod see;
mod sliders;
mod threats;

pub use self::{
    change::{Change, Man},
    checks::Checks,
    dead::{cannot_mate, is_dead},
    game::{Game, GameEnd, key_of},
    generation::MOST_MOVES,
    geometry::attacks_of,
    keys::Key,
    moves::Move,
    pawns::{ahead, passed},
    perft::perft,
    position::{Position, beside, forward},
    sliders::{bishop_attacks, rook_attacks},
    threats::Threats,
};
