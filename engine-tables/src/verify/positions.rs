//! The legal positions of a table, found without the index.

use std::ops::Range;

use rustc_hash::FxHashSet;
use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, PositionError, Setup, Square};

use crate::{
    CommonerPosition, Material, TablePosition,
    material::{Kind, Scope},
};

pub(super) trait Placeable: TablePosition {
    /// `None` if it is not legal.
    fn place(board: Board, commoners: Bitboard, turn: Color) -> Option<Self>;
}

impl Placeable for Chess {
    fn place(board: Board, _: Bitboard, turn: Color) -> Option<Chess> {
        let setup = Setup { board, turn, ..Setup::empty() };
        // The tables hold positions that no game can reach, too.
        setup.position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
    }
}

impl Placeable for CommonerPosition {
    fn place(board: Board, commoners: Bitboard, turn: Color) -> Option<CommonerPosition> {
        CommonerPosition::new(Setup { board, turn, ..Setup::empty() }, commoners).ok()
    }
}

/// A placement has six bits a man, the first man's highest.
pub(super) struct Placements {
    material: Material,
    turn: Color,
    /// The pawns, the white king, the black king, and the rest. A king has no kind.
    men: Vec<(Color, Option<Kind>)>,
}

impl Placements {
    pub fn new(material: Material, turn: Color) -> Placements {
        let others = |color| material.force(color).each_man().map(move |kind| (color, Some(kind)));
        let kings = Color::ALL.into_iter().map(|color| (color, None));
        let mut men: Vec<_> = kings.chain(Color::ALL.into_iter().flat_map(others)).collect();
        men.sort_by_key(|&(_, kind)| kind != Some(Kind::Pawn));
        Placements { material, turn, men }
    }

    /// Over all [`Placements::parts`], one position for each cell that a file stores, at least.
    pub fn stored_positions<P: Placeable>(&self, run: Range<u64>) -> impl Iterator<Item = P> {
        self.in_order(run, self.men.len()).filter_map(|placement| self.position(placement))
    }

    /// The first placement of each part, and their length. In a part the pawns stand still, or
    /// else the kings. Each takes about as long as another, so they measure progress.
    pub fn parts(&self) -> (Vec<u64>, u64) {
        let pawns = self.material.pawns();
        let leaders = if pawns > 0 { pawns } else { 2 };
        let is_stored = |&first: &u64| {
            let squares: Bitboard = (0..pawns).map(|man| self.square(first, man)).collect();
            self.is_folded(first) && squares.is_disjoint(Bitboard::BACKRANKS)
        };
        let firsts = self.in_order(0..self.count(), leaders).filter(is_stored);
        (firsts.collect(), 1 << self.bits_after(leaders - 1))
    }

    /// One placement for each way that the first `men` stand in order.
    fn in_order(&self, mut run: Range<u64>, men: usize) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            while let Some(placement) = run.next() {
                let stray = self.out_of_order(placement).filter(|&man| man < men);
                // The men after a stray one cannot mend the order.
                let last = stray.unwrap_or(men - 1);
                run.start = (placement | ((1 << self.bits_after(last)) - 1)) + 1;
                if stray.is_none() {
                    return Some(placement);
                }
            }
            None
        })
    }

    /// Like men stand in one order. This is the first who does not.
    fn out_of_order(&self, placement: u64) -> Option<usize> {
        let square = |man| self.square(placement, man);
        (1..self.men.len())
            .find(|&man| self.men[man - 1] == self.men[man] && square(man - 1) >= square(man))
    }

    /// The index folds by the pawns, or else by the winner. Where those are their own mirror
    /// image it stores both images, and so both are kept here.
    fn is_folded(&self, placement: u64) -> bool {
        const LONG_DIAGONALS: Bitboard = Bitboard(0x8142_2418_1824_4281);
        let pawns = self.material.pawns();
        if pawns > 0 {
            let sets = Color::ALL.map(|color| {
                let own = (0..pawns).filter(|&man| self.men[man].0 == color);
                own.map(|man| self.square(placement, man)).collect::<Bitboard>()
            });
            return sets <= sets.map(Bitboard::flip_horizontal);
        }
        let [white, black] = [0, 1].map(|king| self.square(placement, king));
        let (file, rank) = (white.file() as u8, white.rank() as u8);
        file.max(rank) < 4 && (rank <= file || LONG_DIAGONALS.contains(black))
    }

    /// Random placements, each with the black king all along two ranks. Positions that close share
    /// their blocks, which makes checking them several times faster.
    pub fn sample<P: Placeable>(&self, count: usize, seed: u64) -> Vec<u64> {
        const KING_SQUARES: u64 = 16;
        let black_king = self.bits_after(self.material.pawns() + 1);
        let first_of = |placement: u64| placement & !((KING_SQUARES - 1) << black_king);
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut placements, mut drawn) = (Vec::new(), FxHashSet::default());
        while placements.len() < count && (drawn.len() as u64) < self.count() / KING_SQUARES {
            let first = first_of(random.u64(..self.count()));
            if drawn.insert(first) && self.out_of_order(first).is_none() {
                let beside = (0..KING_SQUARES).map(|step| first | step << black_king);
                placements
                    .extend(beside.filter(|&placement| self.position::<P>(placement).is_some()));
            }
        }
        placements.truncate(count);
        placements.sort_by_key(|&placement| first_of(placement));
        placements
    }

    fn count(&self) -> u64 {
        1 << (6 * self.men.len())
    }

    fn bits_after(&self, man: usize) -> usize {
        6 * (self.men.len() - 1 - man)
    }

    fn square(&self, placement: u64, man: usize) -> Square {
        Square::new((placement >> self.bits_after(man)) as u32 % 64)
    }

    pub fn position<P: Placeable>(&self, placement: u64) -> Option<P> {
        let (mut board, mut commoners) = (Board::empty(), Bitboard::EMPTY);
        for (man, &(color, kind)) in self.men.iter().enumerate() {
            let square = self.square(placement, man);
            board.set_piece_at(square, kind.map_or(color.king(), |kind| kind.role().of(color)));
            commoners.set(square, kind == Some(Kind::Commoner));
        }
        let is_held = board.occupied().count() == self.men.len()
            && Scope::of(&board).and_wider().any(|scope| scope == self.material.scope());
        is_held.then(|| P::place(board, commoners, self.turn))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_placements_loses_no_stored_position() {
        for name in ["KRRvK", "KPPvK", "KPvKP"] {
            let placements = Placements::new(name.parse().unwrap(), Color::White);
            let is_kept =
                |&at: &u64| placements.is_folded(at) && placements.out_of_order(at).is_none();
            let one_by_one: Vec<Chess> =
                (0..10 << 18).filter(is_kept).filter_map(|at| placements.position(at)).collect();
            assert!(one_by_one.len() > 10_000, "{name}");
            let (firsts, length) = placements.parts();
            let early = firsts.iter().filter(|&&first| first < 10 << 18);
            let by_parts =
                early.flat_map(|&at| placements.stored_positions::<Chess>(at..at + length));
            assert!(by_parts.eq(one_by_one), "{name}");
        }
    }

    #[test]
    fn a_part_is_a_stored_pair_of_kings_or_set_of_pawns() {
        // Ten white kings go with any black one, and six more with one on a long diagonal.
        for (name, parts) in [("KQvK", 10 * 64 + 6 * 16), ("KPvK", 24), ("KPPvK", 576)] {
            let placements = Placements::new(name.parse().unwrap(), Color::White);
            assert_eq!(placements.parts().0.len(), parts, "{name}");
        }
    }
}
