//! Damaged text, for the tests that fuzz the readers.

/// How many cases to try: `usual`, or `CLOCKMATE_FUZZ_ROUNDS` for a longer run.
pub fn rounds(usual: usize) -> usize {
    std::env::var("CLOCKMATE_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// One of the seeds, with a few bytes changed, cut, or spliced in from any seed.
pub fn mangled(seeds: &[&str], random: &mut fastrand::Rng) -> String {
    const NUMBERS: [&str; 7] =
        ["0", "-1", "99", "256", "65536", "4294967295", "18446744073709551615"];
    let mut bytes = seeds[random.usize(..seeds.len())].as_bytes().to_vec();
    for _ in 0..random.usize(..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..4));
        let donor = seeds[random.usize(..seeds.len())].as_bytes();
        let insert = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => NUMBERS[random.usize(..NUMBERS.len())].into(),
            _ => donor[random.usize(..donor.len())..]
                .iter()
                .copied()
                .take(random.usize(1..12))
                .collect(),
        };
        bytes.splice(start..end, insert);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
