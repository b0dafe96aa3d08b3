//! `coach`, and its advice in reviews and over UCI.

use std::{io::Write, process::Stdio};

use serde_json::Value;
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

use crate::{client::Client, clockmate, runner::run};

/// Mate in 24, up to clock 53.
const FAR: &str = "8/8/6k1/3B4/3K4/4N3/8/8 w - -";
const CAGE: &str = "6k1/8/6KB/5N2/8/8/8/8 w - - 0 1";

/// What the coach says to each line, after its greeting.
fn session(fen: &str, typed: &[&str]) -> Vec<String> {
    let mut command = clockmate();
    let mut process = command
        .args(["coach", "--json", fen])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(process.stdin.take().unwrap(), "{}", typed.join("\r\n")).unwrap();
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success());
    let said = |line: &str| serde_json::from_str::<Value>(line).unwrap()["says"].to_string();
    String::from_utf8(output.stdout).unwrap().lines().map(said).collect()
}

#[track_caller]
fn assert_says(said: &[String], wanted: &[&str]) {
    assert_eq!(said.len(), wanted.len(), "{said:#?}");
    said.iter().zip(wanted).for_each(|(said, wanted)| assert!(said.contains(wanted), "{said}"));
}

#[test]
fn a_student_is_hinted_judged_and_may_take_back() {
    let said = session(
        CAGE,
        &["back", "hint", "hint", "hint", "Qd1", "Ng7", "back", "ne7", "h6g7", "hint"],
    );
    assert_says(
        &said,
        &[
            "White mates in 2 at clock 0, 97 plies to spare",
            "no move to take back",
            "Rule 1, give mate: the black king on g8",
            "Move the knight on f5",
            "Play Ne7+",
            "Qd1 is illegal",
            "It does not serve the goal (rule 1, give mate). It costs",
            "taken back",
            "1.Ne7+: It serves the goal (rule 1, give mate). It costs no move.",
            "Checkmate",
        ],
    );
}

#[test]
fn the_coach_warns_before_the_win_slips_away() {
    let said = session(&format!("{FAR} 53 106"), &["Ba2"]);
    assert_says(&said, &["Careful: the clock is short", "It throws the win, which Ke5 keeps"]);
    // With 17 plies to spare, one move can still cost more.
    let said = session("6k1/8/6KB/5N2/8/8/8/8 w - - 80 90", &[]);
    assert_says(&said, &["Careful: the clock is short"]);
}

#[test]
fn the_coach_promises_no_mate_once_the_win_is_gone() {
    let said = session("6k1/8/6KB/5N2/8/8/8/8 w - - 96 90", &["Nd4", "hint"]);
    assert_says(&said, &["mates in 2", "It throws the win", "Nothing wins from here"]);
}

#[test]
fn an_example_ends_in_mate_for_either_colour_at_any_winning_clock() {
    for fen in [&format!("{FAR} 53 106"), "8/8/4n3/3k4/3b4/6K1/8/8 w - - 0 1"] {
        let example = &run(&["coach", "--auto", "--json", fen]).objects()[0];
        let mut position: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let mut last_rule = &Value::Null;
        for told in example["moves"].as_array().unwrap() {
            let mv = told["uci"].as_str().unwrap().parse::<UciMove>().unwrap();
            position.play_unchecked(mv.to_move(&position).unwrap());
            assert_eq!(told["rule"].is_null(), told["by"] != "rule");
            if told["by"] != "defence" {
                assert_eq!(
                    told["comment"].is_null(),
                    told["by"] == "rule" && told["rule"] == *last_rule
                );
                last_rule = &told["rule"];
            }
        }
        assert!(
            position.is_checkmate() && position.halfmoves() <= 100 && example["result"] == "mate"
        );
    }
    let pgn = run(&["coach", "--auto", "--pgn", CAGE]).out.replace('\n', " ");
    assert!(
        pgn.contains("{Rule 1, give mate: ") && pgn.contains("1. Ne7+ Kh8 2. Bg7# 1-0"),
        "{pgn}"
    );
}

#[test]
fn a_position_that_teaches_nothing_gets_the_reason() {
    for (fen, reason) in [
        ("8/8/8/8/8/k7/2PK4/8 w", "only king, bishop and knight"),
        (&format!("{FAR} 54 106"), "a draw at clock 54"),
        ("8/8/6k1/5B2/8/8/8/KN6 b", "a draw at any clock"),
    ] {
        let refused = run(&["coach", fen]);
        assert!(refused.status == 1 && refused.errors.contains(reason), "{}", refused.errors);
    }
    assert_eq!(run(&["coach", "--level", "5"]).status, 2);
}

#[test]
fn the_lessons_cover_three_phases_and_the_measure_counts_every_move() {
    let lessons = run(&["coach", "--lessons"]).out;
    assert_eq!((lessons.matches("\nPHASE ").count(), lessons.matches("\nRule ").count()), (3, 11));

    let figures =
        &run(&["coach", "--measure", "10", "--level", "1", "--published", "--json"]).objects()[0];
    let by_rule: u64 =
        figures["moves_by_rule"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
    let by_net = figures["moves_by_clock"].as_u64().unwrap()
        + figures["other_moves_by_table"].as_u64().unwrap();
    assert_eq!(figures["mean_moves"], (by_rule + by_net) as f64 / 10.0);
    assert!(figures["mated"] == 10 && figures["mated_by_rules_alone"] != 10, "{figures}");
}

#[test]
fn measured_from_the_last_clock_every_mate_is_the_fastest() {
    let figures =
        &run(&["coach", "--measure", "4", "--level", "1", "--clock", "99", "--json"]).objects()[0];
    assert!(figures["mated"] == 4 && figures["moves_by_clock"] != 0, "{figures}");
    assert_eq!(figures["mean_moves"], figures["mean_optimum"]);
}

#[test]
fn the_coach_option_advises_the_attacker_whoever_is_to_move() {
    let mut client = Client::new();
    let advises = |client: &mut Client, fen: &str| {
        let lines = client.ask(format!("position fen {fen}\ngo depth 1")).lines;
        lines.iter().any(|line| {
            line.starts_with("info string Coach, to White: Rule 1") && line.ends_with("Play Ne7+.")
        })
    };
    assert!(!advises(&mut client, CAGE));
    client.send("setoption name Coach value true");
    assert!(advises(&mut client, CAGE) && advises(&mut client, "7k/8/6KB/5N2/8/8/8/8 b"));
}
