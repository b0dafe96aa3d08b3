//! `OwnBook`. The keys are the published ones of Polyglot's format, or python-chess's.

use std::{collections::BTreeMap, fs};

use crate::client::Client;

const START: u64 = 0x463b_9618_1691_fc9c;

fn entry(key: u64, from: u16, to: u16, promotion: u16, weight: u16) -> [u8; 16] {
    let mv = promotion << 12 | from << 6 | to;
    (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
}

fn with_book(mut entries: Vec<[u8; 16]>) -> (Client, tempfile::TempDir) {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let book = folder.path().join("mon répertoire.bin");
    entries.sort();
    fs::write(&book, entries.concat()).unwrap();
    client.send(format!("setoption name BookFile value {}", book.display()));
    client.send("setoption name OwnBook value true");
    assert_eq!(client.ping()[0], format!("info string opened a book of {} moves", entries.len()));
    (client, folder)
}

#[test]
fn moves_come_by_their_weights_and_only_in_play() {
    // a3 and h3 by three to one; Na3 has no weight, and e2e5 is another position's.
    let moves = [(8, 16, 30), (15, 23, 10), (1, 16, 0), (12, 36, 900)];
    let (mut client, _folder) =
        with_book(moves.map(|(from, to, weight)| entry(START, from, to, 0, weight)).to_vec());
    let mut counts = BTreeMap::new();
    for _ in 0..400 {
        *counts.entry(client.ask("go wtime 9000 btime 9000").best().to_owned()).or_insert(0) += 1;
    }
    assert_eq!(Vec::from_iter(counts.keys()), ["a2a3", "h2h3"]);
    assert!((240..360).contains(&counts["a2a3"]), "{counts:?}");
    assert_eq!(client.ask("go depth 1 searchmoves e2e4 h2h3").messages(), ["book move h2h3"]);

    for searched in [
        "go infinite\nstop",
        "go mate 1",
        "go depth 1 searchmoves e2e4 b1a3",
        "position startpos moves e2e4\ngo depth 1\nposition startpos",
        "setoption name UCI_AnalyseMode value true\ngo depth 1",
        "setoption name UCI_AnalyseMode value false\nsetoption name OwnBook value false\ngo depth 1",
    ] {
        let answer = client.ask(searched);
        let speaks_of_book = answer.messages().iter().any(|message| message.contains("book"));
        assert!(!speaks_of_book && answer.best() != "0000", "{searched}");
    }
}

#[test]
fn castling_promotion_and_en_passant_are_read() {
    let cases = [
        ("startpos moves e2e4 d7d5 e4e5 f7f5", entry(0x22a4_8b5a_8e47_ff78, 36, 45, 0, 1), "e5f6"),
        ("fen r3k3/8/8/8/8/8/1p6/4K3 b q", entry(0x844b_6ea6_ba00_c2d5, 60, 56, 0, 1), "e8c8"),
        ("fen r3k3/8/8/8/8/8/1p6/4K3 b -", entry(0x9abd_887d_0b96_dc1c, 9, 1, 1, 1), "b2b1n"),
        // The key counts a capture en passant that a pin forbids.
        ("fen 8/8/8/K2pP2r/8/8/8/7k w - d6", entry(0xe51a_f365_da04_15d8, 32, 24, 0, 1), "a5a4"),
    ];
    let (mut client, _folder) = with_book(cases.map(|(_, entry, _)| entry).to_vec());
    for (position, _, mv) in cases {
        let answer = client.ask(format!("position {position}\ngo movetime 100"));
        assert_eq!((answer.best(), answer.messages()), (mv, vec![&*format!("book move {mv}")]));
    }
}

#[test]
fn another_file_is_refused_and_the_book_stays() {
    let (mut client, folder) = with_book(vec![entry(START, 8, 16, 0, 1)]);
    let other = folder.path().join("other.bin");
    for (content, says) in [
        (None, "other.bin"),
        (Some(&b""[..]), "16-byte entries"),
        (Some(b"1. e4 e5 2. Nf3"), "16-byte entries"),
        (Some(b"[Event \"Open\"]  1. e4 e5 2. Nf3\n"), "out of order"),
    ] {
        content.into_iter().for_each(|content| fs::write(&other, content).unwrap());
        let answer =
            client.ask(format!("setoption name BookFile value {}\ngo depth 1", other.display()));
        assert!(answer.messages()[0].contains(says), "{:?}", answer.lines);
        assert_eq!(answer.best(), "a2a3");
    }
    let answer = client.ask("setoption name BookFile value <empty>\ngo depth 1");
    assert_eq!(answer.messages(), ["OwnBook is on, but there is no BookFile"]);
}
