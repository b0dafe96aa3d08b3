//! `go mate`, and the training of its policy.

use std::fs;

use crate::{client::Client, runner::run};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const SMOTHERED: &str = "r6k/6pp/8/6N1/2Q5/8/8/1K6 w - -";

#[test]
fn it_says_that_there_is_no_mate_only_when_that_is_proven() {
    let mut client = Client::new();
    for (lines, position, go, said) in [
        (1, MORPHY, "mate 2", None),
        (2, MORPHY, "mate 2", Some("no other mate in 2")),
        (1, MORPHY, "mate 1", Some("no mate in 1")),
        (1, MORPHY, "mate 2 searchmoves a1a5 a1a7", Some("no mate in 2")),
        (1, SMOTHERED, "mate 3", Some("no mate in 3")),
        (1, &format!("{SMOTHERED} 93 60"), "mate 4", None),
        (1, &format!("{SMOTHERED} 96 60"), "mate 4", Some("no mate in 4")),
        (1, "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w - -", "mate 30 nodes 5000", None),
        // In a table: a mate in 2, and a draw.
        (1, "7k/8/5K2/8/8/8/8/5R2 w", "mate 1", Some("no mate in 1")),
        (1, "7k/8/5K2/8/8/8/8/5R2 w", "mate 2", None),
        (1, "7k/8/6KP/8/8/8/8/8 w", "mate 200", Some("no mate in 200")),
    ] {
        client.send(format!("setoption name MultiPV value {lines}"));
        let answer = client.ask(format!("position fen {position}\ngo {go}"));
        assert_eq!(answer.messages(), Vec::from_iter(said), "{position}, {go}");
    }
}

#[test]
fn a_policy_is_learnt_from_problems_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let [problems, policy] =
        ["problems", "policy"].map(|name| folder.path().join(name).display().to_string());
    let tune = |text: String, output: &str| {
        fs::write(&problems, text).unwrap();
        run(&["tune-mates", &problems, "--output", output, "--rounds", "1", "--json"])
    };
    let mated = "kbK5/pp6/RP6/8/8/8/8/8 b - -";
    let sound = format!("{MORPHY} bm #2;\n{SMOTHERED} bm #4;\n{mated} bm #-1;\n{SMOTHERED} bm #2;");
    assert_eq!(tune(sound.clone(), &policy).objects()[0]["solved"], 3);
    assert!(fs::read_to_string(&policy).unwrap().lines().count() > 900);
    for (text, output, cause) in [
        (sound, &problems, "would overwrite"),
        (format!("{MORPHY} bm Ra6;"), &policy, "line 1: no mate is given"),
        (format!("{MORPHY} bm #0;"), &policy, "line 1: a mate must be of 1 to 127 moves"),
        (format!("{MORPHY} bm #1;"), &policy, "no mate of two moves or more was found"),
    ] {
        let refused = tune(text, output);
        assert!(refused.status == 1 && refused.errors.contains(cause), "{}", refused.errors);
    }
}
