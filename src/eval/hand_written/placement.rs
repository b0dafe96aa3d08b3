//! What the men are worth, and where they like to stand.

use shakmaty::{Color, File, Role, Square};

use super::{Feature, Tally};
use crate::board::Position;

pub fn rank(color: Color, square: Square) -> usize {
    color.relative_rank(square.rank()) as usize
}

pub fn from_edge(file: File) -> usize {
    file.min(file.flip_horizontal()) as usize
}

#[inline(always)]
pub fn count(pos: &Position, color: Color, role: Role, square: Square, tally: &mut impl Tally) {
    let mirror = if pos.king(color).file() >= File::E { 7 } else { 0 };
    let seen = square as usize ^ mirror ^ color.fold_wb(0, 56);
    tally.add(color, Feature::Placement, (role as usize - 1) * 64 + seen);
    if role != Role::King {
        tally.add(color, Feature::Material, role as usize - 1);
    }
}
