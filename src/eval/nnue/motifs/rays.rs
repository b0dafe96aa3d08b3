//! What whole sets of men attack. Sliders go by Kogge-Stone fills, so nothing is looked up.

use fearless_simd::prelude::*;

use super::sets::{NOT_A, NOT_H, Sets, Team, by_role};

/// The first two pairs go along diagonals, and the last two along ranks and files.
#[inline(always)]
pub fn slide<S: Simd>(from: Team<S>, empty: Team<S>) -> Team<S> {
    let [a, b, c, d] = Ray::ALL;
    a.slide(from, empty) | b.slide(from, empty) | c.slide(from, empty) | d.slide(from, empty)
}

/// A diagonal direction and a straight one.
#[derive(Clone, Copy)]
pub struct Ray {
    is_upwards: bool,
    shifts: [u64; 2],
    /// Where a step may end without wrapping round the board.
    landings: [u64; 2],
}

impl Ray {
    pub const ALL: [Ray; 4] = [
        Ray { is_upwards: true, shifts: [9, 8], landings: [NOT_A, !0] },
        Ray { is_upwards: true, shifts: [7, 1], landings: [NOT_H, NOT_A] },
        Ray { is_upwards: false, shifts: [9, 8], landings: [NOT_H, !0] },
        Ray { is_upwards: false, shifts: [7, 1], landings: [NOT_A, NOT_H] },
    ];

    /// Up to and with the first square that is not empty.
    #[inline(always)]
    pub fn slide<S: Simd>(self, mut from: Team<S>, empty: Team<S>) -> Team<S> {
        let [diagonal, straight] = self.landings;
        let landings = by_role(from.token(), [diagonal, diagonal, straight, straight]);
        let mut open = empty & landings;
        for steps in [1, 2, 4] {
            from |= open & self.shift(from, steps);
            open &= self.shift(open, steps);
        }
        self.shift(from, 1) & landings
    }

    #[inline(always)]
    fn shift<S: Simd>(self, squares: Team<S>, steps: u64) -> Team<S> {
        let (diagonal, straight) = (self.shifts[0] * steps, self.shifts[1] * steps);
        let by = by_role(squares.token(), [diagonal, diagonal, straight, straight]);
        if self.is_upwards { squares << by } else { squares >> by }
    }
}

#[inline(always)]
pub fn knight_jumps<S: Simd, V: Sets<S>>(from: V) -> V {
    let near = from.beside();
    let far = (from & (NOT_A & NOT_A << 1)) >> 2 | (from & (NOT_H & NOT_H >> 1)) << 2;
    near << 16 | near >> 16 | far << 8 | far >> 8
}

/// The same, by direction.
#[inline(always)]
pub fn each_jump<S: Simd, V: Sets<S>>(from: V) -> [V; 8] {
    let (a, b) = ((from & NOT_A) >> 1, (from & NOT_H) << 1);
    let (c, d) = ((a & NOT_A) >> 1, (b & NOT_H) << 1);
    [a << 16, a >> 16, b << 16, b >> 16, c << 8, c >> 8, d << 8, d >> 8]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use shakmaty::{Bitboard, Square, attacks};

    use super::*;

    #[test]
    fn a_set_attacks_what_its_men_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            let men = occupied & random.u64(..) & random.u64(..);
            let all = |of: &dyn Fn(Square) -> Bitboard| {
                men.into_iter().fold(0, |all, man| all | of(man).0)
            };
            let [slid, jumped] = dispatch!(Level::new(), simd => {
                let from = Team::splat(simd, men.0);
                [*slide(from, from.all(!occupied.0)), *knight_jumps(from)]
            });
            assert_eq!(slid[..4], [all(&|man| attacks::bishop_attacks(man, occupied)); 4]);
            assert_eq!(slid[4..], [all(&|man| attacks::rook_attacks(man, occupied)); 4]);
            assert_eq!(jumped[0], all(&attacks::knight_attacks));
        }
    }
}
