//! `review`, and `probe` in words and as PGN.

use std::fs;

use serde_json::{Value, json};

use crate::{
    clockmate,
    runner::{Run, run},
};

/// The end of Ushenina v Girya, Geneva 2013.
pub const ENDING: &str = include_str!("../ushenina-girya.txt");

fn review(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), bytes).unwrap();
    Run::of(clockmate().current_dir(&folder).args(["review", "games.pgn"]).args(flags))
}

fn fields<'a>(game: &'a Value, number: u32, side: &str, names: &[&str]) -> Vec<&'a Value> {
    let moves = game["moves"].as_array().unwrap();
    let found = moves.iter().find(|mv| mv["number"] == number && mv["side"] == side).unwrap();
    names.iter().map(|name| &found[name]).collect()
}

#[test]
fn it_finds_where_ushenina_lost_the_win() {
    let game = &review(ENDING, &["--json"]).objects()[0];
    let win = |moves: u32| json!({ "outcome": "win", "mate_in": moves });
    let draw = json!({ "outcome": "draw", "mate_in": null });
    let white = |number, names| json!(fields(game, number, "white", names));
    assert_eq!(white(73, &["before"]), json!([win(24)]));
    assert_eq!(
        white(82, &["san", "before", "after", "moves_lost"]),
        json!(["Bd5", win(15), win(22), 7])
    );
    assert_eq!(
        white(107, &["san", "clock", "before", "after", "judgement", "spare"]),
        json!(["Bc4", 69, win(15), draw, "throws_win", 2])
    );
    assert_eq!(white(126, &["clock", "before", "after"]), json!([107, draw, draw]));
    assert!(white(82, &["advice"])[0].as_str().unwrap().contains("the black king on f2"));
    assert_eq!(white(81, &["advice"]), json!([null]));
    assert_eq!(game["missing_tables"], json!(["KBNvKP"]));

    let words = review(ENDING, &[]);
    assert!(words.status == 0 && words.out.contains("107.Bc4 throws the win"), "{}", words.out);
    assert!(
        words.errors.contains("`clockmate tables build KBNvKP` takes about"),
        "{}",
        words.errors
    );
}

#[test]
fn annotated_games_keep_their_comments_and_review_alike() {
    let annotated =
        review(ENDING.replace("82. Bd5", "82. Bd5 {Très risqué} (82. Ne2 ; the W\n)"), &["--pgn"])
            .out;
    let flowing = annotated.replace('\n', " ");
    assert!(
        flowing.contains("82. Bd5 $6 {Très risqué} {White mates in 22: 7 moves slower.} {Rule "),
        "{annotated}"
    );
    assert!(flowing.contains("} (82. Ne2 {the W})"), "{annotated}");
    assert!(flowing.contains("107. Bc4 $4 {Draw: throws the win.}"), "{annotated}");
    assert_eq!(review(&annotated, &["--pgn"]).out, annotated);
    assert_eq!(review(annotated, &["--json"]).out, review(ENDING, &["--json"]).out);
}

#[test]
fn games_read_alike_however_they_were_saved() {
    let clean = ENDING.replace("Anna", "Anné").repeat(2);
    let expected = review(&clean, &["--json"]).out;
    assert!(expected.contains("Anné") && expected.lines().count() == 2);
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        clean.trim().replace('\n', "\r").into(),
        clean.chars().map(|c| c as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(review(bytes, &["--json"]).out, expected);
    }
}

#[test]
fn a_broken_game_is_named_and_the_rest_are_reviewed() {
    let text = "[Variant \"Crazyhouse\"]\n1. e4 *\n[Event \"\"]\n1. e5 *\n[FEN \"8/8/8/8/8/k7/2PK4/8 w\"]\n1. c4 Ka2 *";
    let run = review(text, &["--json"]);
    let games = run.objects();
    assert_eq!(
        games[1],
        json!({ "game": 2, "line": 4, "error": "1.e5 is illegal", "file": "games.pgn" })
    );
    assert_eq!(fields(&games[2], 1, "white", &["judgement"]), ["throws_win"]);
    assert_eq!(fields(&games[2], 1, "black", &["judgement"]), ["throws_draw"]);
    assert!(
        run.status == 1 && run.errors.contains("game 1 is skipped: line 1: the variant Crazyhouse")
    );
    let kept = "[Variant \"Crazyhouse\"]\n1. e4 *\n\n[Event \"\"]\n1. e5 *\n\n[Event \"?\"]";
    assert!(review(text, &["--pgn"]).out.starts_with(kept));
    assert!(review("no chess here", &[]).errors.contains("holds no game"));
}

#[test]
fn probe_says_what_the_clock_does() {
    let words = run(&["probe", "--clock", "80", "lichess.org/analysis/8/8/8/8/8/2k5/8/KBN5_w"]).out;
    for expected in
        ["  3  . . k . . . . .", "at clock 80: Draw", "too late. At clock 0, White mates in"]
    {
        assert!(words.contains(expected), "{words}");
    }
    let game = run(&["probe", "--pgn", "--clock", "96", "8/8/8/8/8/k7/2PK4/8"]).out;
    assert!(game.contains("[Result \"1-0\"]"), "{game}");
    let reviewed = &review(game, &["--json"]).objects()[0];
    let moves = reviewed["moves"].as_array().unwrap();
    assert!(moves.len() == 43 && moves.iter().all(|mv| mv["judgement"] == "best"));
}
