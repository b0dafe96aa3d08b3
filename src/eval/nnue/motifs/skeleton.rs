//! The motifs of the pawns as a whole, and of the kings among them. Their sums too can be hashed.

use fearless_simd::prelude::*;
use shakmaty::{Rank, Role};

use super::{
    kind::kinds,
    sets::{
        NOT_A, Pair, Place, Sets, Team, by_role, for_all_roles as all, pair, pairs, swapped, team,
    },
    structure,
};
use crate::board::Position;

kinds! { structure::END;
    /// For each of three files by the enemy king: his file from the edge; which of the three it is; the
    /// rank of his nearest pawn there, or 0; and how near a pawn has stormed, from 1, or 0.
    COVER[4, 3, 5, 5],
    /// The king's steps, round its own pawns and the enemy's attacks, to a pawn that no pawn guards.
    ROAD[8],
    /// The ranks of its foremost passer and of the enemy's, and its other passers.
    RACE[7, 7, 3],
    /// The files that its pawns span, those that no enemy pawn is on, and half of those that its passers span.
    SPREAD[9, 4, 5],
    /// Its pawns and the enemy's, on the enemy king's wing and on the other.
    MAJORITIES[5, 5, 4, 4],
}

pub struct Skeleton<S: Simd> {
    pub pawns: Pair<S>,
    pub king: Pair<S>,
    /// The squares in front of the pawns.
    pub front: Pair<S>,
    pub passers: Pair<S>,
}

impl<S: Simd> Skeleton<S> {
    #[inline(always)]
    pub fn of(simd: S, pos: &Position) -> Skeleton<S> {
        let men = pair(simd, |color| pos.by_color(color));
        let (pawns, king) = (men & pos.by_role(Role::Pawn).0, men & pos.by_role(Role::King).0);
        let front = pawns.span(1);
        Skeleton { pawns, king, front, passers: pawns.passed(swapped(front)) }
    }

    #[inline(always)]
    pub fn motifs(&self) -> [Pair<S>; 7] {
        let &Skeleton { pawns, passers, .. } = self;
        let (enemies, wing) = (swapped(pawns), swapped(self.king).wing());
        let [outer, middle, inner, _] = pairs(self.cover());
        let foremost = foremost_rank(passers);
        let files = team([pawns, passers, pawns, passers]).whole_files();
        let [all_pawns, all_passers, ..] = pairs(spanned(files & 0xff));
        let files = pairs(files)[0].on_ranks(Rank::First, Rank::First);
        [
            outer,
            middle,
            inner,
            ROAD.of([self.road()]),
            RACE.of([foremost, swapped(foremost), passers.without_first().count()]),
            SPREAD.of([all_pawns, (files & !swapped(self.front)).count(), (all_passers + 1) >> 1]),
            MAJORITIES.of([
                (pawns & wing).count(),
                (enemies & wing).count(),
                (pawns & !wing).count(),
                (enemies & !wing).count(),
            ]),
        ]
    }

    #[inline(always)]
    fn cover(&self) -> Team<S> {
        let king = Place::of(all(swapped(self.king)));
        let (mirror, which) = (king.mirror(), by_role(self.king.token(), [0, 1, 2, 2]));
        let (from_edge, one) = (king.file ^ mirror, mirror.all(1));
        let file = one.all(!NOT_A) << ((from_edge.at_least(one) - 1 + which) ^ mirror);
        // The squares beyond a file's last pawn are as many as its rank from the king's side.
        let (enemies, pawns) = (swapped(self.pawns), self.pawns);
        let shield = (file & all(!(enemies | enemies.span(-1)))).count() & 7;
        let storm = (file & all(!(pawns | pawns.span(-1)))).count();
        COVER.of([from_edge, which, shield, (storm.at_least(one + 1) & 7).at_least(one) - 1])
    }

    #[inline(always)]
    fn road(&self) -> Pair<S> {
        let (enemies, mut reached) = (swapped(self.pawns), self.king);
        let guarded = enemies.forward(-1).beside();
        let open = !(self.pawns | guarded | around(swapped(self.king)));
        let mut steps = reached.all(0);
        for _ in 1..ROAD.shape[0] {
            steps += (reached & enemies).any() ^ 1;
            reached |= around(reached) & open;
        }
        steps
    }
}

#[inline(always)]
fn around<S: Simd>(squares: Pair<S>) -> Pair<S> {
    let wide = squares | squares.beside();
    wide | wide << 8 | wide >> 8
}

/// 0 if there is none.
#[inline(always)]
fn foremost_rank<S: Simd>(men: Pair<S>) -> Pair<S> {
    let behind = men.span(-1).to_bytes();
    Pair::from_bytes(behind.min(1)).count()
}

/// How many files lie from the first of these to the last. They are on the lowest rank.
#[inline(always)]
fn spanned<S: Simd>(files: Team<S>) -> Team<S> {
    let mut up_to_last = files;
    for by in [1, 2, 4] {
        up_to_last |= up_to_last >> by;
    }
    (up_to_last & !((files - 1) & !files)).count()
}

#[cfg(test)]
mod tests {
    use super::{super::tests::assert_white_has, *};

    #[test]
    fn an_outside_passer_and_a_pawn_that_storms_a_fianchetto() {
        let motifs = [
            COVER.number([1, 0, 1, 2]),
            COVER.number([1, 1, 2, 0]),
            COVER.number([1, 2, 1, 0]),
            RACE.number([4, 1, 0]),
            SPREAD.number([8, 1, 1]),
            MAJORITIES.number([1, 3, 1, 0]),
            ROAD.number([7]),
        ];
        assert_white_has("6k1/5p1p/6p1/P6P/8/8/8/4K3 w", &motifs);
    }

    #[test]
    fn a_king_goes_round_his_own_pawn_and_what_the_enemys_attacks() {
        // With d4, e4 and f4 barred, he comes by c4 or g4.
        let motifs = [ROAD.number([5])];
        assert_white_has("k7/8/8/4p3/4P3/8/8/4K3 w", &motifs);
    }
}
