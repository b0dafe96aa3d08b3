//! Values, costs and clocks in plain words.

use std::fmt::Display;

use clockmate_tables::{Clock, Value};
use shakmaty::{Chess, Color, Position};

use super::{Cost, PositionReport};

pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// `1 ply`, `2 plies`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, one: &str, many: &str) -> String {
    format!("{number} {}", if number == N::from(1) { one } else { many })
}

/// `White mates in 22`, for a value that is `turn`'s.
pub fn verdict(value: Value, turn: Color) -> String {
    match value {
        Value::Draw => "Draw".to_owned(),
        Value::CHECKMATED => format!("{} is checkmated", side(turn)),
        Value::Win(moves) => format!("{} mates in {moves}", side(turn)),
        Value::Loss(moves) => format!("{} mates in {moves}", side(!turn)),
    }
}

/// Empty for a best move.
pub fn cost(cost: Cost) -> String {
    match cost {
        Cost::Nothing => String::new(),
        Cost::Delays(moves) => format!("{} slower", count(moves, "move", "moves")),
        Cost::Hastens(moves) => format!("{} shorter", count(moves, "move", "moves")),
        Cost::ThrowsWin => "throws the win".to_owned(),
        Cost::ThrowsDraw => "throws the draw".to_owned(),
    }
}

pub fn spare(plies: i64) -> String {
    match plies {
        0 => "no ply to spare".to_owned(),
        1.. => format!("{} to spare", count(plies, "ply", "plies")),
        _ => format!("{} too late", count(-plies, "ply", "plies")),
    }
}

/// The verdict, and then what the clock has to do with it.
pub fn summary(position: &Chess, report: &PositionReport) -> (String, String) {
    let verdict = |value| verdict(value, position.turn());
    let fresh = report.ladder.first().map_or(report.value, |run| run.value);
    let Some(last) = report.last_clock else {
        let why = match position {
            _ if position.is_stalemate() => "It is stalemate.",
            _ if position.is_insufficient_material() => "Neither side has the men to mate.",
            _ => "Neither side can force mate within the fifty-move rule, at any clock.",
        };
        return (verdict(report.value), why.to_owned());
    };
    let spare = spare(i64::from(last) - i64::from(position.halfmoves()));
    let mut clock = match report.value {
        Value::CHECKMATED => return (verdict(report.value), "The game is over.".to_owned()),
        Value::Draw => format!(
            "The fifty-move rule comes first: the win holds up to clock {last}, and this is {spare}."
        ),
        _ if last + 1 == Clock::LIMIT.plies() => {
            format!("The win holds up to clock {last}, the last there is.")
        }
        _ => format!("The win holds up to clock {last}: {spare}."),
    };
    if report.value != fresh {
        clock += &format!(" At clock 0, {}.", verdict(fresh));
    }
    (verdict(report.value), clock)
}
