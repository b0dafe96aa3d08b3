//! The subcommands, their JSON and their exit statuses.

use std::fs;

use serde_json::{Value, json};

use crate::runner::run;

const PAWN: &str = "8/8/8/8/8/k7/2PK4/8 w - - 96 120";

#[test]
fn probe_gives_the_ladder_the_moves_and_the_line() {
    let report = &run(&["probe", "--json", PAWN]).objects()[0];
    assert_eq!(
        (&report["fen"], &report["outcome"], &report["mate_in"]),
        (&json!(PAWN), &json!("win"), &json!(22))
    );
    let runs = [(0, 91, 17, "Kc3"), (92, 93, 18, "Kc3"), (94, 95, 21, "Kc3"), (96, 99, 22, "c3")];
    let runs = runs.map(
        |(from, to, moves, best)| json!({ "from": from, "to": to, "outcome": "win", "mate_in": moves, "best": best }),
    );
    assert_eq!(report["ladder"], json!(runs));
    assert_eq!(
        report["moves"][0],
        json!({ "uci": "c2c3", "san": "c3", "outcome": "win", "mate_in": 22, "zeroing": true, "judgement": "best", "moves_lost": 0, "only": true, "zugzwang": false })
    );
    let thrown = json!({ "uci": "c2c4", "san": "c4", "outcome": "draw", "mate_in": null, "zeroing": true, "judgement": "throws_win", "moves_lost": null, "only": false, "zugzwang": false });
    assert!(report["moves"].as_array().unwrap().contains(&thrown));
    assert_eq!(
        (report["line"].as_array().unwrap().len(), &report["line"][0]),
        (43, &json!("c2c3"))
    );

    let words = run(&[&["probe"], &PAWN.split(' ').collect::<Vec<_>>()[..]].concat()).out;
    assert!(
        words.contains("at clock 96: White mates in 22") && words.contains("120.c3"),
        "{words}"
    );
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("positions");
    let probe = |bytes: Vec<u8>| {
        fs::write(&path, bytes).unwrap();
        run(&["probe", "--json", "--file", path.to_str().unwrap()])
    };
    let clean = format!("{PAWN}\nnot a position\n8/8/8/8/8/k7/2PK4/8 b - - id \"é\";\n");
    let expected = probe(clean.clone().into());
    let errors: Vec<bool> =
        expected.objects().iter().map(|object| object.get("error").is_some()).collect();
    assert_eq!((expected.status, errors), (1, vec![false, true, false]));
    assert!(expected.errors.contains("line 2"));

    let marked = format!("\u{feff}# endings\n\n{clean}");
    for bytes in [
        marked.replace('\n', "\r\n").into(),
        clean.trim().replace('\n', "\r").into(),
        clean.chars().map(|c| c as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(probe(bytes).out, expected.out);
    }
}

#[test]
fn failures_name_their_cause_and_set_the_status() {
    for (arguments, status, says) in [
        (&["probe", "8/8/8/8/8/k7/1P1K4/8 w"][..], 1, "in check"),
        (&["probe", "7k/8/5K2/8/8/1r6/6R1/2Q5 b"], 1, "clockmate tables build KQRvKR"),
        (&["probe", "--file", "no-such-file"], 1, "no-such-file"),
        (&["probe", "--tables", "no-such-folder", PAWN], 1, "no-such-folder"),
        (&["eval", "8/8"], 1, "eight ranks"),
        (&["tables", "build", "KQRvKR", "--memory", "10M"], 1, "--memory"),
        (&["tables", "build", "KXvK"], 2, "'X' is not a man"),
        (&["tables", "list", "--rule", "60"], 2, "50, 75 and none"),
        (&["probe", "--rule", "75", PAWN], 1, "clockmate tables build KPvK --rule 75"),
        (&["probe", "k7/8/1KM5/8/8/8/8/8 w"], 1, "clockmate tables build KMvK"),
        (&["probe", "k7/8/1KM5/8/8/8/P7/8 w"], 1, "no pawns"),
        (&["probe", "k7/1M6/1K6/8/8/8/8/8 w"], 1, "in check"),
        (&["tables", "build"], 2, "MATERIAL"),
        (&["probe"], 2, "FEN"),
    ] {
        let run = run(arguments);
        assert!(
            run.status == status && run.errors.contains(says) && run.out.is_empty(),
            "{arguments:?}: {}",
            run.errors
        );
    }
}

#[test]
fn eval_shows_the_rule_of_the_square() {
    let eval = |flags: &[&str]| {
        let fen = "4k3/p7/3P2K1/5p1p/8/4P1P1/5P1P/8 b - - 0 47";
        let report = run(&[&["eval", "--json", fen], flags].concat()).objects().remove(0);
        let terms = report["terms"].as_object().unwrap().clone();
        assert_eq!(report["total"].as_i64(), terms.values().map(Value::as_i64).sum());
        (report["total"].as_i64().unwrap(), terms)
    };
    let ((_, by_network), (total, by_hand)) = (eval(&[]), eval(&["--hand-written"]));
    assert!(by_hand["rule_of_square"].as_i64() < Some(-400) && total < -100);
    assert!(by_network["rule_of_square"].as_i64() < Some(0) && by_network["network"] != 0);
    assert!(by_hand.keys().all(|name| by_network.contains_key(name)));
}

#[test]
fn bench_counts_the_same_nodes_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let out = run(&["bench", "--depth", "5"]).out;
        let [nodes, "nodes", _, "nps"] =
            out.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{out}")
        };
        nodes.parse::<u64>().unwrap()
    });
    assert!(first == second && first > 1000);
}
