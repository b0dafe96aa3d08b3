//! Which men are on the board: the name of a table.

mod force;
mod names;
mod scope;

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeSet,
};

use shakmaty::{Bitboard, Board, Color, Piece};

pub use self::names::ParseMaterialError;
pub(crate) use self::{
    force::{Force, Kind},
    scope::{Scope, are_facing},
};

/// The men of a table, such as `KRBvKR`. The stronger side comes first and is called White;
/// the table serves both colours. `M` is the commoner.
///
/// A name may go on to say that the table is a partial one. `KBBvKNN-opposite` holds only pairs of
/// bishops on opposite colours, and `KQPvKQP-facing` only pawns that face each other on one file.
///
/// Materials sort so that each follows all that its captures and promotions lead to.
///
/// ```
/// use clockmate_tables::Material;
///
/// let material: Material = "kr-krb".parse()?;
/// assert_eq!(material.to_string(), "KRBvKR");
/// # Ok::<(), clockmate_tables::ParseMaterialError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material {
    /// White's, and then Black's.
    forces: [Force; 2],
    scope: Scope,
}

impl Material {
    /// The most men in a table, kings included.
    pub const MAX_MEN: usize = 7;

    /// Puts the stronger side first, and says which colour `one` then has.
    #[inline]
    pub(crate) fn between(one: Force, other: Force) -> (Material, Color) {
        let color = Color::from_white(one.strength() >= other.strength());
        let forces = color.fold_wb([one, other], [other, one]);
        (Material { forces, scope: Scope::WHOLE }, color)
    }

    /// The material on a board, or `None` if it has more than [`Material::MAX_MEN`] men.
    pub fn of(board: &Board) -> Option<Material> {
        Material::with_commoners(board, Bitboard::EMPTY)
    }

    pub(crate) fn with_commoners(board: &Board, commoners: Bitboard) -> Option<Material> {
        (board.occupied().count() <= Material::MAX_MEN).then(|| {
            let [white, black] = Color::ALL.map(|color| Force::on(board, commoners, color));
            Material::between(white, black).0
        })
    }

    /// Every whole material of three to `men` ordinary men, in order.
    pub fn up_to(men: usize) -> Vec<Material> {
        let kinds = || Kind::PROMOTIONS.into_iter().chain([Kind::Pawn]);
        let mut all = BTreeSet::new();
        let mut level = BTreeSet::from([Material::between(Force::default(), Force::default()).0]);
        for _ in 3..=men.min(Material::MAX_MEN) {
            let sides = level.iter().flat_map(|material| material.sides());
            let grown = sides.flat_map(|[us, them]| {
                kinds().map(move |kind| Material::between(us.with(kind), them).0)
            });
            level = grown.collect();
            all.extend(&level);
        }
        all.into_iter().collect()
    }

    /// The number of men, kings included.
    pub fn men(self) -> usize {
        2 + self.forces[0].men() + self.forces[1].men()
    }

    /// The tables that one capture or one promotion leads to, in order. Bare kings need none.
    pub fn dependencies(self) -> Vec<Material> {
        let mut found = BTreeSet::new();
        for [us, them] in self.sides() {
            let promotions = us.promotions().filter(|_| !self.scope.facing);
            for changed in us.kinds().map(|kind| us.without(kind)).chain(promotions) {
                let scope = self.scope.after([us, them], [changed, them]);
                found.insert(Material::between(changed, them).0.within(scope));
            }
        }
        found.into_iter().filter(|material| material.men() > 2).collect()
    }

    /// This material and all that it can turn into, in order.
    pub fn with_dependencies(self) -> Vec<Material> {
        Material::needed_for(&[self], |_| false)
    }

    /// These tables and all that they can turn into, in order. A partial table that is not asked
    /// for gives way to a wider one that `is_there`, or that is needed anyway.
    pub fn needed_for(wanted: &[Material], is_there: impl Fn(Material) -> bool) -> Vec<Material> {
        let mut open: BTreeSet<Material> = wanted.iter().copied().collect();
        let mut found = Vec::new();
        // From the top down, so that all who need a table have spoken before it comes up.
        while let Some(material) = open.pop_last().filter(|material| material.men() > 2) {
            let wider = material.or_wider(|wider| open.contains(&wider) || is_there(wider));
            if wider == material || wanted.contains(&material) {
                found.push(material);
                open.extend(material.dependencies());
            } else {
                open.insert(wider);
            }
        }
        found.reverse();
        found
    }

    /// The widest table that `is_there` and holds all this one's positions, or else this one.
    pub fn or_wider(self, is_there: impl Fn(Material) -> bool) -> Material {
        let mut wider = self.scope.and_wider().map(|scope| self.within(scope));
        wider.find(|&wider| wider == self || is_there(wider)).unwrap_or(self)
    }

    /// Every man, the two kings first. A knight stands in for a commoner.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let men = move |color| self.force(color).each_man().map(move |k| k.role().of(color));
        let kings = [Color::White.king(), Color::Black.king()];
        kings.into_iter().chain(Color::ALL.into_iter().flat_map(men))
    }

    pub(crate) fn within(self, scope: Scope) -> Material {
        Material { scope, ..self }
    }

    pub(crate) fn scope(self) -> Scope {
        self.scope
    }

    pub(crate) fn force(self, color: Color) -> Force {
        color.fold_wb(self.forces[0], self.forces[1])
    }

    pub(crate) fn is_symmetric(self) -> bool {
        self.forces[0] == self.forces[1]
    }

    /// Whether it holds only some of the positions of its men.
    pub fn is_partial(self) -> bool {
        self.scope != Scope::WHOLE
    }

    /// Whether either side has a commoner.
    pub fn has_commoner(self) -> bool {
        self.forces.iter().any(|force| force.count(Kind::Commoner) > 0)
    }

    pub(crate) fn pawns(self) -> usize {
        self.forces.iter().map(|force| force.count(Kind::Pawn)).sum()
    }

    fn sides(self) -> [[Force; 2]; 2] {
        let [white, black] = self.forces;
        [[white, black], [black, white]]
    }
}

impl Ord for Material {
    fn cmp(&self, other: &Material) -> Ordering {
        let key =
            |m: &Material| (m.men(), m.pawns(), m.forces[1].men(), Reverse(m.forces), m.scope);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Material) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_the_known_ones() {
        let counts = [2, 3, 4, 5, 6].map(|men| Material::up_to(men).len());
        assert_eq!(counts, [0, 5, 35, 145, 510]);
    }

    #[test]
    fn each_material_follows_its_dependencies() {
        for material in Material::up_to(5) {
            let order = material.with_dependencies();
            assert_eq!(order.last(), Some(&material));
            for (at, table) in order.iter().enumerate() {
                assert!(table.dependencies().iter().all(|needed| order[..at].contains(needed)));
            }
        }
        let pawn_each: Material = "KPvKP".parse().unwrap();
        assert_eq!(pawn_each.with_dependencies().len(), 5 + 15);
    }

    #[test]
    fn a_partial_table_depends_on_partial_ones_only_where_they_hold_every_move() {
        let dependencies =
            |name: &str| format!("{:?}", name.parse::<Material>().unwrap().dependencies());
        assert_eq!(dependencies("KQPvKQP-facing"), "[KQPvKQ, KQPvKP]");
        assert_eq!(
            dependencies("KBBvKBP-opposite"),
            "[KBBvKB, KBBvKP, KBPvKB, KQBvKBB-opposite, KRBvKBB-opposite, KBBvKBB, KBBvKBN-opposite]"
        );
        assert!(dependencies("KBBPvK-opposite").contains("KBBBvK, "));
    }

    #[test]
    fn a_whole_table_stands_in_for_a_partial_one_that_is_not_asked_for() {
        let [parent, partial, whole]: [Material; 3] =
            ["KBBPvK-opposite", "KQBBvK-opposite", "KQBBvK"].map(|name| name.parse().unwrap());
        for (wanted, is_there, expected) in [
            (&[parent][..], false, [true, false]),
            (&[parent], true, [false, true]),
            (&[parent, whole], false, [false, true]),
            (&[parent, partial], true, [true, false]),
        ] {
            let needed = Material::needed_for(wanted, |table| is_there && table == whole);
            assert_eq!([partial, whole].map(|table| needed.contains(&table)), expected);
        }
    }
}
