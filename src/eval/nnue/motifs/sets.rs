//! Bitboards side by side in a vector, so that one instruction serves both colours, or all pieces.

use fearless_simd::{prelude::*, u64x2, u64x8};
use shakmaty::{Bitboard, Color, File, Rank};

/// A bitboard or a small number for Black, and one for White.
pub type Pair<S> = u64x2<S>;
/// A pair each for knights, bishops, rooks and queens.
pub type Team<S> = u64x8<S>;

pub const NOT_A: u64 = !Bitboard::from_file(File::A).0;
pub const NOT_H: u64 = !Bitboard::from_file(File::H).0;
const QUEENS_WING: u64 = 0x0f0f_0f0f_0f0f_0f0f;

#[inline(always)]
pub fn pair<S: Simd>(simd: S, of: impl Fn(Color) -> Bitboard) -> Pair<S> {
    [of(Color::Black).0, of(Color::White).0].simd_into(simd)
}

#[inline(always)]
pub fn team<S: Simd>([knights, bishops, rooks, queens]: [Pair<S>; 4]) -> Team<S> {
    knights.combine(bishops).combine(rooks.combine(queens))
}

#[inline(always)]
pub fn pairs<S: Simd>(team: Team<S>) -> [Pair<S>; 4] {
    let (minors, majors) = team.split();
    let ((knights, bishops), (rooks, queens)) = (minors.split(), majors.split());
    [knights, bishops, rooks, queens]
}

#[inline(always)]
pub fn for_all_roles<S: Simd>(pair: Pair<S>) -> Team<S> {
    Team::block_splat(pair)
}

#[inline(always)]
pub fn by_role<S: Simd>(simd: S, [a, b, c, d]: [u64; 4]) -> Team<S> {
    [a, a, b, b, c, c, d, d].simd_into(simd)
}

#[inline(always)]
pub fn swapped<S: Simd>(pair: Pair<S>) -> Pair<S> {
    pair.reverse()
}

/// Takes a man from each lane that has one. `None` once all are empty.
#[inline(always)]
pub fn take_firsts<S: Simd>(men: &mut Team<S>) -> Option<Team<S>> {
    let firsts = *men ^ men.without_first();
    *men ^= firsts;
    firsts.simd_ne(0).any_true().then_some(firsts)
}

/// Directions and ranks are those of each lane's colour.
pub trait Sets<S: Simd>: SimdInt<S, Element = u64, Block = Pair<S>> {
    /// `value` in every lane. Like the next, it takes only its type from `self`.
    #[inline(always)]
    fn all(self, value: u64) -> Self {
        Self::splat(self.token(), value)
    }

    #[inline(always)]
    fn by_color(self, black: u64, white: u64) -> Self {
        Self::block_splat([black, white].simd_into(self.token()))
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.count_ones()
    }

    /// 1 or 0.
    #[inline(always)]
    fn any(self) -> Self {
        self.if_any(self.all(1), self.all(0))
    }

    /// Whether it shares a square with its colour's `other`, as 1 or 0.
    #[inline(always)]
    fn meets(self, other: Pair<S>) -> Self {
        (self & Self::block_splat(other)).any()
    }

    #[inline(always)]
    fn if_any(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(self.all(0)).select(otherwise, then)
    }

    /// Of numbers below 256, since every instruction set can compare bytes.
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        Self::from_bytes(self.to_bytes().min(most.to_bytes()))
    }

    /// Likewise.
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        Self::from_bytes(self.to_bytes().max(least.to_bytes()))
    }

    /// Likewise.
    #[inline(always)]
    fn gap_to(self, other: Self) -> Self {
        self.at_least(other) - self.at_most(other)
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & (self - 1)
    }

    #[inline(always)]
    fn on_ranks(self, first: Rank, last: Rank) -> Self {
        let ranks = !0 << (8 * first as u32) & !0 >> (56 - 8 * last as u32);
        self & self.by_color(u64::swap_bytes(ranks), ranks)
    }

    #[inline(always)]
    fn in_far_half(self) -> Self {
        self.on_ranks(Rank::Fifth, Rank::Eighth)
    }

    #[inline(always)]
    fn forward(self, ranks: i64) -> Self {
        let (white, black) = (8 * ranks.max(0) as u64, 8 * (-ranks).max(0) as u64);
        self << self.by_color(black, white) >> self.by_color(white, black)
    }

    #[inline(always)]
    fn beside(self) -> Self {
        (self & NOT_A) >> 1 | (self & NOT_H) << 1
    }

    /// Every square in front of these if `step` is 1, or behind them if it is −1.
    #[inline(always)]
    fn span(self, step: i64) -> Self {
        let mut span = self.forward(step);
        for ranks in [1, 2, 4] {
            span |= span.forward(step * ranks);
        }
        span
    }

    #[inline(always)]
    fn whole_files(mut self) -> Self {
        for by in [8, 16, 32] {
            self |= self << by | self >> (64 - by);
        }
        self
    }

    /// The half of the board that this man is on.
    #[inline(always)]
    fn wing(self) -> Self {
        (self & QUEENS_WING).if_any(self.all(QUEENS_WING), self.all(!QUEENS_WING))
    }

    /// Of pawns: those that no enemy pawn can block or take, the foremost of each file.
    #[inline(always)]
    fn passed(self, enemy_front: Self) -> Self {
        self & !(enemy_front | enemy_front.beside() | self.span(-1))
    }

    /// All the squares that have the colour of one of these.
    #[inline(always)]
    fn shades(self) -> Self {
        let [dark, light, none] =
            [self.all(Bitboard::DARK_SQUARES.0), self.all(Bitboard::LIGHT_SQUARES.0), self.all(0)];
        (self & dark).if_any(dark, none) | (self & light).if_any(light, none)
    }
}

impl<S: Simd> Sets<S> for Pair<S> {}
impl<S: Simd> Sets<S> for Team<S> {}

/// Of one man in each lane.
pub struct Place<S: Simd> {
    pub file: Team<S>,
    pub rank: Team<S>,
}

impl<S: Simd> Place<S> {
    #[inline(always)]
    pub fn of(man: Team<S>) -> Place<S> {
        let square = (man - 1).count() ^ man.by_color(56, 0);
        Place { file: square & 7, rank: square >> 3 & 7 }
    }

    #[inline(always)]
    pub fn whole_file(&self) -> Team<S> {
        self.file.all(!NOT_A) << self.file
    }

    /// Xor with this numbers the files from the edge of his wing.
    #[inline(always)]
    pub fn mirror(&self) -> Team<S> {
        (self.file >> 2) * 7
    }

    /// In a king's steps.
    #[inline(always)]
    pub fn distance(&self, other: &Place<S>) -> Team<S> {
        self.file.gap_to(other.file).at_least(self.rank.gap_to(other.rank))
    }
}
