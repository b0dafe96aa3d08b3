//! What people look at: `d`, `eval`, the current move and the log.

use std::fs;

use crate::{client::Client, runner::run};

const IN_CHECK: &str = "r3k3/8/8/8/8/8/1p6/4R1K1 b q - 3 40";

#[test]
fn d_and_eval_show_the_position() {
    let mut client = Client::new();
    client.send(format!("position fen {IN_CHECK}\nd"));
    let lines = client.until("Checkers");
    assert_eq!(lines[1], "  8  r . . . k . . .");
    assert!(lines.contains(&format!("Fen: {IN_CHECK}")));
    assert_eq!(lines.last().unwrap(), "Checkers: e1");

    client.send("eval");
    assert_eq!(client.until("  total"), Vec::from_iter(run(&["eval", IN_CHECK]).out.lines()));
    client.send("position fen 8\nd\neval");
    assert_eq!(client.ping().iter().filter(|line| line.contains("no position")).count(), 2);
}

#[test]
fn a_long_search_names_its_current_move() {
    let mut client = Client::new();
    client.send("position startpos\ngo infinite searchmoves e2e4 d2d4");
    let current = std::iter::repeat_with(|| client.until("info").remove(0))
        .find(|line| line.ends_with("currmovenumber 2"))
        .unwrap();
    assert!(["e2e4", "d2d4"].contains(&current.split(' ').nth(4).unwrap()), "{current}");
}

#[test]
fn the_log_has_both_sides_and_keeps_what_was_there() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let log = folder.path().join("journal é.txt");
    fs::write(&log, "earlier\n").unwrap();
    client.send(format!("setoption name Debug Log File value {}", log.display()));
    client.ping();
    client.send("setoption name Debug Log File value <empty>");
    client.ask("go depth 1");
    let text = fs::read_to_string(&log).unwrap();
    let untimed = text.lines().map(|line| line.trim_start_matches(|c| " .0123456789".contains(c)));
    assert_eq!(
        Vec::from_iter(untimed),
        ["earlier", ">> isready", "<< readyok", ">> setoption name Debug Log File value <empty>"]
    );

    client.send(format!("setoption name Debug Log File value {}", folder.path().display()));
    assert!(client.ping()[0].contains("cannot write the log"));
}
