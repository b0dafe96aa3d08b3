//! `EvalFile`, `UseNNUE` and `train`.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
};

use crate::{client::Client, clockmate, runner::run};

/// These stand for what users have on their disks, and are never written again.
const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.games");
const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-6.nnue");

const SEARCH: &str = "ucinewgame\nposition startpos moves e2e4 c7c5\ngo depth 7";

fn nodes(client: &mut Client, options: &str) -> (u64, String) {
    let answer = client.ask(format!("{options}\n{SEARCH}"));
    (answer.field(1, "nodes")[0].parse().unwrap(), answer.messages().concat())
}

fn name(folder: &Path, file: &str) -> String {
    folder.join(file).display().to_string()
}

#[test]
fn a_network_that_cannot_be_loaded_is_named_and_the_last_one_stays() {
    let (folder, client) = (tempfile::tempdir().unwrap(), &mut Client::new());
    let load = |path: &str| format!("setoption name EvalFile value {path}");
    let (built_in, _) = nodes(client, "");
    let (other, message) = nodes(client, &load(NETWORK));
    assert!(other != built_in && message.contains("width 32"), "{message}");

    let whole = fs::read(NETWORK).unwrap();
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let path = name(folder.path(), "my réseau.nnue");
    for (bytes, cause) in [
        (None, "os error 2"),
        (Some(Vec::new()), "not a Clockmate network"),
        (fs::read(GAMES).ok(), "not a Clockmate network"),
        (Some(changed(18, b'5')), "version 5"),
        (Some(changed(18, b'7')), "version 7"),
        (Some(changed(9_000, !whole[9_000])), "checksum"),
        (Some(whole[..whole.len() / 2].to_vec()), "cut short"),
    ] {
        bytes.into_iter().for_each(|bytes| fs::write(&path, bytes).unwrap());
        let (count, message) = nodes(client, &load(&path));
        assert!(count == other && message.contains(cause) && message.contains(&path), "{message}");
    }

    assert_eq!(nodes(client, &load("<empty>")).0, built_in);
    assert_ne!(nodes(client, "setoption name UseNNUE value false").0, built_in);
}

#[test]
fn released_files_are_read_as_they_always_were() {
    let opening = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq";
    let attack = "2r2rk1/1b2qppp/p3pn2/1p1P2N1/8/1B1Q3P/PP3PP1/3RR1K1 w";
    let ending = "8/5pk1/1p2b1p1/p6p/P2N3P/1P3KP1/5P2/8 b";
    for (fen, value) in [(opening, 32), (attack, -31), (ending, -12)] {
        let report = &run(&["eval", "--json", "--eval-file", NETWORK, fen]).objects()[0];
        assert_eq!(report["terms"]["network"], value, "{fen}");
    }

    let folder = tempfile::tempdir().unwrap();
    let tuned = run(&["tune", GAMES, "--output", &name(folder.path(), "weights"), "--epochs", "1"]);
    assert!(
        tuned.status == 0 && tuned.errors.contains("Fitting 254 positions"),
        "{}",
        tuned.errors
    );
}

#[test]
fn training_learns_and_a_killed_run_ends_with_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|file| name(folder.path(), file));
    let flags = ["train", GAMES, "--held-out", GAMES, "--width", "32", "--epochs", "600", "--json"];
    let train = |more: &[&str]| run(&[&flags, more].concat());
    let epochs = train(&["--output", &whole]).objects();
    let loss = |epoch: usize| epochs[epoch]["held_out_loss"].as_f64().unwrap();
    assert!(loss(600) < loss(0) / 10.0, "{}, {}", loss(0), loss(600));

    // With its reports unread it cannot finish, so it is always killed in the middle.
    let mut command = clockmate();
    command.args(flags).args(["--output", &resumed]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().unwrap();
    let mut reports = BufReader::with_capacity(1, process.stdout.take().unwrap()).lines();
    reports.nth(3).unwrap().unwrap();
    process.kill().unwrap();
    process.wait().unwrap();

    let other = train(&["--output", &resumed, "--seed", "2"]);
    assert!(
        other.status == 1 && other.errors.contains("other games or settings"),
        "{}",
        other.errors
    );
    assert!(train(&["--output", &resumed]).errors.contains("Going on from the checkpoint"));
    assert!(fs::read(&whole).unwrap() == fs::read(&resumed).unwrap());
    assert!(!Path::new(&format!("{resumed}.checkpoint")).exists());

    let wider = ["--from", &whole, "--width", "64", "--epochs", "0", "--output", &whole, "--json"];
    let again = run(&[&["train", GAMES, "--held-out", GAMES], &wider[..]].concat()).objects();
    assert!(again[0]["held_out_loss"].as_f64().unwrap() < loss(0) / 10.0);
    let narrower = run(&["train", GAMES, "--from", &whole, "--width", "32", "--output", &resumed]);
    assert!(narrower.errors.contains("cannot be less than the 64"), "{}", narrower.errors);
}

#[test]
fn a_blend_lies_between_the_earlier_network_and_the_trained_one() {
    let folder = tempfile::tempdir().unwrap();
    let output = name(folder.path(), "blended");
    let train = |more: &[&str]| {
        let flags = ["train", GAMES, "--held-out", GAMES, "--output", &output, "--json"];
        let last = run(&[&flags, more].concat()).objects().pop().unwrap();
        last["held_out_loss"].as_f64().unwrap()
    };
    let loss_of = |network: &str| train(&["--from", network, "--epochs", "0"]);
    let [(none, kept), (half, written), (whole, _)] = ["0", "0.5", "1"]
        .map(|blend| (train(&["--from", NETWORK, "--blend", blend]), loss_of(&output)));
    assert!(none > half && half > whole, "{none}, {half}, {whole}");
    assert!((kept / loss_of(NETWORK) - 1.0).abs() < 1e-6, "{kept}");
    assert!((written / half - 1.0).abs() < 1e-3, "{written}, {half}");
}

#[test]
fn a_network_can_be_taught_the_hand_written_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let output = name(folder.path(), "taught");
    let flags = ["--teach", "8", "--width", "32", "--epochs", "100", "--rate", "0.01", "--json"];
    let epochs = run(&[&["train", GAMES, "--output", &output], &flags[..]].concat()).objects();
    assert!(epochs[100]["loss"].as_f64().unwrap() < epochs[1]["loss"].as_f64().unwrap() / 5.0);
}

#[cfg(unix)]
#[test]
fn the_output_may_be_a_stream() {
    assert!(
        run(&["tune", GAMES, "--epochs", "1", "--output", "/dev/stdout"])
            .out
            .starts_with("Material\n")
    );
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let output = name(folder.path(), "precious");
    let (games, network) = (fs::read(GAMES).unwrap(), fs::read(NETWORK).unwrap());
    for (command, content) in [
        ("tune", &games[..]),
        ("tune", &network),
        ("tune", b"Material for my next lesson"),
        ("train", &games),
        ("train", b"Material\n 30,142"),
    ] {
        fs::write(&output, content).unwrap();
        let refused = run(&[command, GAMES, "--output", &output]);
        assert!(
            refused.status == 1 && refused.errors.contains("would overwrite"),
            "{}",
            refused.errors
        );
        assert!(fs::read(&output).unwrap() == content);
    }
}
