//! `drill`, `lessons`, `tables zugzwangs`, and what `probe` says of why.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    clockmate,
    runner::{Run, run},
};

const PAWN: &str = "8/8/8/8/8/k7/2PK4/8 w - - 0 1";

fn typed(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let file = folder.join("input");
    fs::write(&file, input).unwrap();
    Run::of(clockmate().args(arguments).arg("--json").stdin(fs::File::open(file).unwrap()))
}

fn drill(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let missed = folder.join("missed.json");
    typed(folder, &[&["drill", "--missed", missed.to_str().unwrap()], arguments].concat(), input)
}

#[test]
fn a_drill_judges_hints_takes_back_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    let said =
        drill(folder.path(), &["7k/8/6K1/8/8/8/8/R7 w - - 99 80"], "hint\nRb1\nback\nRa8\n").out;
    for phrase in [
        "You have White, and must win.",
        "Only one move keeps the win.",
        "the fifty-move rule now comes before the mate",
        "This one was missed.",
        "80.Ra8#: The only move that keeps the win.",
        "Checkmate. You did it.",
    ] {
        assert!(said.contains(phrase), "{phrase}: {said}");
    }
}

#[test]
fn a_missed_position_comes_back_in_a_later_run() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), &[PAWN], "c4\n");
    let later = drill(folder.path(), &["--material", "KRvK", "--seed", "1"], "next\nnext\nnext\n")
        .objects();
    let is_missed: Vec<bool> = later.iter().map(|said| said["fen"] == PAWN).collect();
    assert_eq!(is_missed, [false, false, true, false]);

    fs::write(folder.path().join("missed.json"), "1. e4").unwrap();
    let refused = drill(folder.path(), &[PAWN], "c4\n");
    assert!(refused.errors.contains("is not a list of missed positions"), "{}", refused.errors);
    assert_eq!(fs::read_to_string(folder.path().join("missed.json")).unwrap(), "1. e4");
}

#[test]
fn a_drill_that_cannot_be_says_why() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        (&["--material", "KNvK"][..], "KNvK has no position"),
        (&["--material", "KRPvKR"], "clockmate tables build KRPvKR"),
        (&["R6k/8/6K1/8/8/8/8/8 b"], "this game is over"),
    ] {
        let run = drill(folder.path(), arguments, "");
        assert!(run.status == 1 && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn the_coachs_words_fit_the_move() {
    let folder = tempfile::tempdir().unwrap();
    let coach = |fen, input| typed(folder.path(), &["coach", fen], input).out;
    let said = coach("k7/8/BK6/8/8/8/8/6N1 w - - 0 1", "Nh3\nNg1\nNh3\nNg1\n");
    assert!(said.contains("the same position comes for the third time"), "{said}");
    let said = coach("k7/5N2/BK6/8/8/8/8/8 w - - 95 1", "Bb5\n");
    assert!(said.matches("fifty-move rule").count() >= 3, "{said}");

    // Whoever follows the hints is never marked down, and is told when another piece moves first.
    let game = &run(&["coach", "--auto", "--json", "8/8/6k1/3B4/3K4/4N3/8/8 w"]).objects()[0];
    let moves = game["moves"].as_array().unwrap().iter().step_by(2);
    let input: String =
        moves.map(|mv| format!("hint\n{}\n", mv["uci"].as_str().unwrap())).collect();
    let said = coach("8/8/6k1/3B4/3K4/4N3/8/8 w", &input);
    assert!(said.contains("It is the coach's move.") && !said.contains("is fastest"), "{said}");
    assert!(said.contains("Here the way to that is a move of the"), "{said}");
}

#[test]
fn every_lesson_is_printed_and_can_be_chosen() {
    assert_eq!(run(&["lessons", "--json"]).objects().len(), 8);
    let square = run(&["lessons", "square"]).out;
    assert!(square.contains("  8  * * * * * * . .") && !square.contains("LUCENA"), "{square}");
}

#[test]
fn the_mutual_zugzwangs_are_the_published_ones() {
    for (material, count) in [("KPvK", 80), ("KRvKB", 5), ("KRvKN", 18), ("KQvKR", 0)] {
        let found = run(&["tables", "zugzwangs", material, "--json"]).objects();
        assert_eq!(found.len(), count, "{material}");
        for fen in found.iter().take(5).map(|object| object["fen"].as_str().unwrap()) {
            assert_eq!(run(&["probe", "--json", fen]).objects()[0]["zugzwang"], true, "{fen}");
        }
    }
    assert!(run(&["tables", "zugzwangs", "KRvKBN"]).errors.contains("clockmate tables build"));
}

#[test]
fn probe_says_what_no_longer_fits() {
    let probe = |clock, more: &[&str]| {
        run(&[&["probe", "--json", PAWN, "--clock", clock], more].concat()).objects().remove(0)
    };
    assert_eq!(probe("0", &[])["clock_effect"], Value::Null);
    let late = probe("96", &["--map", "d2"]);
    assert_eq!(
        json!([late["clock_effect"]["fresh_line"][0], late["clock_effect"]["plies_left"]]),
        json!(["d2c3", 4])
    );
    assert_eq!(
        json!([late["moves"][0]["only"], late["moves"][1]["only"], late["resets"][0]]),
        json!([true, false, 0])
    );
    let map = ["d2", "h8", "b2"].map(|square| late["map"][square]["outcome"].clone());
    assert_eq!(map, [json!("win"), json!("draw"), Value::Null]);
    assert!(run(&["probe", PAWN, "--map", "e4"]).errors.contains("no man on e4"));
}
