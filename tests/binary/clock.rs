//! A move comes whatever the limits say, and whatever the disk does.

use crate::client::Client;

#[test]
fn decimals_are_read_and_a_limit_that_is_not_still_gets_a_move() {
    let mut client = Client::new();
    let answer = client.ask("go wtime 9000000.0 btime 9e6 winc 0.5 nodes 700.9");
    assert_eq!((answer.field(1, "nodes")[0], answer.messages().len()), ("700", 0));
    let on_the_clock_alone = client.ask("go wtime 1000.0");
    assert!(on_the_clock_alone.best() != "0000" && on_the_clock_alone.messages().is_empty());
    for (go, says) in [
        ("go wtime soon", "wtime needs a number"),
        ("go depth 99 movetime NaN", "movetime needs a number"),
        ("go nodes", "nodes needs a number"),
        ("go dept 5", "skipped dept"),
    ] {
        let answer = client.ask(go);
        assert!(answer.best() != "0000" && answer.messages().concat().contains(says), "{go}");
    }
}

/// A named pipe that nobody writes to stands for a disk that never answers.
#[cfg(unix)]
#[test]
fn a_table_that_never_arrives_does_not_hold_up_the_move() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("KQRvKR.dtm50");
    std::fs::write(&table, "").unwrap();
    let mut client = Client::new();
    client.send(format!("setoption name TablePath value {}", folder.path().display()));
    assert!(client.ping()[0].contains("found 1 tables"));
    std::fs::remove_file(&table).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&table).status().unwrap().success());

    for go in ["go movetime 100", "ucinewgame\ngo wtime 500", "go infinite\nstop"] {
        let answer = client.ask(format!("position fen 7k/8/6K1/8/r7/8/6R1/2Q5 w\n{go}"));
        assert_eq!(answer.best(), "c1c8", "{:#?}", answer.lines);
        assert!(answer.messages().concat().contains("too slow"), "{:#?}", answer.lines);
    }
    assert!(client.hang_up().1.success());
}

#[test]
fn tables_on_disk_change_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KQQQvK.dtm50"), "").unwrap();
    let [mut plain, mut watched] = [(); 2].map(|()| Client::new());
    watched.send(format!("setoption name TablePath value {}", folder.path().display()));
    for position in
        ["startpos", "fen 8/8/8/8/8/k7/2PK4/8 w - - 96 120", "fen k7/8/1K6/8/8/8/8/R7 b"]
    {
        let go = format!("position {position}\ngo depth 8");
        let (expected, answer) = (plain.ask(&go), watched.ask(&go));
        assert_eq!(
            (answer.score(1), answer.field(1, "pv")),
            (expected.score(1), expected.field(1, "pv"))
        );
    }
}
