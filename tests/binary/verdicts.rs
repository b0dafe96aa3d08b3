//! `analyse`, and the solver on demand in `review` and under UCI.

use std::fs;

use serde_json::{Value, json};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

use crate::{client::Client, runner::run};

/// A breakthrough: only 1.b6 wins.
const BREAKTHROUGH: &str = "7k/ppp5/8/PPP5/8/8/8/7K w - - 0 1";
/// KPPvKP, in which Black wins.
const FIVE_MEN: &str = "8/8/3Kp3/4P3/6p1/5k2/8/8 w - - 2 62";
/// Two rook's pawns and the wrong bishop.
const FORTRESS: &str = "5B2/8/2k5/P7/P4K2/8/8/8 b - - 2 54";
/// So long that no test depends on the machine's speed: each ends by a proof or for want of memory.
const AMPLE: &str = "1000";

fn analyse(arguments: &[&str]) -> Value {
    let run = run(&[&["analyse", "--json"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.errors);
    run.objects().remove(0)
}

fn fields(verdict: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| verdict[name].clone()).collect()
}

fn end_of_line(verdict: &Value) -> Chess {
    let fen: Fen = verdict["fen"].as_str().unwrap().parse().unwrap();
    let start: Chess = fen.into_position(CastlingMode::Standard).unwrap();
    verdict["line"].as_array().unwrap().iter().fold(start, |at, mv| {
        let mv = mv.as_str().unwrap().parse::<UciMove>().unwrap().to_move(&at).unwrap();
        at.play(mv).unwrap()
    })
}

#[test]
fn each_position_gets_the_best_basis_there_is() {
    let scholar = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4";
    let mated = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4";
    for (fen, expected) in [
        ("8/8/8/8/8/k7/2PK4/8 w - - 96 120", json!(["table", "win", "win", "win", 22])),
        (FIVE_MEN, json!(["proof", "loss", "loss", "loss", null])),
        (FORTRESS, json!(["proof", "draw", "draw", "draw", null])),
        (scholar, json!(["proof", "win", "win", "win", 1])),
        (mated, json!(["proof", "loss", "loss", "loss", 0])),
        (&scholar.replace("4 4", "100 60"), json!(["proof", "draw", "draw", "draw", null])),
    ] {
        let verdict = analyse(&[fen, "--seconds", AMPLE]);
        let found = fields(&verdict, &["basis", "outcome", "at_least", "at_most", "mate_in"]);
        assert_eq!(found, expected, "{fen}");
        assert_eq!(verdict["line"][0].is_null(), fen == mated, "{fen}");
        assert_eq!(verdict["moves"][0]["uci"], verdict["line"][0], "{fen}");
        end_of_line(&verdict);
    }
}

#[test]
fn with_no_proof_there_is_an_estimate_and_a_move() {
    for seconds in ["0", "0.2"] {
        let verdict =
            analyse(&["rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "--seconds", seconds]);
        let found = fields(&verdict, &["basis", "outcome", "at_least", "at_most", "assumes"]);
        assert_eq!(found, json!(["search", null, "loss", "win", null]));
        assert!(verdict["score"].as_i64().unwrap() > 200, "{verdict}");
        assert_ne!(
            end_of_line(&verdict).fullmoves().get()
                + u32::from(end_of_line(&verdict).turn().is_black()),
            1
        );
    }
}

#[test]
fn an_assumption_is_named_and_never_called_a_proof() {
    // There is no room for a slice with a queen.
    let arguments = [BREAKTHROUGH, "--seconds", AMPLE, "--memory", "1MiB"];
    let verdict = analyse(&["8/8/8/8/5Pk1/3KP3/6P1/8 w", "--seconds", AMPLE, "--memory", "1MiB"]);
    let found =
        fields(&verdict, &["basis", "outcome", "at_least", "at_most", "assumes", "mate_within"]);
    assert_eq!(
        found,
        json!(["assumption", "win", "draw", "win", "A safe extra queen wins.", null])
    );
    assert_eq!(fields(&verdict["moves"][0], &["basis", "keeps"]), json!(["assumption", true]));

    let text = run(&[&["analyse", "8/8/8/8/5Pk1/3KP3/6P1/8 w"], &arguments[1..]].concat()).out;
    let text = text.replace('\n', " ");
    assert!(text.contains("White probably wins Not proved. It rests on one assumption"), "{text}");
    assert!(text.contains("It is proved that White cannot lose."), "{text}");
}

#[test]
fn the_clock_turns_a_proved_win_into_a_proved_draw() {
    // The kings need five plies before a pawn can be taken.
    let fen = "8/8/8/1p6/1P4K1/1P6/8/7k w";
    let outcomes = ["0", "99"].map(|clock| {
        let verdict = analyse(&[fen, "--clock", clock, "--seconds", AMPLE]);
        fields(&verdict, &["basis", "outcome"])
    });
    assert_eq!(outcomes, [json!(["proof", "win"]), json!(["proof", "draw"])]);
}

#[test]
fn a_file_is_answered_past_a_bad_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("endings.fen");
    fs::write(&file, format!("{FIVE_MEN}\n8/8/8 w\n{FORTRESS}\n")).unwrap();
    let run = run(&["analyse", "--json", "--seconds", AMPLE, "--file", file.to_str().unwrap()]);
    let outcomes: Vec<_> = run.objects().iter().map(|line| line["outcome"].clone()).collect();
    assert_eq!((run.status, outcomes), (1, vec![json!("loss"), Value::Null, json!("draw")]));
    assert!(run.errors.contains("line 2"), "{}", run.errors);
}

#[test]
fn bad_arguments_are_named_and_probe_points_here() {
    for (arguments, status, cause) in [
        (&["analyse", FIVE_MEN, "--seconds", "nan"][..], 2, "a number of seconds"),
        (&["analyse", FIVE_MEN, "--seconds=-1"], 2, "a number of seconds"),
        (&["analyse", FIVE_MEN, "--syzygy", "no such folder"], 1, "no such folder"),
        (&["review", "-", "--seconds", "1"], 2, "--men"),
        (&["probe", FIVE_MEN], 1, "`clockmate analyse`"),
        (&["probe", BREAKTHROUGH], 1, "`clockmate analyse`"),
    ] {
        let run = run(arguments);
        assert!(
            run.status == status && run.errors.contains(cause),
            "{arguments:?}: {}",
            run.errors
        );
    }
}

#[test]
fn a_review_judges_beyond_the_tables_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    // Black's pawn is first only if it runs at once.
    fs::write(&file, format!("[FEN \"{FIVE_MEN}\"]\n\n62. Ke7 Kg2 63. Kxe6 g3 *\n")).unwrap();
    let review = |more: &[&str]| run(&[&["review", file.to_str().unwrap()], more].concat());
    assert_eq!(review(&["--json"]).objects()[0]["moves"].as_array().unwrap().len(), 1);

    let game = review(&["--json", "--men", "5", "--seconds", AMPLE]).objects().remove(0);
    let moves = game["moves"].as_array().unwrap().iter();
    let moves: Value = moves.map(|mv| fields(mv, &["san", "judgement", "proved"])).collect();
    let expected = json!([
        ["Ke7", "keeps_result", true],
        ["Kg2", "throws_win", true],
        ["Kxe6", "keeps_result", true],
        ["g3", "best", true]
    ]);
    assert_eq!(moves, expected);
    let annotated = review(&["--pgn", "--men", "5", "--seconds", AMPLE]).out.replace('\n', " ");
    assert!(annotated.contains("Kg2 $4 {This throws the win.}"), "{annotated}");
    let hurried = review(&["--men", "5", "--seconds", "0", "--all"]).out;
    assert!(hurried.contains("not judged"), "{hurried}");
}

#[test]
fn go_infinite_uses_the_solver_only_when_told_to() {
    let mut client = Client::new();
    client.send(format!("position fen {FORTRESS}"));
    client.send("go infinite");
    client.until("info depth 8 ");
    assert!(client.ask("stop").messages().is_empty());

    client.send("setoption name Solver value true");
    client.send("go infinite");
    let told = client.until("info string Solver: Draw.");
    assert!(told.last().unwrap().contains("Proved"), "{told:?}");
    assert_eq!(client.ask("stop").score(1), "cp 0");
    assert!(client.ask("go depth 3").messages().is_empty());
}
