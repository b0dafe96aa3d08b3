//! How likely each of the attacker's moves is to mate in time.

use std::{fmt, sync::LazyLock};

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};

use super::features::{Features, Scene};
use crate::board::{MOST_MOVES, Move};

const WIDTH: usize = 16;

pub type Row = [f32; WIDTH];

/// One hidden layer of rectified units.
#[derive(Clone)]
pub struct Perceptron {
    /// A row for each feature, and then the output's.
    pub rows: Vec<Row>,
}

impl Perceptron {
    #[inline(always)]
    pub fn add(&self, mut sums: Row, features: &Features) -> Row {
        for &row in features.rows() {
            let row = &self.rows[usize::from(row)];
            sums = std::array::from_fn(|unit| sums[unit] + row[unit]);
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, sums: &Row) -> f32 {
        let weights = &self.rows[self.rows.len() - 1];
        // Four running sums, so that the compiler may use vectors.
        let mut lanes = [0.0; 4];
        for unit in 0..WIDTH {
            lanes[unit % 4] += if sums[unit] > 0.0 { sums[unit] } else { 0.0 } * weights[unit];
        }
        lanes.iter().sum()
    }
}

#[derive(Clone)]
pub struct Policy {
    /// Shares the chances among all the moves and "no mate", without making any.
    pub glance: Perceptron,
    /// Corrects the odds of a move that the search can afford at a glance.
    pub look: Perceptron,
}

/// Weights are written as so many times their value.
const SCALE: f32 = 256.0;
const HEADING: &str = "Mate policy";

impl Policy {
    pub fn built_in() -> &'static Policy {
        static POLICY: LazyLock<Policy> = LazyLock::new(|| {
            let words = include_str!("policy.txt").split_whitespace();
            let mut weights = words.filter_map(|word| word.parse::<f32>().ok());
            Policy::with(|| weights.next().unwrap_or_default() / SCALE)
        });
        &POLICY
    }

    pub fn with(mut weight: impl FnMut() -> f32) -> Policy {
        let mut perceptron = |features: usize| Perceptron {
            rows: (0..=features).map(|_| std::array::from_fn(|_| weight())).collect(),
        };
        Policy { glance: perceptron(Features::OF_OUTCOME), look: perceptron(Features::ALL) }
    }

    /// Whether a file that begins so holds a policy.
    pub fn begins(bytes: &[u8]) -> bool {
        bytes.starts_with(HEADING.as_bytes())
    }

    /// The logarithm of each move's chance.
    pub fn glance(&self, scene: &Scene, moves: &[Move]) -> ArrayVec<f32, MOST_MOVES> {
        let shared = self.glance.add(Row::default(), &scene.features);
        let none = self.glance.output(&self.glance.add(shared, &Features::of_no_move()));
        let mut logits = ArrayVec::<f32, MOST_MOVES>::new();
        dispatch!(Level::new(), _simd => for &mv in moves {
            logits.push(self.glance.output(&self.glance.add(shared, &scene.of_move(mv))));
        });
        let most = logits.iter().copied().fold(none, f32::max);
        let sum: f32 = logits.iter().chain([&none]).map(|logit| (logit - most).exp()).sum();
        let total = most + sum.ln();
        logits.iter_mut().for_each(|logit| *logit -= total);
        logits
    }

    /// The same for one move, given what the glance said of it.
    pub fn look(&self, scene: &Scene, mv: Move, glance: f32) -> f32 {
        let correction = dispatch!(Level::new(), _simd => {
            let sums = self.look.add(Row::default(), &scene.features);
            let sums = self.look.add(sums, &scene.of_move(mv));
            self.look.output(&self.look.add(sums, &scene.of_outcome(mv)))
        });
        -(1.0 + (-glance - correction).exp()).ln()
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        for row in self.glance.rows.iter().chain(&self.look.rows) {
            let words = row.map(|weight| ((weight * SCALE).round() as i32).to_string());
            writeln!(f, "{}", words.join(" "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;
    use crate::board::Position;

    #[test]
    fn the_file_has_a_row_for_each_feature_and_no_row_serves_two() {
        assert!(Policy::built_in().to_string().lines().eq(include_str!("policy.txt").lines()));
        let pos = Position::of(&Chess::new());
        let (scene, mv) = (Scene::new(&pos, 2), pos.legal_moves()[0]);
        assert_eq!(
            [&Features::of_no_move(), &scene.features, &scene.of_move(mv), &scene.of_outcome(mv)]
                .map(|features| features.end),
            [Features::OF_SCENE, Features::OF_MOVE, Features::OF_OUTCOME, Features::ALL]
        );
    }
}
