//! The static evaluation: what a position is worth without looking ahead.

mod features;
pub mod king_attack;
mod king_shelter;
mod outcomes;
mod passers;
mod pawns;
mod pieces;
mod placement;
mod rule_of_square;
pub mod scaling;
mod tally;
mod tapered;
mod threats;
mod weights;

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;
use shakmaty::{Bitboard, Color};

use self::tally::{Scales, Sums, Tally};
pub use self::{
    features::{Feature, SLOTS},
    outcomes::OutcomeModel,
    tally::Count,
    tapered::{Phase, Tapered},
    weights::Weights,
};
use crate::board::{Key, State};

pub type Centipawns = i32;

/// All that depends on pawns and kings alone.
#[derive(Clone, Copy, Default)]
struct Skeleton {
    key: Key,
    sums: Sums,
    passed: Bitboard,
}

const SKELETONS: usize = 1 << 13;

/// One thread's evaluation, with its pawn hash.
pub struct Evaluator {
    pub knows_the_square: bool,
    weights: &'static Weights,
    skeletons: Vec<Skeleton>,
    level: Level,
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator {
            knows_the_square: true,
            weights: Weights::fitted(),
            skeletons: vec![Skeleton::default(); SKELETONS],
            level: Level::new(),
        }
    }
}

impl Evaluator {
    /// For the side to move, at clock 0, so that it can be hashed.
    pub fn evaluate(&mut self, state: &State) -> Centipawns {
        // There are no vectors here; this is how the processor's own bit counting is chosen.
        dispatch!(self.level, _simd => self.weigh(state))
    }

    #[inline(always)]
    pub fn prefetch(&self, state: &State) {
        prefetch_index(&self.skeletons, state.pawn_and_king_key() as usize % SKELETONS);
    }

    #[inline(always)]
    fn weigh(&mut self, state: &State) -> Centipawns {
        let weights = self.weights;
        let key = state.pawn_and_king_key();
        let skeleton = &mut self.skeletons[key as usize % SKELETONS];
        if skeleton.key != key {
            let mut scales = Scales { weights, sums: Sums::default() };
            let passed = count_skeleton(state, &mut scales);
            *skeleton = Skeleton { key, sums: scales.sums, passed };
        }
        let mut scales = Scales { weights, sums: skeleton.sums };
        count_pieces(state, skeleton.passed, &mut scales);
        if self.knows_the_square && skeleton.passed.any() {
            rule_of_square::count(state, &mut scales);
        }
        let for_white = scaling::for_material(state, scales.sums.total().at(Phase::of(state)));
        state.turn.fold_wb(for_white, -for_white)
    }
}

/// Returns the passed pawns.
#[inline(always)]
fn count_skeleton(state: &State, tally: &mut impl Tally) -> Bitboard {
    for color in Color::ALL {
        pawns::count(state, color, tally);
        passers::count_standing(state, color, tally);
        king_shelter::count(state, color, tally);
    }
    pawns::passed(state, Color::White) | pawns::passed(state, Color::Black)
}

#[inline(always)]
fn count_pieces(state: &State, passed: Bitboard, tally: &mut impl Tally) {
    let white = pieces::count(state, Color::White, tally);
    let black = pieces::count(state, Color::Black, tally);
    count_contact(state, Color::White, passed, [&white, &black], tally);
    count_contact(state, Color::Black, passed, [&black, &white], tally);
    tally.add(state.turn, Feature::Tempo, 0);
}

#[inline(always)]
fn count_contact(
    state: &State,
    color: Color,
    passed: Bitboard,
    reaches: [&pieces::Reach; 2],
    tally: &mut impl Tally,
) {
    pieces::count_space(state, color, reaches[1], tally);
    threats::count(state, color, reaches, tally);
    king_attack::count(state, color, reaches, tally);
    passers::count_prospects(state, color, passed, reaches, tally);
}

/// Every feature of a position.
pub fn counts(state: &State) -> Vec<Count> {
    let mut counts = Vec::new();
    let passed = count_skeleton(state, &mut counts);
    count_pieces(state, passed, &mut counts);
    rule_of_square::count(state, &mut counts);
    counts
}

/// Each term's name and worth to White. They add up to the evaluation at the position's clock.
pub fn terms(state: &State) -> Vec<(&'static str, Centipawns)> {
    let (counts, mut terms, mut total) = (counts(state), Vec::new(), 0);
    let mut names: Vec<_> = Feature::ALL.iter().map(|feature| feature.term()).collect();
    names.dedup();
    names.retain(|&name| name != Feature::WinMargin.term());

    // A term is the change in the running total, so no rounding is lost.
    let mut reach = |name, running: Centipawns| {
        terms.push((name, running - std::mem::replace(&mut total, running)));
        running
    };
    let (mut scales, mut lead) = (Scales { weights: Weights::fitted(), sums: Sums::default() }, 0);
    for name in names {
        for count in counts.iter().filter(|count| count.feature.term() == name) {
            scales.add_times(count.color, count.feature, count.index, count.times);
        }
        lead = reach(name, scales.sums.total().at(Phase::of(state)));
    }
    let lead = reach("drawish", scaling::for_material(state, lead));
    reach("clock", scaling::for_clock(lead, state.clock));
    terms
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

    use super::*;
    use crate::fen;

    #[test]
    fn colours_do_not_matter_and_the_terms_add_up() {
        let (mut random, mut evaluator) = (fastrand::Rng::with_seed(1), Evaluator::default());
        for _ in 0..20 {
            let mut position = Chess::new();
            while let Some(play) =
                random.choice(position.legal_moves()).filter(|_| position.halfmoves() < 100)
            {
                position.play_unchecked(play);
                let (state, name) = (State::of(&position), fen::write(&position));
                let worth = evaluator.evaluate(&state);

                let swapped = position.to_setup(EnPassantMode::Legal).into_mirrored();
                let swapped: Chess = swapped.position(CastlingMode::Standard).unwrap();
                assert_eq!(worth, evaluator.evaluate(&State::of(&swapped)), "{name}");

                let shown: Centipawns = terms(&state).iter().map(|(_, worth)| worth).sum();
                let faded = scaling::for_clock(worth, state.clock);
                assert_eq!(shown, state.turn.fold_wb(faded, -faded), "{name}");
            }
        }
    }

    #[test]
    fn nine_queens_do_not_overflow() {
        let position = fen::parse("6rk/6pp/8/QQQQQQ2/QQQ5/8/RRBBNN2/K7 b").unwrap();
        assert!(Evaluator::default().evaluate(&State::of(&position)) < -5_000);
    }
}
