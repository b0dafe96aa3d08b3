//! Mangled FENs must give an error, or a position that reads back as itself.

use super::{parse, write};
use crate::files::mangling::{mangled, rounds};

#[test]
fn a_mangled_fen_is_refused_or_reads_back() {
    const SEEDS: [&str; 5] = [
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12",
        "nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ w GDgd - 4294967295 4294967295",
        "8/8/8/8/8/k7/2PK4/8 w - - hmvc 96; fmvn 120;",
        "https://lichess.org/editor/8/8/8/8/8/k7/2PK4/8_b_-_-_9_1?color=white#3",
        "[FEN “8%2F8/8/8/8/k7/2PK4/8+w+–+–”]",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..rounds(50_000) {
        let text = mangled(&SEEDS, &mut random);
        if let Ok(position) = parse(&text) {
            let written = write(&position);
            assert_eq!(write(&parse(&written).unwrap()), written, "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
