//! The hand-written evaluation: features of a position, each counted and weighted.

mod features;
mod king_attack;
pub mod king_danger;
mod king_shelter;
mod passers;
mod pawns;
mod pieces;
mod placement;
mod tally;
mod threats;
mod weights;

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;
use shakmaty::{Bitboard, Color};

use self::tally::{Scales, Sums, Tally};
pub use self::{
    features::{Feature, SLOTS},
    tally::Count,
    weights::Weights,
};
use super::{Centipawns, OutcomeModel, Phase, Tapered, reach::Reach, rule_of_square, scaling};
use crate::board::{Key, Position, passed};

/// All that depends on pawns and kings alone.
#[derive(Clone, Copy, Default)]
struct PawnEntry {
    key: Key,
    sums: Sums,
    passed: Bitboard,
}

const PAWN_ENTRIES: usize = 1 << 13;

/// One thread's evaluation, with its pawn hash.
pub struct HandWritten {
    weights: &'static Weights,
    pawn_table: Vec<PawnEntry>,
    level: Level,
}

impl Default for HandWritten {
    fn default() -> HandWritten {
        HandWritten {
            weights: Weights::fitted(),
            pawn_table: vec![PawnEntry::default(); PAWN_ENTRIES],
            level: Level::new(),
        }
    }
}

impl HandWritten {
    /// For the side to move, at clock 0, so that it can be hashed.
    pub fn evaluate(&mut self, pos: &Position, knows_the_square: bool) -> Centipawns {
        // There are no vectors here; this is how the processor's own bit counting is chosen.
        dispatch!(self.level, _simd => self.weigh(pos, knows_the_square))
    }

    #[inline(always)]
    pub fn prefetch(&self, pos: &Position) {
        prefetch_index(&self.pawn_table, pos.pawn_and_king_key() as usize % PAWN_ENTRIES);
    }

    #[inline(always)]
    fn weigh(&mut self, pos: &Position, knows_the_square: bool) -> Centipawns {
        let weights = self.weights;
        let key = pos.pawn_and_king_key();
        let entry = &mut self.pawn_table[key as usize % PAWN_ENTRIES];
        if entry.key != key {
            let mut scales = Scales { weights, sums: Sums::default() };
            let passed = count_pawns_and_kings(pos, &mut scales);
            *entry = PawnEntry { key, sums: scales.sums, passed };
        }
        let mut scales = Scales { weights, sums: entry.sums };
        count_pieces(pos, entry.passed, &mut scales);
        if knows_the_square && entry.passed.any() {
            count_runner(pos, &mut scales);
        }
        let for_white = scaling::for_material(pos, scales.sums.total().at(Phase::of(pos)));
        pos.turn.fold_wb(for_white, -for_white)
    }
}

/// Returns the passed pawns.
#[inline(always)]
fn count_pawns_and_kings(pos: &Position, tally: &mut impl Tally) -> Bitboard {
    for color in Color::ALL {
        pawns::count(pos, color, tally);
        passers::count_standing(pos, color, tally);
        king_shelter::count(pos, color, tally);
    }
    passed(pos, Color::White) | passed(pos, Color::Black)
}

#[inline(always)]
fn count_pieces(pos: &Position, passed: Bitboard, tally: &mut impl Tally) {
    let white = pieces::count(pos, Color::White, tally);
    let black = pieces::count(pos, Color::Black, tally);
    count_contact(pos, Color::White, passed, [&white, &black], tally);
    count_contact(pos, Color::Black, passed, [&black, &white], tally);
    tally.add(pos.turn, Feature::Tempo, 0);
}

#[inline(always)]
fn count_contact(
    pos: &Position,
    color: Color,
    passed: Bitboard,
    reaches: [&Reach; 2],
    tally: &mut impl Tally,
) {
    pieces::count_space(pos, color, reaches[1], tally);
    threats::count(pos, color, reaches, tally);
    king_attack::count(pos, color, reaches, tally);
    passers::count_prospects(pos, color, passed, reaches, tally);
}

#[inline(always)]
fn count_runner(pos: &Position, tally: &mut impl Tally) {
    if let Some(runner) = rule_of_square::winner(pos) {
        tally.add(runner.color, Feature::Unstoppable, 0);
        tally.add_times(runner.color, Feature::UnstoppableMoveToGo, 0, runner.moves as i32);
    }
}

pub fn outcomes() -> OutcomeModel {
    let weights = Weights::fitted();
    OutcomeModel { margin: weights.of(Feature::WinMargin), spread: weights.of(Feature::WinSpread) }
}

/// Every feature of a position.
pub fn counts(pos: &Position) -> Vec<Count> {
    let mut counts = Vec::new();
    let passed = count_pawns_and_kings(pos, &mut counts);
    count_pieces(pos, passed, &mut counts);
    count_runner(pos, &mut counts);
    counts
}

/// Each term's name, and White's lead once it is counted, at clock 0.
pub fn running_totals(pos: &Position) -> Vec<(&'static str, Centipawns)> {
    let mut names: Vec<_> = Feature::ALL.iter().map(|feature| feature.term()).collect();
    names.dedup();
    names.retain(|&name| name != Feature::WinMargin.term());

    let (counts, mut totals) = (counts(pos), Vec::new());
    let (mut scales, mut lead) = (Scales { weights: Weights::fitted(), sums: Sums::default() }, 0);
    for name in names {
        for count in counts.iter().filter(|count| count.feature.term() == name) {
            scales.add_times(count.color, count.feature, count.index, count.times);
        }
        lead = scales.sums.total().at(Phase::of(pos));
        totals.push((name, lead));
    }
    totals.push(("drawish", scaling::for_material(pos, lead)));
    totals
}
