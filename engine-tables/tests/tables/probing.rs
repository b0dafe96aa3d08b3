//! Values, moves and lines.

use std::fs;

use clockmate_tables::{
    Clock, Error, Tablebase,
    Value::{self, Draw, Loss, Win},
};
use shakmaty::{Chess, Position};

use crate::{FOLDER, TABLES, copy_of, file, material, open, position};

fn runs(tables: &Tablebase, fen: &str) -> Vec<(u32, Value)> {
    tables
        .ladder(&position(fen))
        .unwrap()
        .runs()
        .iter()
        .map(|run| (run.from.plies(), run.value))
        .collect()
}

const FOUR_LENGTHS: &str = "8/8/8/8/8/k7/2PK4/8 w";
const FOUR_RUNS: [(u32, Value); 4] = [(0, Win(17)), (92, Win(18)), (94, Win(21)), (96, Win(22))];

#[test]
fn one_pawn_has_four_mate_lengths() {
    assert_eq!(runs(&TABLES, FOUR_LENGTHS), FOUR_RUNS);
}

#[test]
fn only_mate_counts_on_the_hundredth_ply() {
    let at = |fen, clock| TABLES.probe_at(&position(fen), Clock::new(clock)).unwrap();
    let (mate_in_one, mated) = ("7k/8/6K1/8/8/8/8/R7 w", "R6k/8/6K1/8/8/8/8/8 b");
    assert_eq!([99, 100, 101].map(|clock| at(mate_in_one, clock)), [Win(1), Draw, Draw]);
    assert_eq!([99, 100, 101, 500].map(|clock| at(mated, clock)), [Loss(0); 4]);
}

#[test]
fn en_passant_counts_at_any_clock() {
    assert_eq!(runs(&TABLES, "8/8/7k/8/1pP5/7K/8/8 b - c3"), [(0, Win(10))]);
    assert_ne!(runs(&TABLES, "8/8/7k/8/1pP5/7K/8/8 b - -"), [(0, Win(10))]);
}

#[test]
fn a_line_begins_with_the_best_move_and_mates_in_time() {
    for fen in [
        "8/8/6k1/3B4/3K4/4N3/8/8 w - - 53 106",
        "8/8/8/8/8/k7/2PK4/8 w - - 96 120",
        "8/8/Q7/8/8/8/5k1K/8 b - - 88 100",
        "8/8/8/3k4/3r4/8/8/KQ6 w - - 42 100",
        "8/8/8/4k3/8/8/8/KRB5 w - - 80 100",
    ] {
        let mut position: Chess = position(fen);
        let line: Vec<_> = TABLES.line(&position).unwrap().map(Result::unwrap).collect();
        assert_eq!(Some(line.len() as u32), TABLES.probe(&position).unwrap().plies(), "{fen}");
        assert_eq!(line[0], TABLES.ranked_moves(&position).unwrap()[0].play, "{fen}");
        for mv in line {
            let ranked = TABLES.ranked_moves(&position).unwrap();
            let played = ranked.iter().find(|ranked| ranked.play == mv).unwrap();
            assert_eq!([played.value, ranked[0].value], [TABLES.probe(&position).unwrap(); 2]);
            assert!(position.halfmoves() < 100);
            position = position.play(mv).unwrap();
        }
        assert!(position.is_checkmate());
    }
}

#[test]
fn a_quick_probe_answers_rightly_or_declines() {
    let quickly = |fen| TABLES.probe_quickly(&position(fen)).unwrap();
    assert_eq!(quickly("8/8/8/8/8/k7/2PK4/8 w - - 0 1"), Some(Win(17)));
    assert_eq!(quickly("8/8/8/8/8/k7/2PK4/8 w - - 96 1"), None);
    assert_eq!(quickly("8/8/8/8/8/k7/2PK4/8 b - - 0 1"), None);
}

#[test]
fn a_cache_too_small_for_one_block_changes_no_value() {
    let mut tables = open(&FOLDER);
    tables.set_cache_bytes(0);
    assert_eq!(runs(&tables, FOUR_LENGTHS), FOUR_RUNS);
}

#[test]
fn what_the_tables_cannot_know_is_an_error() {
    assert!(matches!(TABLES.probe(&Chess::new()), Err(Error::TooManyMen(32))));
    assert!(matches!(
        TABLES.probe(&position("8/8/8/8/8/8/7R/k3K2R w K")),
        Err(Error::CastlingRights)
    ));
    assert_eq!(TABLES.probe(&position("8/8/8/8/8/8/8/k3K3 w")).unwrap(), Draw);

    let folder = copy_of("KPvK");
    fs::remove_file(file(folder.path(), "KQvK")).unwrap();
    let error = open(folder.path()).ranked_moves(&position("8/P7/8/8/8/8/8/k3K3 w")).unwrap_err();
    assert!(matches!(error, Error::Missing(missing) if missing == material("KQvK")));
}
