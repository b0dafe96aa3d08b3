//! The men of one row, and which squares of the losing king make a legal position.

use std::ops::{Index, IndexMut};

use shakmaty::{Bitboard, Board, Color, Square, attacks};

use super::{Group, Pawns, Side};
use crate::material::Kind;

/// The squares a piece attacks. Pawns, whose attacks depend on their side, have none here.
#[inline(always)]
pub(crate) fn piece_attacks(kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Queen => attacks::queen_attacks(from, occupied),
        Kind::Rook => attacks::rook_attacks(from, occupied),
        Kind::Bishop => attacks::bishop_attacks(from, occupied),
        Kind::Knight => attacks::knight_attacks(from),
        Kind::Commoner => attacks::king_attacks(from),
        Kind::Pawn => Bitboard::EMPTY,
    }
}

/// Everything on the board but the losing king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Men {
    /// The winner's.
    pub king: Square,
    sets: [[Bitboard; Kind::COUNT]; 2],
}

impl Men {
    #[inline(always)]
    pub fn new(king: Square, pawns: Pawns) -> Men {
        let mut sets = [[Bitboard::EMPTY; Kind::COUNT]; 2];
        for side in Side::BOTH {
            sets[side][Kind::Pawn as usize] = pawns.of(side);
        }
        Men { king, sets }
    }

    /// The men and the losing king, with the board turned so that the winner plays up it.
    #[inline]
    pub fn on(board: &Board, commoners: Bitboard, winner: Color) -> Option<(Men, Square)> {
        let turned = |set: Bitboard| winner.fold_wb(set, set.flip_vertical());
        let king = |color: Color| turned(board.by_piece(color.king())).first();
        let sets = [winner, !winner].map(|color| {
            Kind::ALL.map(|kind| turned(kind.on(board, commoners) & board.by_color(color)))
        });
        let men = Men { king: king(winner)?, sets };
        Some((men, king(!winner)?))
    }

    /// The inverse of [`Men::on`].
    pub fn board(&self, losing_king: Square, winner: Color) -> (Board, Bitboard) {
        let mut board = Board::empty();
        board.set_piece_at(self.king, Color::White.king());
        board.set_piece_at(losing_king, Color::Black.king());
        for side in Side::BOTH {
            for kind in Kind::ALL {
                for square in self[(side, kind)] {
                    board.set_piece_at(square, kind.role().of(side.color()));
                }
            }
        }
        let commoners = self[(Side::Winner, Kind::Commoner)] | self[(Side::Loser, Kind::Commoner)];
        winner
            .fold_wb((board.clone(), commoners), (board.into_mirrored(), commoners.flip_vertical()))
    }

    #[inline(always)]
    pub fn pawns(&self) -> Pawns {
        Pawns::new(self[(Side::Winner, Kind::Pawn)], self[(Side::Loser, Kind::Pawn)])
    }

    /// The squares of a side's men, but for the king and the pawns.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Bitboard {
        let [queens, rooks, bishops, knights, commoners, _] = self.sets[side];
        queens | rooks | bishops | knights | commoners
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        let men = self.pieces(side) | self[(side, Kind::Pawn)];
        match side {
            Side::Winner => men.with(self.king),
            Side::Loser => men,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.side(Side::Winner) | self.side(Side::Loser)
    }

    #[inline(always)]
    pub fn kind_at(&self, side: Side, square: Square) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self[(side, kind)].contains(square))
    }

    #[inline(always)]
    pub fn without(mut self, side: Side, square: Square) -> Men {
        for set in &mut self.sets[side] {
            set.discard(square);
        }
        self
    }

    #[inline(always)]
    pub fn with(mut self, side: Side, kind: Kind, square: Square) -> Men {
        self[(side, kind)].add(square);
        self
    }

    /// Where the losing king would be in check.
    #[inline(always)]
    pub fn attacked_by_winner(&self) -> Bitboard {
        let occupied = self.occupied();
        let mut attacked = attacks::king_attacks(self.king);
        for kind in Kind::PIECES {
            for from in self[(Side::Winner, kind)] {
                attacked |= piece_attacks(kind, from, occupied);
            }
        }
        for from in self[(Side::Winner, Kind::Pawn)] {
            attacked |= attacks::pawn_attacks(Color::White, from);
        }
        attacked
    }

    /// Where one of the loser's `pieces`, which are not yet placed, may block or give a check
    /// that makes a position illegal.
    #[inline(always)]
    pub fn lines_of_check(&self, turn: Side, pieces: &[Group]) -> Bitboard {
        let (occupied, mut lines) = (self.occupied(), Bitboard::EMPTY);
        if turn == Side::Loser {
            for group in pieces {
                lines |= piece_attacks(group.kind, self.king, occupied);
            }
            return lines;
        }
        for kind in [Kind::Queen, Kind::Rook, Kind::Bishop] {
            for from in self[(Side::Winner, kind)] {
                lines |= piece_attacks(kind, from, occupied);
            }
        }
        lines
    }

    /// Where the losing king may stand with `turn` to move: the other side is not in check.
    #[inline(always)]
    pub fn legal_lanes(&self, turn: Side) -> Bitboard {
        let occupied = self.occupied();
        if turn == Side::Winner {
            return !occupied & !self.attacked_by_winner();
        }
        let mut checkers =
            attacks::pawn_attacks(Color::White, self.king) & self[(Side::Loser, Kind::Pawn)];
        for kind in Kind::PIECES {
            let set = self[(Side::Loser, kind)];
            if set.any() {
                checkers |= piece_attacks(kind, self.king, occupied) & set;
            }
        }
        let mut lanes = !occupied & !attacks::king_attacks(self.king);
        for checker in checkers {
            // It is no check if the loser's own king stands in the way.
            lanes &= attacks::between(checker, self.king);
        }
        lanes
    }
}

impl Index<(Side, Kind)> for Men {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, (side, kind): (Side, Kind)) -> &Bitboard {
        &self.sets[side][kind as usize]
    }
}

impl IndexMut<(Side, Kind)> for Men {
    #[inline(always)]
    fn index_mut(&mut self, (side, kind): (Side, Kind)) -> &mut Bitboard {
        &mut self.sets[side][kind as usize]
    }
}
