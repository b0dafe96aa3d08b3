//! Values, costs, clocks and amounts in plain words.

use std::{fmt::Display, time::Duration};

use clockmate_tables::{Rule, TablePosition, Value};
use shakmaty::{Color, Role};

use super::{Cost, PositionReport};
use crate::{
    board::{GameEnd, is_dead},
    eval::Centipawns,
    files::lines::excerpt,
    pgn::PgnGame,
};

pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// An evaluation's terms and their total, under a heading.
pub fn terms(terms: &[(&str, Centipawns)]) -> Vec<String> {
    let total = ("total", terms.iter().map(|(_, worth)| worth).sum());
    let rows = terms.iter().chain([&total]).map(|(name, worth)| format!("  {name:<16}{worth:>6}"));
    ["Centipawns, for White".to_owned()].into_iter().chain(rows).collect()
}

/// `Game 1: Ushenina - Girya, 1/2-1/2`
pub fn title(number: u64, game: &PgnGame) -> String {
    let name = |tag| excerpt(game.tag(tag).unwrap_or("?"));
    format!("Game {number}: {} - {}, {}", name("White"), name("Black"), game.result)
}

pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

pub fn game_end(end: GameEnd) -> &'static str {
    match end {
        GameEnd::Checkmate => "Checkmate.",
        GameEnd::Stalemate => "A draw by stalemate.",
        GameEnd::DeadPosition => "A draw: neither side has the men to mate.",
        GameEnd::FiftyMoves => "A draw by the fifty-move rule.",
        GameEnd::Repetition => "A draw by repetition.",
    }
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

/// `White mates in 24 at clock 0, 52 plies to spare`
pub fn situation(value: Value, turn: Color, clock: u32, plies_to_spare: Option<i64>) -> String {
    let spare = plies_to_spare.map(|plies| format!(", {}", spare(plies)));
    format!("{} at clock {clock}{}", verdict(value, turn), spare.unwrap_or_default())
}

/// The verdict, and then what the clock has to do with it.
pub fn summary(position: &impl TablePosition, report: &PositionReport) -> (String, String) {
    let verdict = |value| verdict(value, position.mover());
    if position.moves().is_empty() {
        let why = if position.is_in_check() { "The game is over." } else { "It is stalemate." };
        return (verdict(report.value), why.to_owned());
    }
    let mut sentences = vec![about_the_clock(position, report)];
    let fresh = report.ladder.first().map_or(report.value, |run| run.value);
    match &report.clock_effect {
        Some(effect) => sentences.push(effect.says.clone()),
        None if report.value != fresh => sentences.push(format!("At clock 0, {}.", verdict(fresh))),
        None => {}
    }
    if report.zugzwang {
        let side = side(position.mover());
        sentences.push(format!("It is a zugzwang: {side} would do better by passing."));
    }
    sentences.extend(report.without_rule.map(|plain| match plain == report.value {
        true => "It is the same without the rule.".to_owned(),
        false => format!("{} without the rule.", verdict(plain)),
    }));
    sentences.extend(report.best_promotion.map(|best| {
        format!("Not every promotion is listed; with the best of them, {}.", verdict(best))
    }));
    if !report.missing_tables.is_empty() {
        let names: Vec<String> = report.missing_tables.iter().map(ToString::to_string).collect();
        sentences.push(format!(
            "The value is exact, but to show all moves and the whole line takes {}.",
            names.join(", ")
        ));
    }
    (verdict(report.value), sentences.join(" "))
}

fn about_the_clock(position: &impl TablePosition, report: &PositionReport) -> String {
    let Some(limit) = report.rule.limit() else {
        return "With no rule, the clock does not matter.".to_owned();
    };
    let rule = if report.rule == Rule::Fifty { "fifty" } else { &report.rule.to_string() };
    let Some(last) = report.last_clock else {
        return match is_dead(position) {
            true => "Neither side has the men to mate.".to_owned(),
            false => {
                format!("Neither side can force mate within the {rule}-move rule, at any clock.")
            }
        };
    };
    let spare = spare(i64::from(last) - i64::from(position.clock().plies()));
    match report.value {
        Value::Draw => format!(
            "The {rule}-move rule comes first: the win holds up to clock {last}, and this is {spare}."
        ),
        _ if last + 1 == limit.plies() => {
            format!("The win holds up to clock {last}, the last there is.")
        }
        _ => format!("The win holds up to clock {last}: {spare}."),
    }
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..100.0 => format!("{seconds:.1} s"),
        seconds @ ..6_000.0 => format!("{:.1} min", seconds / 60.0),
        seconds @ ..360_000.0 => format!("{:.1} h", seconds / 3_600.0),
        seconds => format!("{:.0} days", seconds / 86_400.0),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes.div_ceil(1 << 20) {
        megabytes @ ..1000 => format!("{megabytes} MiB"),
        megabytes => format!("{:.1} GiB", megabytes as f64 / 1024.0),
    }
}
