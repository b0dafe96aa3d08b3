//! The cost of a probe from C, beside the Rust call and a Syzygy probe.
//!
//! `cargo bench -p clockmate-c -- SYZYGY_FOLDER`

#![expect(clippy::unwrap_used, reason = "a benchmark may stop at any error")]

#[path = "../tests/caller/mod.rs"]
mod caller;

use std::{env, hint::black_box, time::Instant};

use clockmate_tables::Tablebase;
use clockmate_tb::cm_probe;

const POSITIONS: usize = 1000;
const ROUNDS: usize = 100;

fn main() {
    let mut syzygy = shakmaty_syzygy::Tablebase::new();
    let folder = env::args().nth(1).filter(|first| first != "--bench");
    syzygy.add_directory(folder.expect("name a folder of Syzygy files")).unwrap();
    let (from_c, mut from_rust) = (caller::open("").unwrap(), Tablebase::new());
    clockmate_built_in::add_to(&mut from_rust);

    println!("{:<8}{:>8}{:>8}{:>8}   nanoseconds a probe", "", "C", "Rust", "Syzygy");
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["KPvK", "KBNvK", "KQvKR", "KRvKP", "KPvKP"] {
        let positions: Vec<_> = (0..POSITIONS)
            .map(|_| caller::random_position(name.parse().unwrap(), 0, &mut random))
            .collect();
        let boards: Vec<_> = positions.iter().map(caller::bitboards).collect();
        println!(
            "{name:<8}{:>8.0}{:>8.0}{:>8.0}",
            time(&boards, |at| caller::call(|to| cm_probe(Some(&from_c), Some(at), to)).unwrap()),
            time(&positions, |at| from_rust.probe(at).unwrap()),
            time(&positions, |at| syzygy.probe_wdl_after_zeroing(at).unwrap()),
        );
    }
}

/// After one round that fills the caches.
fn time<P, T>(positions: &[P], probe: impl Fn(&P) -> T) -> f64 {
    let round = || positions.iter().for_each(|position| drop(black_box(probe(position))));
    round();
    let started = Instant::now();
    (0..ROUNDS).for_each(|_| round());
    started.elapsed().as_secs_f64() * 1e9 / (ROUNDS * positions.len()) as f64
}
