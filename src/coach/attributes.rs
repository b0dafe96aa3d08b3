//! What the rules speak of, under the published names. Distances are in king's steps.
//!
//! `checkmate` looks ahead, and so is a kind of goal and not a function here.

use shakmaty::{Bitboard, Square, attacks};

use super::{
    areas,
    men::{Men, manhattan},
};

/// King and bishop, side by side, hold the lone king on a right corner and one more square.
pub fn min_area(men: Men) -> bool {
    men.king.distance(men.bishop) == 1 && rcdist(men) <= 1 && {
        let cage = areas::cage(men);
        cage.count() == 2 && cage.contains(men.right_corner())
    }
}

/// With that cage still shut, the knight is one move from attacking its other square.
pub fn knight_prepare(men: Men) -> bool {
    min_area(men) && !checking_posts(men).is_empty()
}

/// The squares, one jump away, from which the knight would attack the one beside the corner.
pub fn checking_posts(men: Men) -> Bitboard {
    let beside = areas::cage(men).without(men.right_corner());
    let posts = beside.first().map_or(Bitboard::EMPTY, attacks::knight_attacks);
    posts & attacks::knight_attacks(men.knight) & !men.pieces().with(men.king)
}

pub fn king_area(men: Men) -> u32 {
    least_extent(men, areas::area(men))
}

pub fn wrong_corner_way(men: Men) -> u32 {
    least_extent(men, areas::way_to_wrong_corner(men))
}

fn least_extent(men: Men, squares: Bitboard) -> u32 {
    let [one, other] = men.right_corners();
    areas::extent(squares, one).min(areas::extent(squares, other))
}

pub fn kdist(men: Men) -> u32 {
    men.king.distance(men.lone)
}

pub fn mkdist(men: Men) -> u32 {
    manhattan(men.king, men.lone)
}

pub fn edist(men: Men) -> u32 {
    from_edge(men.lone)
}

pub fn ndist(men: Men) -> u32 {
    men.knight.distance(men.lone)
}

pub fn rcdist(men: Men) -> u32 {
    men.lone.distance(men.right_corner())
}

pub fn cpdist(men: Men) -> u32 {
    men.king.distance(central_post(men))
}

/// On the line from the lone king to the centre, the nearest square where a king may stand.
pub fn central_post(men: Men) -> Square {
    let (file, rank) = (men.lone.file() as i32, men.lone.rank() as i32);
    let (across, up) = (7 - 2 * file, 7 - 2 * rank);
    let longer = across.abs().max(up.abs());
    let two_steps = |along: i32| (4 * along + along.signum() * longer) / (2 * longer);
    Square::new((file + two_steps(across) + 8 * (rank + two_steps(up))) as u32)
}

pub fn piece_safety(men: Men) -> bool {
    men.pieces().into_iter().all(|piece| piece.distance(men.lone) >= piece.distance(men.king))
}

pub fn white_king_more_central(men: Men) -> bool {
    rcdist(men) >= 5 || men.king.distance(men.right_corner()) >= rcdist(men)
}

pub fn knight_on_edge(men: Men) -> bool {
    from_edge(men.knight) == 0
}

pub fn from_edge(square: Square) -> u32 {
    let (file, rank) = (square.file() as u32, square.rank() as u32);
    file.min(7 - file).min(rank).min(7 - rank)
}
