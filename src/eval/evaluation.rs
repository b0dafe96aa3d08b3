//! The choice of evaluation, and how its scores are shown.

use super::{
    Centipawns, OutcomeModel, Phase, hand_written, known_endings, nnue::Network, rule_of_square,
    scaling,
};
use crate::board::Position;

#[derive(Clone, Copy)]
pub enum Evaluation<'a> {
    Network(&'a Network),
    HandWritten,
}

impl Default for Evaluation<'_> {
    fn default() -> Self {
        Evaluation::Network(Network::built_in())
    }
}

impl<'a> Evaluation<'a> {
    pub fn of(network: Option<&'a Network>) -> Evaluation<'a> {
        network.map_or(Evaluation::HandWritten, Evaluation::Network)
    }

    pub fn outcomes(self) -> OutcomeModel {
        match self {
            Evaluation::Network(network) => network.outcomes,
            Evaluation::HandWritten => hand_written::outcomes(),
        }
    }

    /// A score as users see it: with a network, 100 wins half the time.
    pub fn normalise(self, score: Centipawns, phase: Phase) -> Centipawns {
        match self {
            Evaluation::Network(network) => 100 * score / network.outcomes.margin.at(phase).max(1),
            Evaluation::HandWritten => score,
        }
    }

    /// Each term's name and worth to White. They add up to the normalised evaluation at the
    /// position's clock.
    pub fn terms(self, pos: &Position) -> Vec<(&'static str, Centipawns)> {
        let sign = pos.turn.fold_wb(1, -1);
        let mut totals = match self {
            Evaluation::Network(network) => {
                let value = network.evaluate(pos);
                let scaled = scaling::for_strong_play(pos, value);
                let ruled = rule_of_square::beside_network(pos, scaled);
                let totals = [("network", value), ("drawish", scaled), ("rule_of_square", ruled)];
                totals.map(|(name, total)| (name, sign * total)).into()
            }
            Evaluation::HandWritten => hand_written::running_totals(pos),
        };
        let lead = totals.last().map_or(0, |&(_, lead)| lead);
        let lead = sign * known_endings::correct(pos, sign * lead);
        totals.push(("known_ending", lead));
        totals.push(("clock", scaling::for_clock(lead, pos.clock)));

        // A term is the change in the running total, so no rounding is lost.
        let mut before = 0;
        let term = |(name, total)| {
            let total = self.normalise(total, Phase::of(pos));
            (name, total - std::mem::replace(&mut before, total))
        };
        totals.into_iter().map(term).collect()
    }
}
