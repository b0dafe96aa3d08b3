//! The exported functions, and their header.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod caller;

use std::{env, fs, path::Path, thread};

use caller::{bitboards, call, open, random_position};
use clockmate_tables::Tablebase;
use clockmate_tb::{
    Move, Position, Run, Status, Value, cm_max_men, cm_probe, cm_rank_moves, cm_read_ladder,
};
use shakmaty::{CastlingMode, fen::Fen};

fn position(fen: &str) -> Position {
    bitboards(&fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap())
}

/// With `WRITE_HEADER` set, it is made so.
#[test]
fn the_header_is_that_of_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let source = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let (header, mut generated) = (root.join("include/clockmate_tb.h"), Vec::new());
    source.generate().unwrap().write(&mut generated);
    if env::var_os("WRITE_HEADER").is_some() {
        fs::write(&header, &generated).unwrap();
    }
    assert!(fs::read(header).unwrap() == generated, "run `make header`");
}

#[test]
fn threads_that_share_the_tables_get_the_rust_librarys_answers() {
    let (tables, mut truth) = (open("").unwrap(), Tablebase::new());
    clockmate_built_in::add_to(&mut truth);
    let compare = |seed, name: &str| {
        let mut random = fastrand::Rng::with_seed(seed);
        for clock in 0..=101 {
            let chess = random_position(name.parse().unwrap(), clock, &mut random);
            let (tables, at) = (Some(&*tables), Some(&bitboards(&chess)));
            assert_eq!(
                call(|to| cm_probe(tables, at, to)),
                Ok(truth.probe(&chess).unwrap().into())
            );
            let ranked = call(|to| cm_rank_moves(tables, at, to)).unwrap();
            let expected = truth.ranked_moves(&chess).unwrap();
            assert_eq!(
                ranked.moves[..ranked.count],
                Vec::from_iter(expected.iter().map(Move::from))
            );
            let ladder = call(|to| cm_read_ladder(tables, at, to)).unwrap();
            let expected = truth.ladder(&chess).unwrap();
            assert_eq!(
                ladder.runs[..ladder.count],
                Vec::from_iter(expected.runs().iter().map(Run::from))
            );
        }
    };
    thread::scope(|scope| {
        for (seed, name) in (0..).zip(["KRvKP", "KRvKP", "KBNvK", "KQvKR"]) {
            scope.spawn(move || compare(seed, name));
        }
    });
}

#[test]
fn signs_promotions_and_en_passant_are_as_the_header_says() {
    let tables = open("").unwrap();
    let probe = |fen| call(|to| cm_probe(Some(&tables), Some(&position(fen)), to)).unwrap();
    assert_eq!(probe("R6k/8/6K1/8/8/8/8/8 b"), Value { outcome: -1, mate_in: 0 });
    assert_eq!(probe("8/8/8/8/K1pP4/8/7k/8 b - d3"), Value { outcome: 0, mate_in: 0 });
    assert_eq!(probe("8/8/8/8/K1pP4/8/7k/8 b - -").outcome, -1);
    let at = position("8/k1P5/2K5/8/8/8/8/8 w");
    let best = call(|to| cm_rank_moves(Some(&tables), Some(&at), to)).unwrap().moves[0];
    assert_eq!((best.from, best.to, best.promotion, best.zeroing), (50, 58, b'r', true));
    assert_eq!(best.value, Value { outcome: 1, mate_in: 2 });
}

#[test]
fn each_fault_has_its_code_and_names_its_cause() {
    let folder = tempfile::Builder::new().prefix("my tables é").tempdir().unwrap();
    fs::write(folder.path().join("KQRvKR.dtm50"), "not a table").unwrap();
    let listed = env::join_paths([folder.path(), Path::new(""), folder.path()]).unwrap();
    let tables = open(listed.to_str().unwrap()).unwrap();
    assert_eq!((cm_max_men(Some(&tables)), cm_max_men(None)), (5, 0));

    let probe = |at| call(|to| cm_probe(Some(&tables), Some(&at), to)).map(drop);
    let sound = position("k7/8/1K6/8/8/8/8/7R w");
    for (answer, status, says) in [
        (open("no such folder").map(drop), Status::CmUnreadable, "no such folder"),
        (open(*b"Jos\xe9").map(drop), Status::CmBadArgument, "UTF-8"),
        (call(|to| cm_probe(None, Some(&sound), to)).map(drop), Status::CmBadArgument, "tables"),
        (call(|to| cm_probe(Some(&tables), None, to)).map(drop), Status::CmBadArgument, "position"),
        (probe(position("7k/8/5K2/8/8/1r6/6R1/2Q5 b")), Status::CmDamaged, "KQRvKR.dtm50"),
        (probe(position("7k/8/5K2/8/8/1r6/6R1/2B5 b")), Status::CmNotInTables, "KRBvKR"),
        (probe(position("7k/pppppp2/8/8/8/8/8/K7 b")), Status::CmNotInTables, "8 men"),
        (probe(Position { castling: 1, ..sound }), Status::CmNotInTables, "castling"),
        (probe(Position::default()), Status::CmBadPosition, "empty board"),
        (probe(Position { queens: sound.rooks, ..sound }), Status::CmBadPosition, "overlap"),
        (probe(Position { en_passant: 64, ..sound }), Status::CmBadPosition, "en_passant"),
        (probe(Position { en_passant: 44, ..sound }), Status::CmBadPosition, "ep square"),
    ] {
        let (found, message) = answer.unwrap_err();
        assert!(found == status && message.contains(says), "{found:?}: {message}");
    }
    assert_eq!(cm_probe(Some(&tables), Some(&sound), None), Status::CmBadArgument);
}
