//! UCI as real clients speak it.

use std::fs;

use crate::client::Client;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/5PPP/R5K1";

#[test]
fn the_handshake_declares_options_that_take_their_own_defaults() {
    let mut client = Client::new();
    client.send(b"\xef\xbb\xbfuci");
    let lines = client.until("uciok");
    for name in [
        "Hash",
        "Clear Hash",
        "Ponder",
        "MultiPV",
        "Move Overhead",
        "UCI_Chess960",
        "TablePath",
        "TableCache",
        "Threads",
        "SyzygyPath",
        "UCI_ShowWDL",
        "UCI_LimitStrength",
        "UCI_Elo",
        "UseTables",
        "RuleOfSquare",
        "EvalFile",
        "UseNNUE",
        "OwnBook",
        "BookFile",
        "Debug Log File",
    ] {
        let line = lines
            .iter()
            .find(|line| line.starts_with(&format!("option name {name} type")))
            .unwrap();
        let default =
            line.split_once(" default ").map_or("", |(_, rest)| rest.split(' ').next().unwrap());
        client.send(format!("setoption name {} value {default}", name.to_uppercase()));
    }
    assert_eq!(client.ping(), ["readyok"]);
}

#[test]
fn untidy_lines_read_like_tidy_ones() {
    let mut client = Client::new();
    for lines in [
        format!("position\tfen {BACK_RANK} w - - moves \r\ngo depth 4 \r"),
        format!(
            "joho position fen {BACK_RANK} w KQkq d6 0 30000\ngo wtime -35 btime -9 movestogo -5"
        ),
        format!(
            "position fen {BACK_RANK} b - - 0 1 moves  g8h8\ngo depth 1000 movestogo 300 nodes 5000"
        ),
        format!(
            "stop\nponderhit\nposition fen {BACK_RANK}\ngo wtime 99999999999999999999 movetime 50"
        ),
    ] {
        assert_eq!(client.ask(&lines).best(), "a1a8", "{lines}");
    }
}

#[test]
fn bad_input_is_named_and_the_engine_carries_on() {
    let mut client = Client::new();
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (line, says, rejects_position) in [
        (&b"xboard"[..], "unknown command: xboard", false),
        (b"setoption name Jos\xe9 value 1", "unknown option: José", false),
        (b"setoption name Hash value lots", "Hash takes a number", false),
        (b"setoption name UCI_Chess960 value 7", "true or false", false),
        (b"setoption name TablePath value no such folder", "no such folder", false),
        (b"position startpos moves e2e4 e7e4", "e7e4 is illegal", true),
        (b"position startpos e2e4", "e2e4", true),
        (b"position fen 8/8/8/8/8/8/8/K7 w", "king is missing", true),
        (too_long.as_bytes(), "longer than", true),
    ] {
        let answer = client.ask([b"position startpos\n", line, b"\ngo depth 1"].concat());
        assert!(
            answer.messages().iter().any(|message| message.contains(says)),
            "{:#?}",
            answer.lines
        );
        assert_eq!(answer.best() == "0000", rejects_position, "{says}");
    }
}

#[test]
fn open_ended_searches_hold_their_move_and_answer_isready() {
    let mut client = Client::new();
    for position in ["startpos", "fen 7k/8/6K1/8/8/8/8/R7 w", "fen R6k/8/6K1/8/8/8/8/8 b"] {
        for (go, release) in
            [("infinite", "stop"), ("ponder wtime 9 btime 9", "ponderhit"), ("ponder", "stop")]
        {
            client.send(format!("position {position}\ngo {go}"));
            client.until("info depth");
            assert!(
                !client.ping().iter().any(|line| line.starts_with("bestmove")),
                "{position} {go}"
            );
            client.ask(release);
            assert_eq!(client.ping(), ["readyok"]);
        }
    }
}

#[test]
fn each_go_gets_one_bestmove_however_fast_they_come() {
    let mut client = Client::new();
    client.send("go infinite\nstop\ngo depth 2\ngo ponder wtime 600000\n".repeat(25) + "stop");
    let (lines, status) = client.hang_up();
    assert_eq!(
        lines.iter().filter(|line| line.starts_with("bestmove") && !line.contains("0000")).count(),
        75
    );
    assert!(status.success());
}

#[test]
fn the_end_of_input_ends_any_search() {
    for go in ["go infinite", "go depth 100", "go movetime 9000000"] {
        let mut client = Client::new();
        client.send(go);
        let (lines, status) = client.hang_up();
        assert!(status.success() && lines.last().unwrap().starts_with("bestmove"));
    }
}

#[test]
fn a_node_limit_is_kept_and_repeatable() {
    let mut client = Client::new();
    let [first, second] =
        [(); 2].map(|()| client.ask("ucinewgame\nposition startpos\ngo nodes 20000"));
    assert_eq!(first.field(1, "nodes")[0], "20000");
    assert_eq!(first.field(1, "pv"), second.field(1, "pv"));
}

#[test]
fn chess960_castling_is_king_takes_rook() {
    let mut client = Client::new();
    let mate = "position fen 8/8/8/8/8/8/7R/k3K2R w H\ngo depth 3";
    assert_eq!(client.ask(mate).best(), "e1g1");
    let moved = "position fen 8/8/8/8/8/8/7R/k2K3R w K\ngo depth 3 searchmoves d1h1";
    assert_eq!(client.ask(moved).best(), "0000");
    client.send("setoption name UCI_Chess960 value true");
    assert_eq!(client.ask(mate).best(), "e1h1");
    assert_eq!(client.ask(moved).best(), "d1h1");
    let castled = "position fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GB - 0 1 moves e1b1 e8d8";
    assert_eq!(client.ask(format!("{castled}\ngo depth 2 searchmoves c1b1")).best(), "c1b1");
}

#[test]
fn a_damaged_table_is_named_once_and_searched_round() {
    let folder = tempfile::Builder::new().prefix("my tables é").tempdir().unwrap();
    fs::write(folder.path().join("KQRvKR.dtm50"), b"\x89DTM50\r\n\x01").unwrap();
    let mut client = Client::new();
    client.send(format!("setoption name TablePath value {}", folder.path().display()));
    let told = [(); 2].map(|()| {
        let answer = client.ask("position fen 7k/8/5K2/8/8/1r6/6R1/2Q5 b\ngo depth 4");
        assert_ne!(answer.best(), "0000");
        answer.messages().iter().filter(|message| message.contains("KQRvKR.dtm50")).count()
    });
    assert_eq!(told, [1, 0]);
}

#[test]
fn a_list_of_folders_may_be_quoted_whole_or_one_by_one() {
    let folders = ["KQRvKR", "KRBvKR"].map(|name| {
        let folder = tempfile::Builder::new().prefix("my tables é").tempdir().unwrap();
        fs::write(folder.path().join(format!("{name}.dtm50")), "").unwrap();
        folder
    });
    let [one, other] = folders.each_ref().map(|folder| folder.path().display());
    let (and, mut client) = (if cfg!(windows) { ';' } else { ':' }, Client::new());
    for list in [
        format!("{one}{and}{other}{and}"),
        format!(r#""{one}{and}{other}""#),
        format!(r#""{one}"{and}"{other}""#),
    ] {
        client.send(format!("setoption name TablePath value {list}"));
        assert_eq!(client.ping()[0], "info string found 2 tables beside the 35 built in", "{list}");
    }
}

#[test]
fn alone_in_a_folder_it_knows_the_endings() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = folder.path().join(format!("engine{}", std::env::consts::EXE_SUFFIX));
    // A link, because a file just written cannot be run while other tests are starting processes.
    fs::hard_link(env!("CARGO_BIN_EXE_clockmate"), &copy).unwrap();
    let mut command = crate::started(&copy);
    command.current_dir(&folder).env_remove("CLOCKMATE_TABLES");
    let answer =
        Client::of(command).ask("position fen 8/8/6k1/3B4/3K4/4N3/8/8 w - - 53 106\ngo depth 1");
    assert_eq!(answer.score(1), "mate 24");
    assert_ne!(answer.field(1, "tbhits")[0], "0");
}

#[test]
fn on_a_game_clock_reports_are_spaced_and_the_last_is_not_lost() {
    let mut client = Client::new();
    client.send(format!("position fen {BACK_RANK} w"));
    assert_eq!(client.ask("go depth 100").lines.len(), 101);

    let answer = client.ask("go depth 100 wtime 9000000 btime 9000000");
    let milliseconds: usize = answer.field(1, "time")[0].parse().unwrap();
    assert!(answer.lines.len() <= 3 + milliseconds / 50, "{:#?}", answer.lines);
    assert!(answer.lines[answer.lines.len() - 2].starts_with("info depth 100 "));
}
