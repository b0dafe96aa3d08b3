//! Packs blocks of ladders. The value at clock 0 is known, so cells are taken value by value, and each
//! says how recently its ladder was seen, or spells out a new one.

use super::{LEAST_BUDGET, bytes::put_varint, nibbles};
use crate::{
    row::NO_MATE,
    steps::{LadderId, LadderTree, Ladders, NEVER_MATES, Step},
};

/// The streams of one block. Ladders are cut off below [`LEAST_BUDGET`].
pub(super) fn encode(ladders: &Ladders) -> [Vec<u8>; 6] {
    let (tree, shortened) = shorten(&ladders.tree);
    let mut by_value = vec![Vec::<LadderId>::new(); NO_MATE.into()];
    for &ladder in by_lane(&ladders.rows).iter().filter(|&&ladder| ladder != NEVER_MATES) {
        by_value[usize::from(ladders.tree.top(ladder).moves)].push(shortened[ladder as usize]);
    }

    let [mut groups, mut mtf_ranks, mut tops, mut rises, mut drops] = [const { Vec::new() }; 5];
    let mut is_known = vec![false; tree.len()];
    for (moves, cells) in (0..NO_MATE).zip(by_value).filter(|(_, cells)| !cells.is_empty()) {
        let ranks_start = mtf_ranks.len();
        let mut recent = Vec::<LadderId>::new();
        for ladder in cells {
            if std::mem::replace(&mut is_known[ladder as usize], true) {
                let mtf_rank = recent.iter().rev().take_while(|&&other| other != ladder).count();
                put_varint(&mut mtf_ranks, mtf_rank as u64 + 1);
                renew(&mut recent, mtf_rank);
            } else {
                mtf_ranks.push(0);
                recent.push(ladder);
                spell(&tree, ladder, [&mut tops, &mut rises, &mut drops]);
            }
        }
        groups.push(moves);
        put_varint(&mut groups, (mtf_ranks.len() - ranks_start) as u64);
        put_varint(&mut groups, recent.len() as u64);
    }
    let [pairs, escaped] = nibbles::pack(&mtf_ranks);
    [groups, pairs, escaped, tops, rises, drops]
}

/// A ladder outlasts a piece's move more often than the losing king's, so cells go lane by lane.
fn by_lane(rows: &[[LadderId; 64]]) -> Vec<LadderId> {
    /// Rows turned at a time, so that they stay in the nearest cache.
    const TILE: usize = 64;
    let mut cells = vec![NEVER_MATES; rows.len() * 64];
    for (number, tile) in rows.chunks(TILE).enumerate() {
        for (lane, cells) in cells.chunks_mut(rows.len()).enumerate() {
            for (cell, row) in cells[number * TILE..].iter_mut().zip(tile) {
                *cell = row[lane];
            }
        }
    }
    cells
}

/// The ladders as they are from [`LEAST_BUDGET`] up, and each one's new name.
fn shorten(whole: &LadderTree) -> (LadderTree, Vec<LadderId>) {
    let mut tree = LadderTree::new();
    let mut shortened = vec![NEVER_MATES; whole.len()];
    for ladder in 1..whole.len() as LadderId {
        let Step { budget, moves } = whole.top(ladder);
        let below = if budget > LEAST_BUDGET {
            shortened[whole.below(ladder) as usize]
        } else {
            NEVER_MATES
        };
        shortened[ladder as usize] =
            tree.extend(below, Step { budget: budget.max(LEAST_BUDGET), moves });
    }
    (tree, shortened)
}

fn spell(tree: &LadderTree, ladder: LadderId, [tops, rises, drops]: [&mut Vec<u8>; 3]) {
    let mut above = tree.top(ladder);
    tops.push(above.budget);
    for step in tree.steps(ladder).skip(1) {
        rises.push(step.moves - above.moves);
        drops.push(above.budget - step.budget);
        above = step;
    }
    if above.budget > LEAST_BUDGET {
        rises.push(0);
    }
}

/// Moves the item that is `mtf_rank` from the end to the end.
#[inline(always)]
pub(super) fn renew<T: Copy>(recent: &mut [T], mtf_rank: usize) {
    if mtf_rank > 0 {
        let last = recent.len() - 1;
        let item = recent[last - mtf_rank];
        recent.copy_within(last - mtf_rank + 1.., last - mtf_rank);
        recent[last] = item;
    }
}
