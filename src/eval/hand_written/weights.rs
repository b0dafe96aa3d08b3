//! The weights, and their text form: each feature's name, then its `middlegame,ending` pairs.

use std::{fmt, sync::LazyLock};

use super::{Feature, SLOTS, Tapered};

const FITTED_TEXT: &str = include_str!("../weights.txt");

static FITTED: LazyLock<Weights> = LazyLock::new(|| Weights::parse(FITTED_TEXT));

#[derive(Clone)]
pub struct Weights(pub [Tapered; SLOTS]);

impl Weights {
    pub fn fitted() -> &'static Weights {
        &FITTED
    }

    /// Whether a file that starts so is one of weights.
    pub fn begins(head: &[u8]) -> bool {
        let head = String::from_utf8_lossy(head);
        let mut words = head.trim_start_matches('\u{feff}').split_whitespace();
        words.next() == FITTED_TEXT.split_whitespace().next()
            && words.next().and_then(pair).is_some()
    }

    /// A feature that the text lacks starts at zero, ready to be fitted.
    fn parse(text: &str) -> Weights {
        let (mut weights, mut slots) = (Weights([Tapered::default(); _]), 0..0);
        for word in text.split_whitespace() {
            match (pair(word), slots.next()) {
                (Some((middlegame, ending)), Some(slot)) => {
                    weights.0[slot] = Tapered::new(middlegame, ending)
                }
                (Some(_), None) => {}
                (None, _) => {
                    let named = Feature::ALL.iter().find(|feature| format!("{feature:?}") == word);
                    slots = named.map_or(0..0, |feature| feature.slots());
                }
            }
        }
        weights
    }

    /// A feature's first.
    pub fn of(&self, feature: Feature) -> Tapered {
        self.0[feature.slots().start]
    }
}

fn pair(word: &str) -> Option<(i32, i32)> {
    word.split_once(',').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()))
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for feature in Feature::ALL {
            let weights = &self.0[feature.slots()];
            let a_line = if weights.len().is_multiple_of(5) { 5 } else { 8 };
            writeln!(out, "{feature:?}")?;
            for line in weights.chunks(a_line) {
                for [middlegame, ending] in line.iter().map(|weight| weight.parts()) {
                    write!(out, " {:>10}", format!("{middlegame},{ending}"))?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_holds_every_weight_and_nothing_else() {
        assert!(Weights::fitted().to_string().lines().eq(FITTED_TEXT.lines()));
    }
}
