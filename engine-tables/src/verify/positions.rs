//! The legal positions of a material, found without the index.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shakmaty::{
    Board, CastlingMode, Chess, Color, File, Piece, PositionError, Role, Setup, Square,
};

use crate::Material;

/// Every position up to mirroring and turning, with like men in one order.
pub(super) fn all(material: Material, turn: Color) -> impl ParallelIterator<Item = Chess> {
    let pieces = pawns_first(material);
    let pawnless = material.pawns() == 0;
    let placements = 1u64 << (6 * pieces.len());
    (0..placements).into_par_iter().filter_map(move |placement| {
        let square = |man: usize| square_of(placement, pieces.len(), man);
        let king = square(material.pawns());
        let folded =
            king.file() <= File::D && (!pawnless || king.rank() as u8 <= king.file() as u8);
        let mut pairs = pieces.windows(2).enumerate();
        let wanted =
            folded && pairs.all(|(man, pair)| pair[0] != pair[1] || square(man) < square(man + 1));
        wanted.then(|| position(&pieces, placement, turn))?
    })
}

/// Random placements, each with the black king all along two ranks. Positions that close share
/// their blocks, which makes checking them several times faster.
pub(super) fn sample(
    material: Material,
    turn: Color,
    count: usize,
    seed: u64,
) -> impl ParallelIterator<Item = Chess> {
    const KING_SQUARES: u64 = 16;
    let pieces = pawns_first(material);
    let black_king = 6 * (pieces.len() - material.pawns() - 2);
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut placements, mut drawn) = (Vec::new(), FxHashSet::default());
    let all = 1 << (6 * pieces.len());
    while placements.len() < count && (drawn.len() as u64) < all / KING_SQUARES {
        let first = random.u64(..all) & !((KING_SQUARES - 1) << black_king);
        if drawn.insert(first) {
            let beside = (0..KING_SQUARES).map(|step| first | step << black_king);
            placements
                .extend(beside.filter(|&placement| position(&pieces, placement, turn).is_some()));
        }
    }
    placements.truncate(count);
    placements.sort_by_key(|placement| placement & !((KING_SQUARES - 1) << black_king));
    placements.into_par_iter().filter_map(move |placement| position(&pieces, placement, turn))
}

/// The pawns, the white king, the black king, and the rest.
fn pawns_first(material: Material) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = material.pieces().collect();
    pieces.sort_by_key(|piece| piece.role != Role::Pawn);
    pieces
}

/// A placement has six bits a man, the first man's highest.
fn square_of(placement: u64, men: usize, man: usize) -> Square {
    Square::new((placement >> (6 * (men - 1 - man))) as u32 % 64)
}

fn position(pieces: &[Piece], placement: u64, turn: Color) -> Option<Chess> {
    let mut board = Board::empty();
    for (man, &piece) in pieces.iter().enumerate() {
        board.set_piece_at(square_of(placement, pieces.len(), man), piece);
    }
    if board.occupied().count() < pieces.len() {
        return None;
    }
    let setup = Setup { board, turn, ..Setup::empty() };
    // The tables hold positions that no game can reach, too.
    setup.position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}
