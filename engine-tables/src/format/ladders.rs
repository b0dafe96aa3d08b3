//! Packs blocks of ladders. The value at clock 0 is known, so cells are taken value by value, and each
//! says how recently its ladder was seen, or spells out a new one.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::{LEAST_BUDGET, bytes::put_varint, move_to_front::MoveToFront, nibbles};
use crate::steps::{LadderId, LadderTree, Ladders, NEVER_MATES, Step};

/// The streams of one block. Ladders are cut off below [`LEAST_BUDGET`].
#[inline(always)]
pub(super) fn encode<S: Simd>(simd: S, ladders: &Ladders) -> [Vec<u8>; 6] {
    let (tree, shortened) = shorten(&ladders.tree);
    let (cells, starts) = by_value(&tree, by_lane(&ladders.rows, &shortened));

    let [mut groups, mut tops, mut rises, mut drops] = [const { Vec::new() }; 4];
    let mut mtf_ranks = Vec::with_capacity(cells.len());
    // Each ladder's number in its group, from 1, once it has been used.
    let mut numbers = vec![0u16; tree.len()];
    for (moves, ends) in (0..=u8::MAX).zip(starts.windows(2)).filter(|(_, ends)| ends[0] < ends[1])
    {
        let (ranks_start, mut recent, mut count) = (mtf_ranks.len(), MoveToFront::new(simd), 0);
        for &ladder in &cells[ends[0]..ends[1]] {
            let number = &mut numbers[ladder as usize];
            if *number > 0 {
                put_varint(&mut mtf_ranks, recent.renew(*number) as u64 + 1);
            } else {
                count = recent.add();
                *number = count;
                mtf_ranks.push(0);
                spell(&tree, ladder, [&mut tops, &mut rises, &mut drops]);
            }
        }
        groups.push(moves);
        put_varint(&mut groups, (mtf_ranks.len() - ranks_start) as u64);
        put_varint(&mut groups, count.into());
    }
    let [pairs, escaped] = nibbles::pack(simd, &mtf_ranks);
    [groups, pairs, escaped, tops, rises, drops]
}

/// The ladders that mate, by their new `names`. A ladder outlasts a piece's move more often than
/// the losing king's, so cells go lane by lane.
#[inline(always)]
fn by_lane(rows: &[[LadderId; 64]], names: &[LadderId]) -> Vec<LadderId> {
    /// Rows turned at a time, so that they stay in the nearest cache.
    const AT_ONCE: usize = 64;
    let has_mate =
        |row: &&[LadderId; 64]| row.iter().fold(0, |any, ladder| any | ladder) != NEVER_MATES;
    let rows: Vec<_> = rows.iter().filter(has_mate).collect();
    let mut cells = vec![NEVER_MATES; rows.len() * 64];
    for (number, near) in rows.chunks(AT_ONCE).enumerate() {
        for (lane, cells) in cells.chunks_mut(rows.len()).enumerate() {
            for (cell, row) in cells[number * AT_ONCE..].iter_mut().zip(near) {
                *cell = row[lane];
            }
        }
    }
    let mut count = 0;
    for at in 0..cells.len() {
        let ladder = cells[at];
        cells[count] = names[ladder as usize];
        count += usize::from(ladder != NEVER_MATES);
    }
    cells.truncate(count);
    cells
}

/// A stable counting sort by the value at clock 0. Also returns where each value's cells begin.
#[inline(always)]
fn by_value(tree: &LadderTree, cells: Vec<LadderId>) -> (Vec<LadderId>, [usize; 257]) {
    let values: Vec<u8> = cells.iter().map(|&ladder| tree.top(ladder).moves).collect();
    let mut starts = [0; 257];
    values.iter().for_each(|&moves| starts[usize::from(moves) + 1] += 1);
    (1..starts.len()).for_each(|moves| starts[moves] += starts[moves - 1]);
    let (mut sorted, mut next) = (vec![NEVER_MATES; cells.len()], starts);
    for (ladder, moves) in cells.into_iter().zip(values) {
        sorted[next[usize::from(moves)]] = ladder;
        next[usize::from(moves)] += 1;
    }
    (sorted, starts)
}

/// The ladders as they are from [`LEAST_BUDGET`] up, each just once, and their new names.
fn shorten(whole: &LadderTree) -> (LadderTree, Vec<LadderId>) {
    let mut tree = LadderTree::new();
    let mut known = FxHashMap::with_capacity_and_hasher(whole.len(), Default::default());
    let mut shortened = vec![NEVER_MATES; whole.len()];
    for ladder in 1..whole.len() as LadderId {
        let Step { budget, moves } = whole.top(ladder);
        let below = if budget > LEAST_BUDGET {
            shortened[whole.below(ladder) as usize]
        } else {
            NEVER_MATES
        };
        let top = Step { budget: budget.max(LEAST_BUDGET), moves };
        let key = u64::from(below) << 16 | u64::from(top.budget) << 8 | u64::from(moves);
        shortened[ladder as usize] = *known.entry(key).or_insert_with(|| tree.push(below, top));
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
