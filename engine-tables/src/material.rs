//! Which men are on the board: the name of a table.

use std::{cmp::Ordering, collections::BTreeSet, fmt, str::FromStr};

use shakmaty::{Board, Color, Piece, Role};

/// A man other than a king, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Kind {
    pub const COUNT: usize = 5;
    pub const PIECES: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];
    pub const ALL: [Kind; Kind::COUNT] =
        [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Pawn];

    pub fn role(self) -> Role {
        match self {
            Kind::Queen => Role::Queen,
            Kind::Rook => Role::Rook,
            Kind::Bishop => Role::Bishop,
            Kind::Knight => Role::Knight,
            Kind::Pawn => Role::Pawn,
        }
    }

    /// Decides which side is named first, and so is part of the file format.
    fn points(self) -> u32 {
        match self {
            Kind::Queen => 9,
            Kind::Rook => 5,
            Kind::Bishop | Kind::Knight => 3,
            Kind::Pawn => 1,
        }
    }
}

/// One side's men, the king aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Force([u8; Kind::COUNT]);

impl Force {
    #[inline]
    pub fn on(board: &Board, color: Color) -> Force {
        Force(Kind::ALL.map(|kind| board.by_piece(kind.role().of(color)).count() as u8))
    }

    pub fn count(self, kind: Kind) -> usize {
        self.0[kind as usize].into()
    }

    pub fn men(self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub fn kinds(self) -> impl DoubleEndedIterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&k| self.count(k) > 0)
    }

    fn each_man(self) -> impl Iterator<Item = Kind> {
        self.kinds().flat_map(move |kind| std::iter::repeat_n(kind, self.count(kind)))
    }

    pub fn with(mut self, kind: Kind) -> Force {
        self.0[kind as usize] += 1;
        self
    }

    pub fn without(mut self, kind: Kind) -> Force {
        self.0[kind as usize] -= 1;
        self
    }

    #[inline]
    pub fn points(self) -> u32 {
        Kind::ALL.into_iter().map(|kind| kind.points() * self.count(kind) as u32).sum()
    }

    #[inline]
    fn strength(self) -> (u32, usize, [u8; Kind::COUNT]) {
        (self.points(), self.men(), self.0)
    }

    fn promotions(self) -> impl Iterator<Item = Force> {
        let choices = Kind::PIECES.into_iter();
        choices
            .filter(move |_| self.count(Kind::Pawn) > 0)
            .map(move |piece| self.without(Kind::Pawn).with(piece))
    }

    fn parse(letters: &str) -> Result<Force, Cause> {
        letters.chars().try_fold(Force::default(), |force, letter| {
            let mut kinds = Kind::ALL.into_iter();
            let kind = kinds.find(|kind| kind.role().upper_char() == letter);
            Ok(force.with(kind.ok_or(Cause::Letter(letter))?))
        })
    }
}

impl fmt::Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("K")?;
        self.each_man().try_for_each(|kind| write!(f, "{}", kind.role().upper_char()))
    }
}

/// The men of a table, such as `KRBvKR`. The stronger side comes first and is called White;
/// the table serves both colours.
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
    white: Force,
    black: Force,
}

impl Material {
    /// The most men in a table, kings included.
    pub const MAX_MEN: usize = 7;

    /// Puts the stronger side first, and says which colour `one` then has.
    #[inline]
    pub(crate) fn between(one: Force, other: Force) -> (Material, Color) {
        let color = Color::from_white(one.strength() >= other.strength());
        let (white, black) = color.fold_wb((one, other), (other, one));
        (Material { white, black }, color)
    }

    /// The material on a board, or `None` if it has more than [`Material::MAX_MEN`] men.
    pub fn of(board: &Board) -> Option<Material> {
        (board.occupied().count() <= Material::MAX_MEN).then(|| {
            Material::between(Force::on(board, Color::White), Force::on(board, Color::Black)).0
        })
    }

    /// Every material of three to `men` men, in order.
    pub fn up_to(men: usize) -> Vec<Material> {
        let mut all = BTreeSet::new();
        let mut level = BTreeSet::from([Material::between(Force::default(), Force::default()).0]);
        for _ in 3..=men.min(Material::MAX_MEN) {
            let grown = level.iter().flat_map(|material| {
                material.sides().flat_map(|(us, them)| {
                    Kind::ALL.map(|kind| Material::between(us.with(kind), them).0)
                })
            });
            level = grown.collect();
            all.extend(&level);
        }
        all.into_iter().collect()
    }

    /// The number of men, kings included.
    pub fn men(self) -> usize {
        2 + self.white.men() + self.black.men()
    }

    /// This material and all that it can turn into, in order. Bare kings need no table.
    pub fn with_dependencies(self) -> Vec<Material> {
        let mut found = BTreeSet::new();
        let mut open = vec![self];
        while let Some(material) = open.pop() {
            if material.men() > 2 && found.insert(material) {
                for (us, them) in material.sides() {
                    let changed = us.kinds().map(|kind| us.without(kind)).chain(us.promotions());
                    open.extend(changed.map(|us| Material::between(us, them).0));
                }
            }
        }
        found.into_iter().collect()
    }

    pub(crate) fn force(self, color: Color) -> Force {
        color.fold_wb(self.white, self.black)
    }

    pub(crate) fn is_symmetric(self) -> bool {
        self.white == self.black
    }

    pub(crate) fn pawns(self) -> usize {
        self.white.count(Kind::Pawn) + self.black.count(Kind::Pawn)
    }

    /// Every man, the two kings first.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let men = move |color| self.force(color).each_man().map(move |k| k.role().of(color));
        let kings = [Color::White.king(), Color::Black.king()];
        kings.into_iter().chain(Color::ALL.into_iter().flat_map(men))
    }

    fn sides(self) -> impl Iterator<Item = (Force, Force)> {
        [(self.white, self.black), (self.black, self.white)].into_iter()
    }
}

impl Ord for Material {
    fn cmp(&self, other: &Material) -> Ordering {
        let key = |m: &Material| {
            let strongest_first = std::cmp::Reverse((m.white.0, m.black.0));
            (m.men(), m.pawns(), m.black.men(), strongest_first)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Material) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}v{}", self.white, self.black))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text names no material.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseMaterialError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("each side begins with its one king, as in KRBvKR")]
    Kings,
    #[error("{0:?} is not a man; the men are K, Q, R, B, N and P")]
    Letter(char),
    #[error("a table has 3 to {} men", Material::MAX_MEN)]
    Men,
}

impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Material, ParseMaterialError> {
        let text = text.trim().to_ascii_uppercase();
        let ["", one, other] = text.splitn(4, 'K').collect::<Vec<_>>()[..] else {
            return Err(Cause::Kings.into());
        };
        let one = one.strip_suffix(['V', '-']).unwrap_or(one);
        if !(3..=Material::MAX_MEN).contains(&(2 + one.chars().count() + other.chars().count())) {
            return Err(Cause::Men.into());
        }
        Ok(Material::between(Force::parse(one)?, Force::parse(other)?).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for text in ["KRBvKR", "krbkr", "KRB-KR", "KRvKBR", " KrKrb\n"] {
            assert_eq!(text.parse::<Material>().unwrap().to_string(), "KRBvKR");
        }
        assert_eq!("KRPvKQ".parse::<Material>().unwrap().to_string(), "KQvKRP");
    }

    #[test]
    fn bad_names_give_their_cause() {
        for (text, cause) in [
            ("", Cause::Kings),
            ("QvK", Cause::Kings),
            ("KQKKR", Cause::Kings),
            ("KXvK", Cause::Letter('X')),
            ("KévK", Cause::Letter('é')),
            ("KvK", Cause::Men),
            ("KQQQvKQQQ", Cause::Men),
        ] {
            assert_eq!(text.parse::<Material>(), Err(cause.into()), "{text}");
        }
    }

    #[test]
    fn counts_are_the_known_ones() {
        let counts = [2, 3, 4, 5, 6].map(|men| Material::up_to(men).len());
        assert_eq!(counts, [0, 5, 35, 145, 510]);
    }

    #[test]
    fn each_material_follows_its_dependencies() {
        for material in Material::up_to(5) {
            assert_eq!(material.with_dependencies().last(), Some(&material));
        }
        let pawn_each: Material = "KPvKP".parse().unwrap();
        assert_eq!(pawn_each.with_dependencies().len(), 5 + 15);
    }
}
