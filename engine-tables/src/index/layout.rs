//! Numbers the sheets and rows of a slice.

use std::ops::Range;

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Square};

use super::{Half, Men, Pawns, Side, Symmetry, sets};
use crate::material::Kind;

/// Sheets of more than 64 rows are padded to a multiple of this, so that a run of this many
/// rows always holds whole sheets or lies within one.
pub(crate) const SHEET_ALIGNMENT: usize = 1024;

/// A tile takes in as many of the winner's innermost pieces as keep it within so many rows, which
/// fit in a core's own cache.
const TILE_ROWS: usize = 4096;

/// Without pawns the winning king stays on these squares.
const TRIANGLE: [Square; 10] = {
    use Square::{A1, B1, B2, C1, C2, C3, D1, D2, D3, D4};
    [A1, B1, C1, D1, B2, C2, D2, C3, D3, D4]
};
/// Added to a square of the triangle's rank, its file gives its place in `TRIANGLE`.
const TRIANGLE_RANK_STARTS: [usize; 4] = [0, 3, 5, 6];

/// The like pieces of one side: one digit of a sheet's or a row's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub kind: Kind,
    pub men: usize,
    /// The digit's weight.
    pub stride: usize,
    /// Two bishops, one on each colour.
    is_opposite: bool,
    /// The squares that each value of the digit stands for.
    sets: &'static [Bitboard],
}

impl Group {
    /// What the men on these squares add to the number.
    #[inline(always)]
    pub fn part(&self, squares: Bitboard) -> usize {
        let digit =
            if self.is_opposite { sets::rank_of_opposite(squares) } else { sets::rank_of(squares) };
        digit * self.stride
    }

    /// Where the men stand in the placement of this number.
    #[inline(always)]
    pub fn squares(&self, number: usize) -> Bitboard {
        self.sets[divide(divide(number, self.stride).0, self.sets.len()).1]
    }
}

/// The numbering shared by all slices of a half.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub pawnless: bool,
    /// The most significant first.
    groups: [ArrayVec<Group, { Kind::PIECES.len() }>; 2],
    /// The placements of each side's pieces.
    placements: [usize; 2],
    men: [usize; 2],
    /// The rows from one sheet to the next.
    pub sheet_stride: usize,
    /// The rows from one tile to the next. Files know nothing of tiles.
    pub tile_stride: usize,
}

impl Layout {
    pub fn new(half: Half) -> Layout {
        let mut placements = [1; 2];
        let groups = Side::BOTH.map(|side| {
            let force = half.force(side);
            let mut groups = ArrayVec::new();
            // The strongest piece is innermost: it has the most moves, and packs best there.
            for kind in force.kinds().filter(|&kind| kind != Kind::Pawn) {
                let men = force.count(kind);
                let is_opposite = half.scope.opposite && kind == Kind::Bishop && men == 2;
                let sets = if is_opposite { sets::all_opposite() } else { sets::all(men) };
                groups.insert(0, Group { kind, men, stride: placements[side], is_opposite, sets });
                placements[side] *= sets.len();
            }
            groups
        });
        let sheet_stride = match placements[Side::Loser] {
            rows @ ..=64 => rows,
            rows => rows.next_multiple_of(SHEET_ALIGNMENT),
        };
        let tile_of = |group: &Group| sheet_stride * group.stride * group.sets.len();
        let tile_stride = groups[Side::Winner].iter().map(tile_of).find(|&rows| rows <= TILE_ROWS);
        Layout {
            pawnless: !Side::BOTH.into_iter().any(|side| half.has_pawns(side)),
            groups,
            placements,
            men: [half.force(Side::Winner).men() + 1, half.force(Side::Loser).men()],
            sheet_stride,
            tile_stride: tile_stride.unwrap_or(sheet_stride),
        }
    }

    /// The numbering without the winner's pieces that move within a tile: its sheets are the tiles.
    pub fn of_tiles(&self) -> Layout {
        let (mut outer, sheets) = (self.clone(), self.tile_stride / self.sheet_stride);
        outer.groups[Side::Winner].retain(|group| {
            group.stride /= sheets;
            outer.men[Side::Winner] -= if group.stride == 0 { group.men } else { 0 };
            group.stride > 0
        });
        outer.placements[Side::Winner] /= sheets;
        Layout { sheet_stride: self.tile_stride, ..outer }
    }

    #[inline(always)]
    pub fn groups(&self, side: Side) -> &[Group] {
        &self.groups[side]
    }

    pub fn sheets(&self) -> usize {
        self.placements[Side::Winner] * if self.pawnless { TRIANGLE.len() } else { 64 }
    }

    /// The rows of a sheet, padding aside.
    #[inline(always)]
    pub fn sheet_rows(&self) -> usize {
        self.placements[Side::Loser]
    }

    /// The rows of a slice.
    pub fn rows(&self) -> usize {
        self.sheets() * self.sheet_stride
    }

    /// The number of a side's pieces once the board is turned.
    #[inline(always)]
    pub fn placement_of(&self, men: &Men, side: Side, symmetry: Symmetry) -> usize {
        let mut number = 0;
        for group in self.groups(side) {
            number += group.part(symmetry.squares(men[(side, group.kind)]));
        }
        number
    }

    /// The inverse of [`Layout::placement_of`]. Returns the pieces' squares.
    #[inline(always)]
    pub fn place(&self, men: &mut Men, side: Side, mut number: usize) -> Bitboard {
        let mut squares = Bitboard::EMPTY;
        for group in self.groups(side) {
            let (digit, rest) = divide(number, group.stride);
            men[(side, group.kind)] = group.sets[digit];
            squares |= group.sets[digit];
            number = rest;
        }
        squares
    }

    /// The sheet once the board is turned. Without pawns the king must land in the triangle.
    #[inline(always)]
    pub fn sheet_under(&self, men: &Men, symmetry: Symmetry) -> usize {
        let king = symmetry.square(men.king) as usize;
        let king = if self.pawnless { TRIANGLE_RANK_STARTS[king / 8] + king % 8 } else { king };
        king * self.placements[Side::Winner] + self.placement_of(men, Side::Winner, symmetry)
    }

    /// Whether transposing the board leaves the king, already in the triangle, where it is.
    #[inline(always)]
    pub fn has_twin(&self, king: Square) -> bool {
        self.pawnless && Symmetry::TRANSPOSE.square(king) == king
    }

    /// The sheet that holds these men, and how the board is turned to match it.
    /// With pawns, `mirror` is what folds them into their slice.
    #[inline(always)]
    pub fn sheet_of(&self, men: &Men, mirror: Symmetry) -> (usize, Symmetry) {
        let symmetry = if self.pawnless { Symmetry::into_triangle(men.king) } else { mirror };
        let sheet = self.sheet_under(men, symmetry);
        if self.has_twin(symmetry.square(men.king)) {
            let twin = self.sheet_under(men, symmetry.then_transposed());
            if twin < sheet {
                return (twin, symmetry.then_transposed());
            }
        }
        (sheet, symmetry)
    }

    /// The row that holds these men, and how the board is turned to match it.
    #[inline(always)]
    pub fn row_of(&self, men: &Men, mirror: Symmetry) -> (usize, Symmetry) {
        let (sheet, symmetry) = self.sheet_of(men, mirror);
        let offset = self.placement_of(men, Side::Loser, symmetry);
        (sheet * self.sheet_stride + offset, symmetry)
    }

    /// A sheet's men, without the loser's pieces. They may share squares.
    #[inline(always)]
    pub fn sheet_men(&self, pawns: Pawns, sheet: usize) -> Men {
        let (king, pieces) = divide(sheet, self.placements[Side::Winner]);
        let king = if self.pawnless { TRIANGLE[king] } else { Square::ALL[king] };
        let mut men = Men::new(king, pawns);
        self.place(&mut men, Side::Winner, pieces);
        men
    }

    /// A row's sheet, and its offset there.
    #[inline(always)]
    pub fn split_row(&self, row: usize) -> (usize, usize) {
        divide(row, self.sheet_stride)
    }

    pub fn row_men(&self, pawns: Pawns, row: usize) -> Men {
        let (sheet, offset) = self.split_row(row);
        let mut men = self.sheet_men(pawns, sheet);
        self.place(&mut men, Side::Loser, offset);
        men
    }

    /// Whether no two of a side's men share a square.
    #[inline(always)]
    pub fn stand_apart(&self, men: &Men, side: Side) -> bool {
        men.side(side).count() == self.men[side]
    }

    /// Whether the winner's men stand apart, and no twin sheet holds them in this one's stead.
    #[inline(always)]
    pub fn is_sheet_used(&self, men: &Men, sheet: usize) -> bool {
        self.stand_apart(men, Side::Winner)
            && !(self.has_twin(men.king) && self.sheet_under(men, Symmetry::TRANSPOSE) < sheet)
    }

    /// Whether every man has a square to himself.
    #[inline(always)]
    pub fn is_position(&self, occupied: Bitboard) -> bool {
        occupied.count() == self.men[Side::Winner] + self.men[Side::Loser]
    }

    /// How many positions each one in a used sheet stands for.
    pub fn images(&self, pawns: Pawns, sheet: usize) -> u64 {
        if !self.pawnless {
            return if pawns == pawns.mirrored() { 1 } else { 2 };
        }
        if self.is_own_twin(pawns, sheet) { 4 } else { 8 }
    }

    /// Whether transposing the board leaves the winner's men where they are.
    pub fn is_own_twin(&self, pawns: Pawns, sheet: usize) -> bool {
        let men = self.sheet_men(pawns, sheet);
        self.has_twin(men.king) && self.sheet_under(&men, Symmetry::TRANSPOSE) == sheet
    }

    /// For each of these rows, the lanes that hold a legal position with `turn` to move.
    #[inline(always)]
    pub fn legal_lanes(&self, pawns: Pawns, rows: Range<usize>, turn: Side) -> Vec<Bitboard> {
        let mut lanes = vec![Bitboard::EMPTY; rows.len()];
        for sheet in rows.start / self.sheet_stride..rows.end.div_ceil(self.sheet_stride) {
            let mut men = self.sheet_men(pawns, sheet);
            if !self.is_sheet_used(&men, sheet) {
                continue;
            }
            let first = sheet * self.sheet_stride;
            let (others, usual) = (men.occupied(), men.legal_lanes(turn));
            // Elsewhere a piece of the loser's takes its own lane, and changes no other.
            let sensitive = if self.sheet_rows() > 1 {
                men.lines_of_check(turn, self.groups(Side::Loser))
            } else {
                Bitboard::EMPTY
            };
            for row in first.max(rows.start)..(first + self.sheet_rows()).min(rows.end) {
                let pieces = self.place(&mut men, Side::Loser, row - first);
                if self.is_position(others | pieces) {
                    lanes[row - rows.start] = match pieces.intersects(sensitive) {
                        true => men.legal_lanes(turn),
                        false => usual & !pieces,
                    };
                }
            }
        }
        lanes
    }
}

/// Quotient and remainder. Without like men every divisor is a power of two.
#[inline(always)]
pub(crate) fn divide(number: usize, by: usize) -> (usize, usize) {
    let quotient = if by.is_power_of_two() { number >> by.trailing_zeros() } else { number / by };
    (quotient, number - quotient * by)
}

#[cfg(test)]
mod tests {
    use shakmaty::{Board, Color};

    use super::*;
    use crate::Material;

    fn random_board(material: Material, random: &mut fastrand::Rng) -> Board {
        let mut squares: Vec<Square> = (!Bitboard::BACKRANKS).into_iter().collect();
        random.shuffle(&mut squares);
        let mut board = Board::empty();
        for (square, piece) in squares.into_iter().zip(material.pieces()) {
            board.set_piece_at(square, piece);
        }
        if material.pawns() == 0 && random.bool() {
            board.flip_diagonal();
        }
        board
    }

    #[test]
    fn every_position_up_to_seven_men_has_a_row_that_gives_it_back() {
        let mut random = fastrand::Rng::with_seed(7);
        for material in Material::up_to(Material::MAX_MEN) {
            for winner in Color::ALL {
                let layout = Layout::new(Half::new(material, winner));
                let board = random_board(material, &mut random);
                let (men, lane) = Men::on(&board, Bitboard::EMPTY, winner).unwrap();
                assert_eq!(men.board(lane, winner), (board, Bitboard::EMPTY));

                let (pawns, mirror) = men.pawns().folded();
                let (row, symmetry) = layout.row_of(&men, mirror);
                let found = layout.row_men(pawns, row);
                assert!(row < layout.rows());
                assert!(layout.is_sheet_used(&found, row / layout.sheet_stride));
                assert_eq!(found.king, symmetry.square(men.king));
                for side in Side::BOTH {
                    for kind in Kind::ALL {
                        assert_eq!(found[(side, kind)], symmetry.squares(men[(side, kind)]));
                    }
                }
            }
        }
    }

    #[test]
    fn like_men_are_counted_once() {
        let rows = |name: &str| Layout::new(Half::new(name.parse().unwrap(), Color::White)).rows();
        assert_eq!(rows("KBNvK"), 10 * 64 * 64);
        assert_eq!(rows("KBBvK"), 10 * 64 * 63 / 2);
        assert_eq!(rows("KBBvK-opposite"), 10 * 32 * 32);
        assert_eq!(rows("KQQQQQvK"), 10 * 7_624_512);
    }
}
