//! Fits the mate policy by stochastic gradient descent on the cross-entropy.

use fastrand::Rng;

use crate::search::mate::{Example, Features, Perceptron, Policy, Row, Scene};

const EPOCHS: usize = 4;
/// It falls evenly to nothing.
const RATE: f32 = 0.02;
/// A wrong move with less chance than this is looked at only now and then, and counts for more.
const RARE: f32 = 0.03;

pub fn fit(examples: &[&Example]) -> Policy {
    let mut random = Rng::with_seed(1);
    let mut policy = Policy::with(|| 0.2 * (random.f32() - 0.5));
    let (mut order, steps) = (examples.to_vec(), EPOCHS * examples.len());
    for epoch in 0..EPOCHS {
        random.shuffle(&mut order);
        for (example, step) in order.iter().zip(epoch * examples.len()..) {
            learn(&mut policy, example, RATE * (1.0 - step as f32 / steps as f32), &mut random);
        }
    }
    policy
}

fn learn(policy: &mut Policy, example: &Example, rate: f32, random: &mut Rng) {
    let (scene, moves) = (Scene::new(&example.pos, example.moves), example.pos.legal_moves());
    let (shared, glances) = (&scene.features, policy.glance(&scene, &moves));
    let no_mate = 1.0 - glances.iter().map(|glance| glance.exp()).sum::<f32>();
    let error = no_mate - f32::from(example.best.is_none());
    descend(&mut policy.glance, &[shared, &Features::of_no_move()], rate * error);
    for (&mv, glance) in moves.iter().zip(glances) {
        let (chance, mates) = (glance.exp(), f32::from(example.best == Some(mv)));
        let share = (chance / RARE + mates).clamp(0.1, 1.0);
        if random.f32() < share {
            let (of_move, rate) = (scene.of_move(mv), rate / share);
            descend(&mut policy.glance, &[shared, &of_move], rate * (chance - mates));
            let error = policy.look(&scene, mv, glance).exp() - mates;
            descend(&mut policy.look, &[shared, &of_move, &scene.of_outcome(mv)], rate * error);
        }
    }
}

/// Lowers the output for these features, by a `step` down its gradient.
fn descend(perceptron: &mut Perceptron, features: &[&Features], step: f32) {
    let sums = features.iter().fold(Row::default(), |sums, each| perceptron.add(sums, each));
    let Some((output, rows)) = perceptron.rows.split_last_mut() else { return };
    let change: Row = std::array::from_fn(|unit| step * output[unit] * f32::from(sums[unit] > 0.0));
    for &row in features.iter().flat_map(|each| each.rows()) {
        rows[usize::from(row)].iter_mut().zip(change).for_each(|(weight, by)| *weight -= by);
    }
    output.iter_mut().zip(sums).for_each(|(weight, sum)| *weight -= step * sum.max(0.0));
}
