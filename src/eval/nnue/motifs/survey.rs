//! Where the men stand and what they attack, from both sides at once.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use shakmaty::{Role, attacks};

use super::{
    rays::{Ray, knight_jumps, slide},
    sets::{
        NOT_A, NOT_H, Pair, Sets, Team, for_all_roles, pair, pairs, swapped, take_firsts, team,
    },
    skeleton::Skeleton,
};
use crate::{board::Position, eval::reach::king_zone};

macro_rules! army {
    ($($(#[$about:meta])* $field:ident),* $(,)?) => {
        /// Each lane holds one colour's.
        pub struct Army<S: Simd> { $($(#[$about])* pub $field: Pair<S>),* }

        impl<S: Simd> Army<S> {
            /// Each lane then holds its enemy's.
            #[inline(always)]
            fn swapped(&self) -> Army<S> {
                Army { $($field: swapped(self.$field)),* }
            }
        }
    };
}

army! {
    men, pawns, knights, bishops, rooks, queens, king,
    /// All men but the king and the pawns.
    pieces,
    passers,
    /// The squares in front of the pawns.
    front,
    /// Nine squares by the king.
    zone,
    by_pawn, by_knight, by_bishop, by_rook, by_queen, by_king,
    /// By pawns and minor pieces.
    by_light,
    attacked,
    twice,
    /// Squares that at most the king or the queen guards.
    weak,
}

/// One piece of each role and colour, or none, and what it attacks.
pub struct Squad<S: Simd> {
    pub at: Team<S>,
    pub attacks: Team<S>,
}

/// Without promotions there are at most two.
pub type Squads<S> = ArrayVec<Squad<S>, 64>;

/// Of the enemy king, or of a lone enemy queen.
pub struct Lines<S: Simd> {
    pub jumps: Pair<S>,
    /// As far as the first man.
    pub diagonal: Pair<S>,
    pub straight: Pair<S>,
    /// The men of either side that alone stand in a slider's way. Against a queen, queens do not count.
    pub shields: Pair<S>,
    /// The sliders that attack, or would with one man less.
    pub snipers: Pair<S>,
}

pub struct Survey<S: Simd> {
    pub ours: Army<S>,
    pub theirs: Army<S>,
    pub empty: Pair<S>,
    /// Where a piece can go without being taken for nothing.
    pub safe: Pair<S>,
    pub to_king: Lines<S>,
    pub to_queen: Lines<S>,
}

impl<S: Simd> Survey<S> {
    #[inline(always)]
    pub fn of(simd: S, pos: &Position, squads: &mut Squads<S>) -> Survey<S> {
        let ours = Army::of(simd, pos, squads);
        let (theirs, empty) = (ours.swapped(), Pair::splat(simd, !pos.occupied().0));
        let safe = !ours.men & (!theirs.attacked | theirs.weak & ours.twice);
        let [to_king, to_queen] = lines(&ours, &theirs, for_all_roles(empty));
        Survey { ours, theirs, empty, safe, to_king, to_queen }
    }

    #[inline(always)]
    pub fn stuck_pawns(&self) -> Pair<S> {
        self.ours.pawns & (!self.empty).forward(-1)
    }
}

/// The attacks of pieces by role. A queen slides twice, once in the knight's place.
#[inline(always)]
pub fn attacks_of<S: Simd>(pieces: Team<S>, empty: Team<S>) -> [Pair<S>; 4] {
    let [knights, bishops, rooks, queens] = pairs(pieces);
    let [diagonal, bishops, rooks, straight] =
        pairs(slide(team([queens, bishops, rooks, queens]), empty));
    [knight_jumps(knights), bishops, rooks, diagonal | straight]
}

impl<S: Simd> Army<S> {
    #[inline(always)]
    fn of(simd: S, pos: &Position, squads: &mut Squads<S>) -> Army<S> {
        let men = pair(simd, |color| pos.by_color(color));
        let of = |role| pos.by_role(role).0;
        let Skeleton { pawns, king, front, passers } = Skeleton::of(simd, pos);
        let queens = men & of(Role::Queen);
        let (knights, bishops, rooks) =
            (men & of(Role::Knight), men & of(Role::Bishop), men & of(Role::Rook));

        // Bishops and rooks see through the friends that slide as they do.
        let none = men.all(0);
        let empty = team([none, queens, rooks | queens, none]) | !pos.occupied().0;
        let mut rest = team([knights, bishops, rooks, queens]);
        let (mut once, mut again) = (rest.all(0), rest.all(0));
        while let Some(at) = take_firsts(&mut rest) {
            let attacks = team(attacks_of(at, empty));
            (again, once) = (again | once & attacks, once | attacks);
            squads.push(Squad { at, attacks });
        }

        let (stepped, [by_knight, by_bishop, by_rook, by_queen]) = (pawns.forward(1), pairs(once));
        let (left, right) = ((stepped & NOT_A) >> 1, (stepped & NOT_H) << 1);
        let by_king = pair(simd, |color| attacks::king_attacks(pos.king(color)));
        let [a, b, c, d] = pairs(again);
        let (mut attacked, mut twice) = (left, a | b | c | d);
        for squares in [right, by_king, by_knight, by_bishop, by_rook, by_queen] {
            (twice, attacked) = (twice | attacked & squares, attacked | squares);
        }

        Army {
            men,
            pawns,
            knights,
            bishops,
            rooks,
            queens,
            king,
            pieces: men ^ pawns ^ king,
            passers,
            front,
            zone: pair(simd, |color| king_zone(pos.king(color))),
            by_pawn: left | right,
            by_knight,
            by_bishop,
            by_rook,
            by_queen,
            by_king,
            by_light: left | right | by_knight | by_bishop,
            attacked,
            twice,
            weak: !twice & (!attacked | by_king | by_queen),
        }
    }
}

#[inline(always)]
fn lines<S: Simd>(ours: &Army<S>, theirs: &Army<S>, empty: Team<S>) -> [Lines<S>; 2] {
    let queen = theirs.queens.without_first().if_any(theirs.queens.all(0), theirs.queens);
    let from = team([theirs.king, queen, theirs.king, queen]);
    let sliders =
        team([ours.bishops | ours.queens, ours.bishops, ours.rooks | ours.queens, ours.rooks]);
    let mut found = [from.all(0); 3];
    let [a, b, c, d] = Ray::ALL;
    follow(a, from, sliders, empty, &mut found);
    follow(b, from, sliders, empty, &mut found);
    follow(c, from, sliders, empty, &mut found);
    follow(d, from, sliders, empty, &mut found);
    let found = [pairs(found[0]), pairs(found[1]), pairs(found[2])];
    [Lines::of(theirs.king, 0, &found), Lines::of(queen, 1, &found)]
}

#[inline(always)]
fn follow<S: Simd>(
    ray: Ray,
    from: Team<S>,
    sliders: Team<S>,
    empty: Team<S>,
    [lines, shields, snipers]: &mut [Team<S>; 3],
) {
    let near = ray.slide(from, empty);
    let behind = ray.slide(near & !empty, empty) & sliders;
    *lines |= near;
    *shields |= behind.if_any(near & !empty, near.all(0));
    *snipers |= behind | near & sliders;
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    fn of(man: Pair<S>, at: usize, [near, shields, snipers]: &[[Pair<S>; 4]; 3]) -> Lines<S> {
        Lines {
            jumps: knight_jumps(man),
            diagonal: near[at],
            straight: near[at + 2],
            shields: shields[at] | shields[at + 2],
            snipers: snipers[at] | snipers[at + 2],
        }
    }

    /// The squares from which each piece would attack.
    #[inline(always)]
    pub fn by_role(&self) -> [Pair<S>; 4] {
        [self.jumps, self.diagonal, self.straight, self.diagonal | self.straight]
    }
}
