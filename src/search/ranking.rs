//! The moves that wait their turn in a node. Most nodes need only the first few, so it does not sort.

use arrayvec::ArrayVec;

use super::patterns::Pattern;
use crate::board::{MOST_MOVES, Move};

/// A move's priority times [`PLACES`], plus its place among the moves. No two are equal.
type Rank = i32;

const PLACES: usize = MOST_MOVES.next_power_of_two();
/// Ranks are compared so many at a time.
const LANES: usize = 8;
/// Above every move's. It fills the last lanes.
const TOP: Rank = Rank::MAX / 2;

pub struct Ranking {
    moves: ArrayVec<(Move, Option<Pattern>), MOST_MOVES>,
    ranks: ArrayVec<Rank, { MOST_MOVES + LANES }>,
    /// The moves of this rank and above have had their turn.
    taken: Rank,
}

impl Ranking {
    #[inline(always)]
    pub fn new() -> Ranking {
        Ranking { moves: ArrayVec::new(), ranks: ArrayVec::new(), taken: TOP }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.ranks.clear();
        self.taken = TOP;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move) {
        self.moves.push((mv, None));
    }

    /// Once all are added. A priority is within a million of 0.
    #[inline(always)]
    pub fn rank(&mut self, mut judge: impl FnMut(Move) -> (i32, Option<Pattern>)) {
        for ((mv, pattern), place) in self.moves.iter_mut().zip(0..) {
            let priority;
            (priority, *pattern) = judge(*mv);
            self.ranks.push(priority * PLACES as Rank + place);
        }
        self.ranks.extend([TOP; LANES - 1]);
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(Move, Option<Pattern>)> {
        // Counted from here, the ranks that were taken wrap round to below 0.
        let origin = self.taken.wrapping_add(Rank::MIN);
        let mut best = [-1; LANES];
        for ranks in self.ranks.as_chunks::<LANES>().0 {
            best = std::array::from_fn(|at| best[at].max(ranks[at].wrapping_sub(origin)));
        }
        self.taken = best.into_iter().max().filter(|&best| best >= 0)?.wrapping_add(origin);
        Some(self.moves[self.taken as usize % PLACES])
    }

    pub fn keep_checks(&mut self) {
        for (rank, (_, pattern)) in self.ranks.iter_mut().zip(&self.moves) {
            *rank = if pattern.is_some_and(Pattern::is_check) { *rank } else { TOP };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_moves_come_once_each_and_the_best_first() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..40).chain([MOST_MOVES]) {
            let choices = [-1_000_000, -1, 0, 1, random.i32(-999..999), 1_000_000];
            let priorities: Vec<_> = (0..count).filter_map(|_| random.choice(choices)).collect();
            let mut ranking = Ranking::new();
            (0..count).for_each(|number| ranking.add(Move(number as u16)));
            ranking.rank(|mv| (priorities[usize::from(mv.0)], None));

            let taken = std::iter::from_fn(|| ranking.take_best()).map(|(mv, _)| usize::from(mv.0));
            let mut expected: Vec<_> = (0..count).collect();
            expected.sort_by_key(|&number| priorities[number]);
            assert!(taken.eq(expected.into_iter().rev()), "{priorities:?}");
        }
    }
}
