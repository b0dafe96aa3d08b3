//! Files as people have them: packed, in other encodings, and from spreadsheets.

use std::{
    fs,
    io::{Cursor, Write},
};

use flate2::write::GzEncoder;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::runner::{Run, run};

const MATE: &str = "[FEN \"7k/8/5K2/8/8/8/8/R7 w - - 0 60\"]\n\n60. Kg6 Kg8 61. Ra8# 1-0\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The files follow the arguments.
fn run_on(arguments: &[&str], files: &[(&str, Vec<u8>)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let write = |(name, bytes): &(&str, Vec<u8>)| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name).display().to_string()
    };
    let paths: Vec<String> = files.iter().map(write).collect();
    run(&[arguments, &Vec::from_iter(paths.iter().map(String::as_str))].concat())
}

#[test]
fn packed_files_are_reviewed_in_turn_and_a_bad_one_spares_the_rest() {
    let files = [
        ("a.pgn.gz", [gzip(MATE), gzip(MATE)].concat()),
        ("cut.pgn.gz", gzip(MATE)[..30].to_vec()),
        ("b.PGN.ZST", zstd::encode_all(MATE.as_bytes(), 0).unwrap()),
        (
            "c.zip",
            zip(&[
                ("x.pgn", MATE),
                ("read me.txt", "1. e4"),
                ("__MACOSX/._x.pgn", "1. e4"),
                ("y/z.PGN", MATE),
            ]),
        ),
        ("d.pgn.bz2", MATE.into()),
    ];
    let run = run_on(&["review", "--json"], &files);
    let games = run.objects();
    assert_eq!(games.len(), 5, "{}", run.errors);
    for ((number, game), file) in
        (1..).zip(games).zip(["a.pgn.gz", "a.pgn.gz", "b.PGN.ZST", "c.zip/x.pgn", "c.zip/y/z.PGN"])
    {
        assert!(game["game"] == number && game["moves"][2]["san"] == "Ra8#");
        assert!(game["file"].as_str().unwrap().ends_with(file), "{game}");
    }
    let causes = ["cut.pgn.gz", "must be unpacked first", "2 of 5 files"];
    assert!(
        run.status == 1 && causes.iter().all(|cause| run.errors.contains(cause)),
        "{}",
        run.errors
    );
}

#[test]
fn names_and_comments_keep_the_letters_of_their_encoding() {
    let bytes = [&b"[White \"\xd2\xe0\xeb\xfc\"]\n{\xec\xe0\xf2}\n"[..], MATE.as_bytes()].concat();
    let files = [("a.pgn", bytes)];
    let out = run_on(&["review", "--pgn", "--encoding", "windows-1251"], &files).out;
    assert!(out.contains("[White \"Таль\"]") && out.contains("{мат}"), "{out}");
    let refused = run_on(&["review", "--encoding", "runes"], &files);
    assert!(refused.status == 2 && refused.errors.contains("runes is no known encoding"));
}

#[test]
fn positions_come_from_a_spreadsheet_packed_or_not() {
    let table = "fen,note\r\n8/8/8/8/8/k7/2PK4/8 w - - 96 120,\"a, b\"\r\n,\r\n\"8/8/8/8/8/k7/2PK4/8 w\",99\r\n";
    for file in
        [("a.csv", table.into()), ("a.csv.gz", gzip(table)), ("a.zip", zip(&[("a", table)]))]
    {
        let run = run_on(&["probe", "--json", "--file"], &[file]);
        let mates: Vec<_> = run.objects().iter().map(|report| report["mate_in"].clone()).collect();
        assert!(run.status == 0 && mates == [22, 17], "{}", run.errors);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_in_windows_1252_is_found_under_either_name() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    for name in [&b"\x8aach"[..], "Šach".as_bytes()] {
        let (folder, mut client) = (tempfile::tempdir().unwrap(), crate::client::Client::new());
        fs::create_dir(folder.path().join(OsStr::from_bytes(name))).unwrap();
        client.send(
            [b"setoption name TablePath value ", folder.path().as_os_str().as_bytes(), b"/\x8aach"]
                .concat(),
        );
        assert_eq!(client.ping()[0], "info string found 0 tables beside the 35 built in");
    }
}
