//! Numbers the placements of like men, so that each is counted once.

use once_cell::sync::OnceCell;
use shakmaty::Bitboard;

use crate::Material;

const MOST_LIKE_MEN: usize = Material::MAX_MEN - 2;

/// `CHOOSE[k][n]` is n over k.
static CHOOSE: [[u32; 65]; MOST_LIKE_MEN + 1] = {
    let mut choose = [[0; 65]; MOST_LIKE_MEN + 1];
    choose[0] = [1; 65];
    let mut k = 1;
    while k <= MOST_LIKE_MEN {
        let mut n = 1;
        while n <= 64 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    choose
};

/// How many bitboards with as many squares are numerically smaller.
#[inline(always)]
pub(super) fn rank_of(set: Bitboard) -> usize {
    let mut rank = set.0.trailing_zeros() as usize;
    let mut rest = set.0 & set.0.wrapping_sub(1);
    let mut men = 2;
    while rest != 0 {
        rank += CHOOSE[men][rest.trailing_zeros() as usize] as usize;
        rest &= rest - 1;
        men += 1;
    }
    rank
}

/// Every set of `men` squares, by rank.
pub(super) fn all(men: usize) -> &'static [Bitboard] {
    static SETS: [OnceCell<Vec<Bitboard>>; MOST_LIKE_MEN + 1] =
        [const { OnceCell::new() }; MOST_LIKE_MEN + 1];
    SETS[men].get_or_init(|| match men.checked_sub(1) {
        None => vec![Bitboard::EMPTY],
        Some(fewer) => (0..64)
            .flat_map(|top| {
                let below = &all(fewer)[..CHOOSE[fewer][top] as usize];
                below.iter().map(move |rest| Bitboard(rest.0 | 1 << top))
            })
            .collect(),
    })
}

/// The rank of two squares of opposite colours: each has one of 32 places on its own.
#[inline(always)]
pub(super) fn rank_of_opposite(pair: Bitboard) -> usize {
    let place = |colour: Bitboard| (pair & colour).0.trailing_zeros() as usize / 2;
    place(Bitboard::DARK_SQUARES) + 32 * place(Bitboard::LIGHT_SQUARES)
}

/// Every two squares of opposite colours, by rank.
pub(super) fn all_opposite() -> &'static [Bitboard] {
    static PAIRS: OnceCell<Vec<Bitboard>> = OnceCell::new();
    let with_each_dark = |light| {
        Bitboard::DARK_SQUARES.into_iter().map(move |dark| Bitboard::from(dark).with(light))
    };
    PAIRS.get_or_init(|| {
        Bitboard::LIGHT_SQUARES.into_iter().flat_map(with_each_dark).collect::<Vec<Bitboard>>()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_sets_in_order() {
        for (men, sets) in [(1, 64), (2, 2_016), (3, 41_664), (4, 635_376)] {
            assert_eq!(all(men).len(), sets);
            assert!(all(men).is_sorted_by(|a, b| a.0 < b.0));
            for (rank, &set) in all(men).iter().enumerate() {
                assert_eq!((set.count(), rank_of(set)), (men, rank));
            }
        }
        assert!(all_opposite().iter().map(|&pair| rank_of_opposite(pair)).eq(0..32 * 32));
    }
}
