//! Where counted features go: into a sum for the search, or into a list for fitting and showing.

use shakmaty::{Bitboard, Color};

use super::{Feature, Tapered, Weights, king_danger};

pub trait Tally {
    fn add_times(&mut self, color: Color, feature: Feature, index: usize, times: i32);

    #[inline(always)]
    fn add(&mut self, color: Color, feature: Feature, index: usize) {
        self.add_times(color, feature, index, 1);
    }

    #[inline(always)]
    fn add_if(&mut self, color: Color, feature: Feature, index: usize, condition: bool) {
        self.add_times(color, feature, index, condition.into());
    }

    #[inline(always)]
    fn add_each(&mut self, color: Color, feature: Feature, index: usize, squares: Bitboard) {
        self.add_times(color, feature, index, squares.count() as i32);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sums {
    /// For White.
    plain: Tapered,
    /// By the attacker's colour.
    attacks: [Tapered; 2],
}

impl Sums {
    /// For White.
    #[inline(always)]
    pub fn total(&self) -> Tapered {
        let attack = |color: Color| king_danger::worth(self.attacks[color as usize]);
        self.plain + attack(Color::White) - attack(Color::Black)
    }
}

pub struct Scales<'a> {
    pub weights: &'a Weights,
    pub sums: Sums,
}

impl Tally for Scales<'_> {
    #[inline(always)]
    fn add_times(&mut self, color: Color, feature: Feature, index: usize, times: i32) {
        let worth = self.weights.0[feature.slots()][index] * times;
        if feature.is_attack() {
            self.sums.attacks[color as usize] += worth;
        } else {
            self.sums.plain += worth * color.fold_wb(1, -1);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Count {
    pub color: Color,
    pub feature: Feature,
    pub index: usize,
    pub times: i32,
}

impl Tally for Vec<Count> {
    fn add_times(&mut self, color: Color, feature: Feature, index: usize, times: i32) {
        if times != 0 {
            self.push(Count { color, feature, index, times });
        }
    }
}
