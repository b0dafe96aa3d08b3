//! Simultaneous perturbation stochastic approximation (SPSA), with Spall's exponents.

use std::ops::RangeInclusive;

use super::design::{Design, Trial};

/// OpenBench's usual learning rate at the end of a run.
pub const FINAL_RATE: f64 = 0.002;
/// The nudges and the steps shrink as these powers of the trial's number.
const NUDGE_DECAY: f64 = 0.101;
const STEP_DECAY: f64 = 0.602;
/// The steps shrink as if this share of the run had gone before, so that the first are not wild.
const HEAD_START: f64 = 0.1;

pub struct Parameter {
    pub value: f64,
    pub range: RangeInclusive<i32>,
    /// The nudge at the end of a run.
    pub step: i32,
}

pub struct Optimiser {
    pub parameters: Vec<Parameter>,
    pub trials: u32,
}

impl Parameter {
    fn clamped(&self, value: f64) -> f64 {
        value.clamp((*self.range.start()).into(), (*self.range.end()).into())
    }
}

impl Design for Optimiser {
    /// Every parameter nudged one way, against every one nudged the other.
    fn trial(&self, number: u32, random: &mut fastrand::Rng) -> Trial {
        let (now, end) = (f64::from(number + 1), f64::from(self.trials));
        let widening = (end / now).powf(NUDGE_DECAY);
        let haste = ((HEAD_START * end + end) / (HEAD_START * end + now)).powf(STEP_DECAY);
        let mut trial = Trial::default();
        for parameter in &self.parameters {
            let step = f64::from(if random.bool() { parameter.step } else { -parameter.step });
            // Rounding at random lets a value move by less than 1.
            let rounding = random.f64();
            for (side, nudge) in trial.sides.iter_mut().zip([widening * step, -widening * step]) {
                side.push(parameter.clamped((parameter.value + nudge + rounding).floor()) as i32);
            }
            trial.gains.push(FINAL_RATE * haste * step / widening);
        }
        trial
    }

    fn learn(&mut self, trial: &Trial, lead: i32) {
        for (parameter, gain) in self.parameters.iter_mut().zip(&trial.gains) {
            parameter.value = parameter.clamped(parameter.value + gain * f64::from(lead));
        }
    }

    fn figures(&mut self) -> Vec<&mut f64> {
        self.parameters.iter_mut().map(|parameter| &mut parameter.value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values_within_the_ranges() {
        // Each one's start, step and best value. The last's lies beyond its range.
        let known = [(70, 6, 40), (-100, 12, -40), (2, 1, 5), (50, 5, 50), (190, 4, 230)];
        let parameter =
            |(start, step, _)| Parameter { value: f64::from(start), range: -200..=200, step };
        let mut optimiser = Optimiser { parameters: known.map(parameter).into(), trials: 20_000 };
        let strength = |side: &[i32]| -> f64 {
            let steps_off = side
                .iter()
                .zip(known)
                .map(|(&value, (_, step, best))| f64::from(value - best) / f64::from(step));
            steps_off.map(|steps| -0.01 * steps * steps).sum()
        };
        let mut random = fastrand::Rng::with_seed(1);
        for number in 0..optimiser.trials {
            let trial = optimiser.trial(number, &mut random);
            assert!(trial.sides.iter().flatten().all(|value| (-200..=200).contains(value)));
            let edge = strength(&trial.sides[0]) - strength(&trial.sides[1]);
            let mut game = || if random.f64() < 1.0 / (1.0 + (-edge).exp()) { 1 } else { -1 };
            optimiser.learn(&trial, game() + game());
        }
        for (Parameter { value, .. }, (_, step, best)) in optimiser.parameters.iter().zip(known) {
            assert!((value - f64::from(best.min(200))).abs() < f64::from(step), "{value}, {best}");
        }
    }
}
