//! Fits the repairs' weights to the true distances to mate, in rounds. Each adds the positions of the
//! coach's own games, so that the fit is best where the last one led it astray.

use rayon::prelude::*;
use shakmaty::{Color, Square};

use super::{
    choosing::{Method, first_rule},
    forcing::Cost,
    men::Men,
    repairs::{
        WEIGHTS, Weights, left_to_do,
        measures::{MEASURES, VALUES, measure},
        most_promising,
    },
    tests::position_of,
};

const ROUNDS: u64 = 10;
const GAMES_A_ROUND: u64 = 60;
/// Far from those of `coach --measure`.
const FIRST_SEED: u64 = 1 << 32;

/// The moves to mate with the attacker to move, if it is a legal win.
struct Teacher<Distance>(Distance);

impl<Distance: Fn(Men) -> Option<u16> + Sync> Teacher<Distance> {
    fn fit(&self) -> Weights {
        let (mut weights, mut samples) = ([[0; VALUES]; MEASURES], Vec::new());
        for round in 0..ROUNDS {
            let seeds = (0..GAMES_A_ROUND)
                .into_par_iter()
                .map(|game| FIRST_SEED + round * GAMES_A_ROUND + game);
            let seen: Vec<Men> = seeds.flat_map_iter(|seed| self.play(seed, &weights)).collect();
            samples.extend(seen.into_iter().filter_map(|men| Some((measure(men), self.0(men)?))));
            weights = least_squares(&samples);
        }
        weights
    }

    /// The positions of one game with the net, and beside each a few that the coach weighed.
    fn play(&self, seed: u64, weights: &Weights) -> Vec<Men> {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut next, mut faced, mut seen) =
            (Some(self.start(&mut random)), Vec::new(), Vec::new());
        while let Some(men) = next {
            faced.push(men);
            let is_in_time = |&after: &Men| {
                self.left(after).is_some_and(|left| faced.len() + usize::from(left) <= 50)
            };
            let by_rule = first_rule(men, &faced, Method::USUAL)
                .and_then(|(_, serving)| most_promising(&serving, &faced, weights));
            let fastest = || self.wins(men).min_by_key(|&after| self.left(after));
            next = by_rule.filter(is_in_time).or_else(fastest).and_then(|after| self.defend(after));
            seen.extend(std::iter::successors(next, |&men| self.tempting(men, weights)).take(3));
            seen.extend(
                random
                    .choice(self.wins(men).collect::<Vec<_>>())
                    .and_then(|after| self.defend(after)),
            );
        }
        seen
    }

    fn start(&self, random: &mut fastrand::Rng) -> Men {
        loop {
            let [king, bishop, knight, lone] = [(); 4].map(|()| Square::new(random.u32(..64)));
            let men = Men { king, bishop, knight, lone };
            if self.0(men).is_some() {
                return men;
            }
        }
    }

    /// Where a move and a reply lead, if both sides trust the weights.
    fn tempting(&self, men: Men, weights: &Weights) -> Option<Men> {
        let guess = |&men: &Men| left_to_do(men, weights);
        self.wins(men).filter_map(|after| replies(after).max_by_key(guess)).min_by_key(guess)
    }

    fn wins(&self, men: Men) -> impl Iterator<Item = Men> {
        men.after_each_move().filter(|&after| self.left(after).is_some())
    }

    /// The moves to mate with the defender to move.
    fn left(&self, men: Men) -> Option<u16> {
        let is_stalemate = men.flights().is_empty() && !men.is_check();
        replies(men)
            .try_fold(0, |most, reply| Some(self.0(reply)?.max(most)))
            .filter(|_| !is_stalemate)
    }

    fn defend(&self, men: Men) -> Option<Men> {
        replies(men).max_by_key(|&reply| self.0(reply))
    }
}

fn replies(men: Men) -> impl Iterator<Item = Men> {
    men.flights().into_iter().map(move |lone| Men { lone, ..men })
}

/// One measure at a time, again and again.
fn least_squares(samples: &[([usize; MEASURES], u16)]) -> Weights {
    const PASSES: usize = 200;
    /// Keeps a rare value's weight small.
    const DOUBT: f64 = 5.0;
    let mut weights = [[0.0; VALUES]; MEASURES];
    let mut errors: Vec<f64> = samples.iter().map(|&(_, moves)| 10.0 * f64::from(moves)).collect();
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    errors.iter_mut().for_each(|error| *error -= mean);
    for measure in (0..PASSES).flat_map(|_| 0..MEASURES) {
        let mut totals = weights[measure].map(|weight| (-DOUBT * weight, DOUBT));
        for ((values, _), error) in samples.iter().zip(&errors) {
            let (sum, count) = &mut totals[values[measure]];
            (*sum, *count) = (*sum + error, *count + 1.0);
        }
        let changes = totals.map(|(sum, count)| sum / count);
        samples
            .iter()
            .zip(&mut errors)
            .for_each(|((values, _), error)| *error -= changes[values[measure]]);
        weights[measure].iter_mut().zip(changes).for_each(|(weight, change)| *weight += change);
    }
    weights.map(|weights| weights.map(|weight| weight.round() as Cost))
}

#[test]
#[ignore = "takes some minutes"]
fn the_weights_are_those_that_the_table_teaches() {
    let tables = crate::system::installed::built_in();
    let distance = |men| tables.probe(&position_of(men, Color::White)?).unwrap().mate_in();
    let fitted = Teacher(distance).fit();
    let rows =
        fitted.map(|row| format!("    [{}],", row.map(|weight| format!("{weight:>3}")).join(", ")));
    assert!(fitted == WEIGHTS, "repairs/weights.rs should have\n{}", rows.join("\n"));
}
