//! A promotion into a slice that was not solved. It gets the mover his way, unless the reply is to
//! take the new piece.

use shakmaty::{Bitboard, Color, File, Square, attacks};

use super::{
    children::Child,
    outcomes::{Lanes, Open},
    pawn_moves::stalemates,
};
use crate::{
    index::{Men, Side, piece_attacks},
    material::Kind,
};

pub(super) struct OpenPromotion {
    /// It favours the mover.
    pub open: Open,
    pub to: Square,
    /// Where taking the new piece leads.
    pub taken: Child,
}

impl OpenPromotion {
    /// For the men after the promotion.
    pub fn lanes(&self, men: &Men) -> Lanes {
        let legal = men.legal_lanes(!self.open.favours);
        match (self.open.favours, self.open.is_assumed) {
            (Side::Winner, false) => Lanes::new(legal, self.escapes(men)),
            (Side::Winner, true) => Lanes::new(legal, self.escapes(men) | self.winners_risks(men)),
            (Side::Loser, false) => Lanes::new(legal, !self.mates(men)),
            (Side::Loser, true) => Lanes::new(legal, !(self.mates(men) | self.losers_risks(men))),
        }
    }

    /// Where the loser takes the new piece and is not mated.
    fn escapes(&self, men: &Men) -> Bitboard {
        let gone = men.without(Side::Winner, self.to);
        let mut lanes = Bitboard::EMPTY;
        if self.taken.lanes(&gone).escapes.contains(self.to) {
            lanes = attacks::king_attacks(self.to);
        }
        for (kind, from) in self.takers(men, Side::Loser) {
            let after = gone.without(Side::Loser, from).with(Side::Loser, kind, self.to);
            lanes |= self.taken.lanes(&after).escapes & !attacks::between(from, self.to);
        }
        lanes
    }

    /// Where the winner takes the new piece and mates.
    fn mates(&self, men: &Men) -> Bitboard {
        let gone = men.without(Side::Loser, self.to);
        let mut lanes = Bitboard::EMPTY;
        if attacks::king_attacks(men.king).contains(self.to) {
            let mut after = gone;
            after.king = self.to;
            lanes = self.taken.lanes(&after).mates;
        }
        // If the losing king is in the way, he is in check and the lane is illegal.
        for (kind, from) in self.takers(men, Side::Winner) {
            let after = gone.without(Side::Winner, from).with(Side::Winner, kind, self.to);
            lanes |= self.taken.lanes(&after).mates;
        }
        lanes
    }

    /// No pawn can take on its own first rank.
    fn takers(&self, men: &Men, side: Side) -> impl Iterator<Item = (Kind, Square)> {
        let kinds = Kind::PIECES.into_iter().filter(move |&kind| men[(side, kind)].any());
        kinds.flat_map(move |kind| {
            let takers = men[(side, kind)] & piece_attacks(kind, self.to, men.occupied());
            takers.into_iter().map(move |from| (kind, from))
        })
    }

    /// Where the winner's new queen stalemates, or another piece of his is lost for nothing.
    fn winners_risks(&self, men: &Men) -> Bitboard {
        let guarded = men.attacked_by_winner();
        let loose = men.pieces(Side::Winner).without(self.to) & !guarded;
        if loose.intersects(attacked_by_losers_men(men)) {
            return Bitboard::FULL;
        }
        let cornered = !beside(!guarded & !men.side(Side::Loser));
        beside(loose) | stalemates(men, cornered)
    }

    /// Where another piece of the loser's is lost for nothing.
    fn losers_risks(&self, men: &Men) -> Bitboard {
        let loose = men.pieces(Side::Loser).without(self.to) & !attacked_by_losers_men(men);
        let hanging = (loose & men.attacked_by_winner()).into_iter();
        hanging.fold(Bitboard::EMPTY, |lanes, piece| lanes | !attacks::king_attacks(piece))
    }
}

fn attacked_by_losers_men(men: &Men) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for kind in Kind::PIECES {
        for from in men[(Side::Loser, kind)] {
            attacked |= piece_attacks(kind, from, men.occupied());
        }
    }
    for from in men[(Side::Loser, Kind::Pawn)] {
        attacked |= attacks::pawn_attacks(Color::Black, from);
    }
    attacked
}

/// The squares a king's step from any of these.
fn beside(squares: Bitboard) -> Bitboard {
    let [east, west] = [(File::H, 1), (File::A, -1)]
        .map(|(edge, step)| (squares & !Bitboard::from_file(edge)).shift(step));
    let wide = squares | east | west;
    east | west | wide.shift(8) | wide.shift(-8)
}
