//! The kinds of men, and how many of each a side has.

use shakmaty::{Bitboard, Board, Color, Role};

/// A man other than a king, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Queen,
    Rook,
    Bishop,
    Knight,
    /// It moves like a king, and can be taken.
    Commoner,
    Pawn,
}

impl Kind {
    pub const COUNT: usize = 6;
    pub const PROMOTIONS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];
    pub const PIECES: [Kind; 5] =
        [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Commoner];
    pub const ALL: [Kind; Kind::COUNT] =
        [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Commoner, Kind::Pawn];

    /// shakmaty's boards know no commoner, so a knight stands in for it.
    pub fn role(self) -> Role {
        match self {
            Kind::Queen => Role::Queen,
            Kind::Rook => Role::Rook,
            Kind::Bishop => Role::Bishop,
            Kind::Knight | Kind::Commoner => Role::Knight,
            Kind::Pawn => Role::Pawn,
        }
    }

    /// Where such men of either colour are, given which of the knights are commoners.
    #[inline]
    pub fn on(self, board: &Board, commoners: Bitboard) -> Bitboard {
        match self {
            Kind::Commoner => commoners,
            _ => board.by_role(self.role()) & !commoners,
        }
    }

    pub fn letter(self) -> char {
        if self == Kind::Commoner { 'M' } else { self.role().upper_char() }
    }

    /// Decides which side is named first, and so is part of the file format.
    fn points(self) -> u32 {
        match self {
            Kind::Queen => 9,
            Kind::Rook => 5,
            Kind::Bishop | Kind::Knight | Kind::Commoner => 3,
            Kind::Pawn => 1,
        }
    }
}

/// One side's men, the king aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Force([u8; Kind::COUNT]);

impl Force {
    #[inline]
    pub fn on(board: &Board, commoners: Bitboard, color: Color) -> Force {
        Force(
            Kind::ALL.map(|kind| (kind.on(board, commoners) & board.by_color(color)).count() as u8),
        )
    }

    pub fn count(self, kind: Kind) -> usize {
        self.0[kind as usize].into()
    }

    pub fn men(self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub fn without_pawns(mut self) -> Force {
        self.0[Kind::Pawn as usize] = 0;
        self
    }

    pub fn has_bishop_pair(self) -> bool {
        self.count(Kind::Bishop) == 2
    }

    pub fn kinds(self) -> impl DoubleEndedIterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&k| self.count(k) > 0)
    }

    pub fn each_man(self) -> impl Iterator<Item = Kind> {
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
    pub(super) fn strength(self) -> (u32, usize, Force) {
        (self.points(), self.men(), self)
    }

    pub(super) fn promotions(self) -> impl Iterator<Item = Force> {
        let choices = Kind::PROMOTIONS.into_iter().filter(move |_| self.count(Kind::Pawn) > 0);
        choices.map(move |piece| self.without(Kind::Pawn).with(piece))
    }
}
