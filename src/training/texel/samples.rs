//! Calm positions from games, reduced to what the evaluation counts in them.

use shakmaty::Color;

use crate::{
    board::Position,
    eval::{
        CENTIPAWNS_PER_LOGIT, Phase, expected_result,
        hand_written::{self, king_danger},
        scaling,
    },
    training::archive::PlayedGame,
};

/// The game's result is this much of a position's target, and the search's score the rest.
const RESULT_SHARE: f32 = 0.4;
/// Beyond this a score says little of the position's features.
const GREATEST_SCORE: i16 = 2_000;

/// Each weight's middlegame and ending part.
pub type Pairs = [[f32; 2]];

pub struct TexelSample {
    /// Slots and how often they count: White's less Black's, then White's attack, then Black's.
    counts: Box<[(u16, i16)]>,
    attack_starts: [u16; 2],
    middlegame: f32,
    /// How much of a lead counts, for White and for Black.
    shares: [f32; 2],
    /// White's expected result.
    target: f32,
}

impl TexelSample {
    pub fn all_of(game: &PlayedGame) -> impl Iterator<Item = TexelSample> {
        let result = game.result();
        game.searched_positions().filter_map(move |(pos, mv, score)| {
            let is_calm = !pos.is_check() && !pos.is_noisy(mv);
            let target =
                RESULT_SHARE * result + (1.0 - RESULT_SHARE) * expected_result(score.into());
            (is_calm && score.saturating_abs() < GREATEST_SCORE)
                .then(|| TexelSample::new(&pos, target))
        })
    }

    fn new(pos: &Position, target: f32) -> TexelSample {
        let mut groups = [const { Vec::new() }; 3];
        for count in hand_written::counts(pos) {
            let (group, sign) = match count.feature.is_attack() {
                true => (count.color.fold_wb(1, 2), 1),
                false => (0, count.color.fold_wb(1, -1)),
            };
            let slot = count.feature.slots().start + count.index;
            groups[group].push((slot as u16, sign * count.times as i16));
        }
        let groups = groups.map(|mut counts| {
            counts.sort_unstable();
            let merged = counts.chunk_by(|a, b| a.0 == b.0);
            let merged = merged.map(|same| (same[0].0, same.iter().map(|count| count.1).sum()));
            merged.filter(|&(_, times)| times != 0).collect::<Vec<(u16, i16)>>()
        });
        let fade =
            scaling::for_clock(scaling::FADED_AT, pos.clock) as f32 / scaling::FADED_AT as f32;
        let share = |leader| fade * scaling::share(pos, leader) as f32 / scaling::WHOLE as f32;
        TexelSample {
            attack_starts: [groups[0].len(), groups[0].len() + groups[1].len()].map(|at| at as u16),
            counts: groups.concat().into(),
            middlegame: Phase::of(pos).0 as f32 / Phase::FULL as f32,
            shares: [Color::White, Color::Black].map(share),
            target,
        }
    }

    fn groups(&self) -> [&[(u16, i16)]; 3] {
        let [white, black] = self.attack_starts.map(usize::from);
        [&self.counts[..white], &self.counts[white..black], &self.counts[black..]]
    }

    /// The evaluation for White, and how it changes with each group's two sums.
    fn evaluate(&self, weights: &Pairs) -> (f32, [[f32; 2]; 3]) {
        let [plain, white, black] = self.groups().map(|counts| {
            counts.iter().fold([0.0; 2], |[middlegame, ending], &(slot, times)| {
                let [a, b] = weights[usize::from(slot)];
                [middlegame + a * f32::from(times), ending + b * f32::from(times)]
            })
        });
        let mix = [self.middlegame, 1.0 - self.middlegame];
        let part = |at: usize| mix[at] * (plain[at] + attack(white[at]).0 - attack(black[at]).0);
        let lead = part(0) + part(1);
        let share = self.shares[usize::from(lead <= 0.0)];
        let slopes = |of: &dyn Fn(usize) -> f32| [0, 1].map(|at| share * mix[at] * of(at));
        let slopes = [
            slopes(&|_| 1.0),
            slopes(&|at| attack(white[at]).1),
            slopes(&|at| -attack(black[at]).1),
        ];
        (share * lead, slopes)
    }

    pub fn squared_error(&self, weights: &Pairs) -> f32 {
        (expected_result(self.evaluate(weights).0) - self.target).powi(2)
    }

    /// Adds the squared error's slope in each weight.
    pub fn add_gradient(&self, weights: &Pairs, gradient: &mut Pairs) {
        let (evaluation, slopes) = self.evaluate(weights);
        let expected = expected_result(evaluation);
        let pull = 2.0 * (expected - self.target) * expected * (1.0 - expected)
            / CENTIPAWNS_PER_LOGIT as f32;
        for (counts, [middlegame, ending]) in self.groups().into_iter().zip(slopes) {
            for &(slot, times) in counts {
                let (pair, pull) = (&mut gradient[usize::from(slot)], pull * f32::from(times));
                *pair = [pair[0] + pull * middlegame, pair[1] + pull * ending];
            }
        }
    }
}

/// [`king_danger::worth`] without rounding, and its slope.
fn attack(sum: f32) -> (f32, f32) {
    let (linear, square) = (king_danger::LINEAR_DIVISOR as f32, king_danger::SQUARE_DIVISOR as f32);
    let squared = sum.clamp(0.0, king_danger::GREATEST_SUM as f32);
    let growth = if squared == sum { 2.0 * sum / square } else { 0.0 };
    (sum / linear + squared * squared / square, 1.0 / linear + growth)
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;
    use crate::eval::hand_written::{SLOTS, Weights};

    #[test]
    fn a_sample_evaluates_as_the_engine_does_and_knows_its_slopes() {
        let weights = Weights::fitted().0.map(|weight| weight.parts().map(|part| part as f32));
        let (mut random, mut pos) = (fastrand::Rng::with_seed(1), Position::of(&Chess::new()));
        while let Some(mv) = random.choice(pos.legal_moves()).filter(|_| pos.clock < 100) {
            pos.make(mv);
            let sample = TexelSample::new(&pos, 0.3);
            let (_, lead) = hand_written::running_totals(&pos).pop().unwrap();
            let engine = scaling::for_clock(lead, pos.clock);
            let evaluation = sample.evaluate(&weights).0;
            assert!((evaluation - engine as f32).abs() < 6.0, "{evaluation}, {engine}");

            let mut gradient = [[0.0; 2]; SLOTS];
            sample.add_gradient(&weights, &mut gradient);
            let (slot, part) =
                (usize::from(random.choice(&sample.counts).unwrap().0), random.usize(..2));
            let error_at = |change: f32| {
                let mut changed = weights;
                changed[slot][part] += change;
                sample.squared_error(&changed)
            };
            let (measured, known) = ((error_at(0.1) - error_at(-0.1)) / 0.2, gradient[slot][part]);
            let is_at_kink = evaluation.abs() < 20.0;
            assert!(
                is_at_kink || (measured - known).abs() < 3e-6 + known.abs() / 20.0,
                "{measured}, {known}, {evaluation}"
            );
        }
    }
}
