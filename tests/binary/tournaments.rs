//! What tournament directors and testing frameworks ask for.

use std::fs;

use crate::{client::Client, runner::run};

const ROOK_ENDING: &str = "position fen 8/8/8/4k3/8/8/8/RK6 w\ngo depth 4";

#[test]
fn perft_lists_each_move_and_the_total() {
    let mut client = Client::new();
    client.send("position startpos\ngo perft 4");
    let lines = client.until("Nodes searched");
    assert!(lines.contains(&"e2e4: 13160".to_owned()));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 197281");

    client.send("go perft 13\nstop\ngo perft 0");
    assert_eq!(client.until("info string"), ["info string perft was stopped"]);
    assert!(client.until("info string")[0].contains("from 1 to 13"));
}

#[test]
fn several_threads_find_a_mate_and_stop_together() {
    let mut client = Client::new();
    client.send("setoption name Threads value 4");
    for _ in 0..5 {
        let answer = client.ask("position fen r6k/6pp/8/6N1/2Q5/8/8/1K6 w\ngo depth 14");
        assert_eq!((answer.best(), answer.score(1).as_str()), ("g5f7", "mate 4"));
        assert_ne!(client.ask("position startpos\ngo infinite\nstop").best(), "0000");
    }
}

#[test]
fn the_chances_add_up_and_follow_the_score() {
    let mut client = Client::new();
    client.send("setoption name UCI_ShowWDL value true");
    let mut chances = |fen: &str| {
        let answer = client.ask(format!("position fen {fen}\ngo depth 6"));
        let words = answer.field(1, "wdl");
        let chances = [0, 1, 2].map(|at| words[at].parse::<u32>().unwrap());
        assert_eq!(chances.iter().sum::<u32>(), 1000);
        chances
    };
    assert_eq!(chances("8/8/8/4k3/8/8/8/RK6 w"), [1000, 0, 0]);
    assert_eq!(chances("8/8/4k3/8/8/4K3/4P3/8 b"), [0, 1000, 0]);
    assert!(chances("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq")[2] > 950);
    assert!(chances("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")[1] > 100);
}

#[test]
fn limited_strength_searches_less_and_knows_no_tables() {
    let mut client = Client::new();
    client.send("setoption name UCI_LimitStrength value true");
    let nodes = [1000, 1500, 2000].map(|elo| {
        let answer = client.ask(format!("setoption name UCI_Elo value {elo}\ngo depth 99"));
        answer.field(1, "nodes")[0].parse::<u64>().unwrap()
    });
    assert!(nodes[0] * 2 < nodes[1] && nodes[1] * 2 < nodes[2], "{nodes:?}");
    assert!(client.ask(ROOK_ENDING).score(1).starts_with("cp"));

    client.send("setoption name UCI_LimitStrength value false");
    assert!(client.ask(ROOK_ENDING).score(1).starts_with("mate"));
}

#[test]
fn the_rule_of_the_square_can_be_switched_off() {
    let mut client = Client::new();
    for (uses_network, least) in [(true, 10), (false, 200)] {
        client.send(format!("setoption name UseNNUE value {uses_network}"));
        let [with, without] = [true, false].map(|knows| {
            client.send(format!("setoption name RuleOfSquare value {knows}"));
            let answer = client.ask("position fen 7k/6pp/8/8/P7/8/6P1/7K w\ngo depth 1");
            answer.field(1, "cp")[0].parse::<i32>().unwrap()
        });
        assert!(with > without + least, "{with}, {without}");
    }
}

#[test]
fn a_damaged_syzygy_file_is_named_once_and_searched_round() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        fs::write(folder.path().join(name), [7; 80]).unwrap();
    }
    fs::write(folder.path().join("KQvK.rtbz"), [7; 1_001]).unwrap();
    let mut client = Client::new();
    client.send("setoption name UseTables value false");
    client.send(format!("setoption name SyzygyPath value {}", folder.path().display()));
    let found = client.ping();
    assert!(
        found[0].contains("KQvK.rtbz") && found[1].contains("found 2 Syzygy files"),
        "{found:?}"
    );
    let [first, second] = [(); 2].map(|()| client.ask(ROOK_ENDING));
    assert!(matches!(first.messages()[..], [message] if message.contains("KRvK.rtbw: ")));
    assert!(second.messages().is_empty() && second.score(1).starts_with("cp"));
}

#[test]
fn genfens_gives_the_same_varied_openings_for_a_seed() {
    let openings = |seed: u64| run(&[&format!("genfens 4 seed {seed} book None"), "quit"]).out;
    let mut lines: Vec<String> = openings(u64::MAX).lines().map(str::to_owned).collect();
    lines.dedup();
    assert!(lines.len() == 4 && lines.iter().all(|line| line.starts_with("info string genfens ")));
    assert!(openings(1) == openings(1) && openings(1) != openings(2));

    let refused = run(&["genfens many"]);
    assert!(refused.status == 1 && refused.errors.contains("expected: genfens N"));
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    assert!(run(&["completions", "bash"]).out.contains("selfplay"));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["manual", folder.path().to_str().unwrap()]).status, 0);
    let page = fs::read_to_string(folder.path().join("clockmate-tables-build.1")).unwrap();
    assert!(page.contains("portable"));
}
