//! Mangled UCI must never end or wedge the engine.

#[path = "../../src/files/mangling.rs"]
mod mangling;

use self::mangling::{mangled, rounds};
use crate::client::Client;

const SEEDS: [&str; 14] = [
    "position startpos moves e2e4 e7e5 g1f3 g8f6 f3g1 f6g8",
    "position fen r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12 moves e5d6 e8c8",
    "position fen 8/8/8/8/8/k7/2PK4/8 w - - 96 120 moves d2c3",
    "position fen 7k/QQQQQ3/8/8/8/8/qqqq4/7K b - - 99 1",
    "go depth 3 searchmoves e2e4 c2c3",
    "go wtime 50 btime 50 winc 1 binc 1 movestogo 2",
    "go ponder movetime 5 nodes 100",
    "go mate 2 infinite",
    "setoption name MultiPV value 3",
    "setoption name UCI_LimitStrength value true",
    "setoption name Move Overhead value 30",
    "setoption name UCI_ShowWDL value true",
    "ponderhit",
    "ucinewgame",
];

#[test]
fn mangled_commands_leave_the_engine_answering() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut client = Client::new();
    for _ in 0..rounds(3000) / 10 {
        for _ in 0..10 {
            client.send(mangled(&SEEDS, &mut random));
            client.send("stop");
        }
        client.ping();
    }
    client.send("setoption name UCI_LimitStrength value false");
    client.send("position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\ngo depth 1");
    let (lines, status) = client.hang_up();
    assert!(status.success());
    assert_eq!(lines.last().unwrap(), "bestmove h1h8");
}
