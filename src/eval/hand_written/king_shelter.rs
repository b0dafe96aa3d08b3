//! The pawns in front of a king.

use shakmaty::{Bitboard, Color, File, Role};

use super::{
    Feature, Tally,
    placement::{self, from_edge, rank},
};
use crate::board::{Position, ahead};

#[inline(always)]
pub fn count(pos: &Position, color: Color, tally: &mut impl Tally) {
    let king = pos.king(color);
    placement::count(pos, color, Role::King, king, tally);

    let in_front = !ahead(!color, king.rank().into());
    let middle = king.file().clamp(File::B, File::G) as usize;
    for &file in &File::ALL[middle - 1..=middle + 1] {
        let nearest = |owner| {
            let pawns = pos.men(owner, Role::Pawn) & in_front & Bitboard::from_file(file);
            color.fold_wb(pawns.first(), pawns.last()).map_or(0, |pawn| rank(color, pawn))
        };
        let (shield, storm, row) = (nearest(color), nearest(!color), 8 * from_edge(file));
        if file == king.file() {
            tally.add(color, Feature::ShieldAhead, row + shield);
        } else {
            tally.add(color, Feature::ShieldBeside, row + shield);
        }
        if shield > 0 && storm == shield + 1 {
            tally.add(color, Feature::BlockedStorm, storm);
        } else {
            tally.add(color, Feature::Storm, row + storm);
        }
        tally.add_if(!color, Feature::KingFileWithoutShield, 0, shield == 0);
    }
    let steps = pos.by_role(Role::Pawn).into_iter().map(|pawn| king.distance(pawn)).min();
    tally.add_times(color, Feature::KingStepFromPawns, 0, steps.unwrap_or(1) as i32 - 1);
}
