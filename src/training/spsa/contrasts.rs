//! Many changes measured by the same games: in each pair, each is given to one side by lot.

use super::design::{Design, Trial};

/// Of the normal distribution, for 95%.
const STANDARD_ERRORS: f64 = 1.96;

pub struct Contrasts {
    /// For each change, the old and the new value of each number that it sets.
    changes: Vec<Vec<[i32; 2]>>,
    /// For each change, how many more games its side has won than lost.
    leads: Vec<f64>,
    squared_leads: f64,
    pairs: f64,
}

/// In Elo, with the others on half of the time.
pub struct Effect {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

impl Contrasts {
    pub fn new(changes: Vec<Vec<[i32; 2]>>) -> Contrasts {
        Contrasts { leads: vec![0.0; changes.len()], changes, squared_leads: 0.0, pairs: 0.0 }
    }

    /// Not finite if one side has scored all the points, or too few pairs tell it from that.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        let elo = |lead: f64| 400.0 * ((2.0 + lead) / (2.0 - lead)).log10();
        self.leads.iter().map(move |sum| {
            let mean = sum / self.pairs;
            let variance = (self.squared_leads - sum * mean) / (self.pairs - 1.0);
            let margin = STANDARD_ERRORS * (variance / self.pairs).sqrt();
            Effect { elo: elo(mean), error: (elo(mean + margin) - elo(mean - margin)) / 2.0 }
        })
    }
}

impl Design for Contrasts {
    fn trial(&self, _: u32, random: &mut fastrand::Rng) -> Trial {
        let mut trial = Trial::default();
        for change in &self.changes {
            let is_firsts = random.bool();
            for values in change {
                trial.sides[0].push(values[usize::from(is_firsts)]);
                trial.sides[1].push(values[usize::from(!is_firsts)]);
            }
            trial.gains.push(if is_firsts { 1.0 } else { -1.0 });
        }
        trial
    }

    fn learn(&mut self, trial: &Trial, lead: i32) {
        for (sum, sign) in self.leads.iter_mut().zip(&trial.gains) {
            *sum += sign * f64::from(lead);
        }
        self.squared_leads += f64::from(lead * lead);
        self.pairs += 1.0;
    }

    fn figures(&mut self) -> Vec<&mut f64> {
        [&mut self.pairs, &mut self.squared_leads].into_iter().chain(&mut self.leads).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_tell_each_change_apart_within_its_error() {
        // Here a number's value is what it adds in Elo.
        let changes = vec![vec![[0, 30]], vec![[5, 5]], vec![[10, 0], [0, -15]]];
        let [mut contrasts, mut resumed] = [changes.clone(), changes].map(Contrasts::new);
        let mut random = fastrand::Rng::with_seed(1);
        for number in 0..10_000 {
            let trial = contrasts.trial(number, &mut random);
            let [first, second] = trial.sides.each_ref().map(|side| side.iter().sum::<i32>());
            let chance = 1.0 / (1.0 + 10f64.powf(f64::from(second - first) / 400.0));
            let mut game = || if random.f64() < chance { 1 } else { -1 };
            contrasts.learn(&trial, game() + game());
        }
        // The figures are all that a run saves.
        resumed.figures().into_iter().zip(contrasts.figures()).for_each(|(to, from)| *to = *from);
        let effects: Vec<_> = resumed.effects().collect();
        for (at, known) in [30.0, 0.0, -25.0].into_iter().enumerate() {
            // With no draws, the error of 20,000 games is 1.96 × 347 / √20,000.
            let Effect { elo, error } = effects[at];
            assert!((elo - known).abs() < error && (error - 4.8).abs() < 0.1, "{elo} ± {error}");
        }
    }
}
