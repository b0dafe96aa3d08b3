//! Motifs: inputs that say what the men attack and lack, which squares alone would take far more
//! games to teach. Their numbers are part of a network's file, so a change needs a new version.

mod contact;
mod kind;
mod king_attack;
mod pawns;
mod pieces;
mod structure;

use shakmaty::{Bitboard, Color, Rank};

pub use self::kind::Motif;
use crate::{
    board::{Position, ahead},
    eval::reach::Reach,
};

pub const MOTIFS: usize = structure::END;
/// A file of version 2 has only the first so many.
pub(super) const WITHOUT_STRUCTURE: usize = pawns::END;

/// A position from one side.
struct Side<'a> {
    pos: &'a Position,
    color: Color,
    ours: &'a Reach,
    theirs: &'a Reach,
    /// By the square of each piece.
    attacks: &'a [Bitboard; 64],
}

impl Side<'_> {
    #[inline(always)]
    fn far_half(&self) -> Bitboard {
        ahead(self.color, self.color.relative_rank(Rank::Fourth).into())
    }

    #[inline(always)]
    fn find(&self, add: &mut impl FnMut(Motif)) {
        pieces::find(self, add);
        king_attack::find(self, add);
        contact::find(self, add);
        pawns::find(self, add);
    }
}

/// Tells each side's motifs.
#[inline(always)]
pub fn find(pos: &Position, mut of_white: impl FnMut(Motif), mut of_black: impl FnMut(Motif)) {
    find_structure(pos, &mut of_white, &mut of_black);
    find_the_rest(pos, of_white, of_black);
}

/// Those of pawns and kings alone.
#[inline(always)]
pub(super) fn find_structure(
    pos: &Position,
    mut of_white: impl FnMut(Motif),
    mut of_black: impl FnMut(Motif),
) {
    structure::find(pos, Color::White, &mut of_white);
    structure::find(pos, Color::Black, &mut of_black);
}

#[inline(always)]
pub(super) fn find_the_rest(
    pos: &Position,
    mut of_white: impl FnMut(Motif),
    mut of_black: impl FnMut(Motif),
) {
    let attacks = &mut [Bitboard::EMPTY; 64];
    let white = &Reach::telling(pos, Color::White, |at, attacked| attacks[at as usize] = attacked);
    let black = &Reach::telling(pos, Color::Black, |at, attacked| attacks[at as usize] = attacked);
    Side { pos, color: Color::White, ours: white, theirs: black, attacks }.find(&mut of_white);
    Side { pos, color: Color::Black, ours: black, theirs: white, attacks }.find(&mut of_black);
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

    use super::*;
    use crate::fen;

    /// White's and Black's, in order.
    pub fn of(position: &Chess) -> [Vec<Motif>; 2] {
        let [mut white, mut black] = [Vec::new(), Vec::new()];
        find(&Position::of(position), |motif| white.push(motif), |motif| black.push(motif));
        [white, black].map(|mut motifs| {
            motifs.sort_by_key(|motif| motif.0);
            motifs
        })
    }

    pub fn assert_white_has(fen: &str, motifs: &[Motif]) {
        let [white, _] = of(&fen::parse(fen).unwrap());
        for (at, motif) in motifs.iter().enumerate() {
            assert!(white.contains(motif), "{fen} lacks motif {at}");
        }
    }

    #[test]
    fn neither_the_colours_nor_the_wings_matter() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Chess::new();
            for _ in 0..200 {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.play_unchecked(mv);
                let mut turned = position.to_setup(EnPassantMode::Legal).into_mirrored();
                turned.board.flip_horizontal();
                (turned.castling_rights, turned.ep_square) = (Bitboard::EMPTY, None);
                let [black, white] = of(&turned.position(CastlingMode::Standard).unwrap());
                assert_eq!(of(&position), [white, black], "{}", fen::write(&position));
            }
        }
    }
}
