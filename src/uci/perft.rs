//! `go perft`, in the form that perft debuggers read.

use shakmaty::{CastlingMode, Chess, Position as _};

use super::output::Output;
use crate::{
    board::{self, Move, Position},
    search::Signals,
};

/// Deeper counts from the start position overflow 64 bits.
const DEEPEST: u64 = 13;

pub fn run(position: &Chess, depth: u64, mode: CastlingMode, signals: &Signals, output: &Output) {
    if !(1..=DEEPEST).contains(&depth) {
        return output.say(format!("go perft takes a depth from 1 to {DEEPEST}"));
    }
    let mut total = 0;
    for mv in position.legal_moves() {
        let mut child = Position::of(position);
        child.make(Move::of(mv));
        let Some(count) = board::perft(&child, depth as u32 - 1, &|| signals.is_stopped()) else {
            return output.say("perft was stopped");
        };
        output.send(format_args!("{}: {count}", mv.to_uci(mode)));
        total += count;
    }
    output.send(format_args!("\nNodes searched: {total}"));
}
