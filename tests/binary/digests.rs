//! `digest`.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Run, run};

/// White's name, Black's, the position, the moves and the result.
const GAMES: [[&str; 5]; 7] = [
    ["Ann", "Bob", "7k/8/6K1/8/8/8/8/R7 w - - 0 1", "1. Ra8#", "1-0"],
    ["Ann", "=1+1", "8/8/8/8/8/k7/2PK4/8 w - - 0 1", "1. c4 Kb4", "1/2-1/2"],
    ["Bob", "Ann", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "80. Rb1", "1/2-1/2"],
    ["Bob", "Ann", "8/8/3k4/8/3KP3/8/8/8 b - - 0 1", "1... Kc6", "1-0"],
    // Adjudicated as a win, though the clock has taken it.
    ["Bob", "Ann", "8/8/8/4k3/8/8/8/KBN5 w - - 90 80", "80. Kb2", "1-0"],
    // A repetition is a draw, whatever was possible.
    [
        "Bob",
        "Ann",
        "7k/8/8/8/8/8/8/KR6 w - - 0 1",
        "1. Rb2 Kg8 2. Rb1 Kh8 3. Rb2 Kg8 4. Rb1 Kh8",
        "1/2-1/2",
    ],
    ["Bob", "Ann", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "1. e4", "1-0"],
];

fn digest(arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let games = GAMES.map(|[white, black, fen, moves, result]| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[FEN \"{fen}\"]\n\n{moves} {result}\n\n")
    });
    fs::write(&file, games.concat()).unwrap();
    run(&[&["digest", file.to_str().unwrap()], arguments].concat())
}

fn columns(digest: &Value, list: &str, names: &[&str]) -> Value {
    let rows = digest[list]["rows"].as_array().unwrap().iter();
    rows.map(|row| names.iter().map(|&name| row[name].clone()).collect::<Value>()).collect()
}

const COUNTS: [&str; 6] = ["games", "wins", "converted", "thrown", "lost_to_clock", "draws_thrown"];

#[test]
fn wins_are_converted_thrown_or_lost_to_the_clock() {
    let all = &digest(&["--json"]).objects()[0];
    assert_eq!(json!([all["games"], all["in_tables"]]), json!([7, 6]));
    assert_eq!(columns(all, "players", &["player"]), json!([["Ann"], ["Bob"], ["=1+1"]]));
    assert_eq!(
        columns(all, "players", &COUNTS),
        json!([[6, 2, 1, 1, 0, 1], [5, 3, 1, 0, 1, 0], [1, 0, 0, 0, 0, 0]])
    );
    assert_eq!(columns(all, "endings", &["ending"]), json!([["KPvK"], ["KRvK"], ["KBNvK"]]));
    assert_eq!(
        columns(all, "endings", &COUNTS),
        json!([[2, 2, 1, 1, 0, 1], [3, 3, 1, 0, 1, 0], [1, 0, 0, 0, 0, 0]])
    );
    let moves = columns(all, "moves", &["game", "player", "kind"]);
    assert_eq!(
        moves,
        json!([[3, "Bob", "clock"], [4, "Ann", "thrown-draw"], [2, "Ann", "thrown-win"]])
    );
    assert_eq!(
        columns(all, "results", &["game", "result", "clock", "tables"]),
        json!([[5, "1-0", 91, "Draw"]])
    );
}

#[test]
fn filters_narrow_the_lists() {
    for (filter, games) in [
        (&["--player", "ANN"][..], json!([[4], [2]])),
        (&["--material", "krk"], json!([[3]])),
        (&["--kind", "thrown-win"], json!([[2]])),
        (&["--top", "1"], json!([[3]])),
    ] {
        let some = &digest(&[&["--json"], filter].concat()).objects()[0];
        assert_eq!(columns(some, "moves", &["game"]), games, "{filter:?}");
    }
}

#[test]
fn a_name_in_csv_is_no_formula() {
    let csv = digest(&["--csv", "players"]).out;
    assert!(
        csv.starts_with("player,games,wins,") && csv.ends_with("\n'=1+1,1,0,0,0,0,0\n"),
        "{csv}"
    );
    assert!(digest(&[]).out.starts_with("6 of 7 games reached the tables."));
}
