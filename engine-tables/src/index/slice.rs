//! Halves and pawn slices: the pieces of a table that are solved alone.

use borsh::{BorshDeserialize, BorshSerialize};
use shakmaty::{Bitboard, Color, Square};

use super::{Layout, Side, Symmetry, sets};
use crate::{
    Material,
    material::{Force, Kind, Scope, are_facing},
};

/// Where the pawns stand, with the winner playing up the board.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    BorshSerialize,
    BorshDeserialize,
)]
pub(crate) struct Pawns([u64; 2]);

impl Pawns {
    #[inline(always)]
    pub fn new(winner: Bitboard, loser: Bitboard) -> Pawns {
        Pawns([winner.0, loser.0])
    }

    #[inline(always)]
    pub fn of(self, side: Side) -> Bitboard {
        Bitboard(self.0[side])
    }

    #[inline(always)]
    pub fn all(self) -> Bitboard {
        self.of(Side::Winner) | self.of(Side::Loser)
    }

    #[inline]
    pub fn mirrored(self) -> Pawns {
        Pawns(self.0.map(|set| Bitboard(set).flip_horizontal().0))
    }

    /// The one of this and its mirror image that tables hold, and the way there.
    #[inline]
    pub fn folded(self) -> (Pawns, Symmetry) {
        match self.mirrored() {
            mirrored if mirrored < self => (mirrored, Symmetry::MIRROR_FILES),
            _ => (self, Symmetry::IDENTITY),
        }
    }

    /// Grows with every pawn move.
    pub fn advancement(self) -> u32 {
        let ranks = |side: Side| {
            let pawns = self.of(side).into_iter();
            pawns.map(move |pawn| side.color().relative_rank(pawn.rank()) as u32)
        };
        Side::BOTH.into_iter().flat_map(ranks).sum()
    }
}

/// The half of a table that asks whether the first of these forces can mate the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Half {
    forces: [Force; 2],
    pub(super) scope: Scope,
}

impl Half {
    /// The halves that need solving.
    pub fn to_solve(material: Material) -> impl Iterator<Item = Half> {
        let winners = Color::ALL.into_iter().take(if material.is_symmetric() { 1 } else { 2 });
        winners.map(move |winner| Half::new(material, winner)).filter(|half| !half.is_hopeless())
    }

    pub fn new(material: Material, winner: Color) -> Half {
        Half { forces: [material.force(winner), material.force(!winner)], scope: material.scope() }
    }

    /// The winner's men, and the loser's. They may be more than any table holds.
    pub fn whole(forces: [Force; 2]) -> Half {
        Half { forces, scope: Scope::WHOLE }
    }

    pub fn force(self, side: Side) -> Force {
        self.forces[side]
    }

    pub fn table(self) -> Material {
        Material::between(self.force(Side::Winner), self.force(Side::Loser)).0.within(self.scope)
    }

    /// The same half of a table of the same men.
    pub fn within(self, table: Material) -> Half {
        Half { scope: table.scope(), ..self }
    }

    /// A bare king never mates, so such a half is neither solved nor stored.
    pub fn is_hopeless(self) -> bool {
        self.force(Side::Winner).men() == 0
    }

    pub fn has_pawns(self, side: Side) -> bool {
        self.force(side).count(Kind::Pawn) > 0
    }

    /// Whether [`Half::slices`] lists these pawns.
    pub fn has_slice(self, pawns: Pawns) -> bool {
        let expected = Side::BOTH.map(|side| self.force(side).count(Kind::Pawn));
        Side::BOTH.map(|side| pawns.of(side).count()) == expected
            && pawns.of(Side::Winner).is_disjoint(pawns.of(Side::Loser))
            && pawns.all().is_disjoint(Bitboard::BACKRANKS)
            && pawns <= pawns.mirrored()
            && (!self.scope.facing || are_facing(pawns.of(Side::Winner), pawns.of(Side::Loser)))
    }

    /// The count of [`Half::slices`], but for those that are their own mirror images.
    pub fn about_slices(self) -> f64 {
        let [ours, theirs] = Side::BOTH.map(|side| self.force(side).count(Kind::Pawn));
        let choose = |squares: usize, men: usize| {
            (0..men).map(|man| (squares - man) as f64 / (man + 1) as f64).product::<f64>()
        };
        let placements = if self.scope.facing {
            8.0 * choose(6, 2)
        } else {
            choose(48, ours) * choose(48 - ours, theirs)
        };
        (placements / 2.0).max(1.0)
    }

    /// Of all its slices.
    pub fn rows(self) -> u64 {
        Layout::new(self).rows() as u64 * self.slices().len() as u64
    }

    /// Every placement of the pawns, mirror images once, in ascending order.
    pub fn slices(self) -> Vec<Pawns> {
        let [winner, loser] = Side::BOTH.map(|side| {
            let sets = sets::all(self.force(side).count(Kind::Pawn)).iter().copied();
            sets.filter(|set| set.is_disjoint(Bitboard::BACKRANKS)).collect::<Vec<_>>()
        });
        let pairs = winner
            .iter()
            .flat_map(|&ours| loser.iter().map(move |&theirs| Pawns::new(ours, theirs)));
        pairs.filter(|&pawns| self.has_slice(pawns)).collect()
    }
}

/// The positions of a half that have their pawns on the same squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slice {
    pub half: Half,
    pub pawns: Pawns,
}

impl Slice {
    /// For a slice that was made from `parent` by a move: the one that tables hold, and the way there.
    pub fn as_child_of(mut self, parent: Half) -> (Slice, Symmetry) {
        self.half.scope = parent.scope.after(parent.forces, self.half.forces);
        let (pawns, mirror) = self.pawns.folded();
        (Slice { pawns, ..self }, mirror)
    }

    /// The square matters only for a pawn.
    pub fn with(mut self, side: Side, kind: Kind, square: Square) -> Slice {
        self.half.forces[side] = self.half.forces[side].with(kind);
        if kind == Kind::Pawn {
            self.pawns.0[side] |= Bitboard::from(square).0;
        }
        self
    }

    pub fn without_piece(mut self, side: Side, kind: Kind) -> Slice {
        self.half.forces[side] = self.half.forces[side].without(kind);
        self
    }

    pub fn without_pawn(mut self, side: Side, square: Square) -> Slice {
        self.pawns.0[side] &= !Bitboard::from(square).0;
        self.without_piece(side, Kind::Pawn)
    }
}
