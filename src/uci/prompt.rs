//! `d` and `eval`, for people at the prompt.

use shakmaty::{Chess, Position as _};

use super::output::Output;
use crate::{
    analysis::{diagram, words},
    board::{Position, key_of},
    eval::Evaluation,
    fen,
};

/// Scripts read up to the line of the checkers.
pub fn show_position(position: &Chess, output: &Output) {
    let checkers: String = position.checkers().into_iter().map(|at| format!(" {at}")).collect();
    output.send("");
    diagram::lines(position).into_iter().for_each(|line| output.send(line));
    output.send("");
    output.send(format_args!("Fen: {}", fen::write(position)));
    output.send(format_args!("Key: {:016X}", key_of(position)));
    output.send(format_args!("Checkers:{checkers}"));
}

pub fn show_evaluation(position: &Chess, evaluation: Evaluation, output: &Output) {
    let terms = evaluation.terms(&Position::of(position));
    words::terms(&terms).into_iter().for_each(|line| output.send(line));
}
