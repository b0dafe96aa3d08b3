//! Blocks of ladders. The value at clock 0 is known, so cells are taken value by value, and each
//! says how recently its ladder was seen, or spells out a new one.

use std::ops::Range;

use once_cell::sync::OnceCell;

use super::{
    LEAST_BUDGET, Malformed, Parsed,
    bytes::{Input, put_varint},
    frames, nibbles, require,
};
use crate::{
    row::{NO_MATE, Row},
    steps::{LadderId, LadderTree, Ladders, NEVER_MATES, Step},
};

/// The streams of one block. Ladders are cut off below [`LEAST_BUDGET`].
pub(super) fn encode(ladders: &Ladders) -> [Vec<u8>; 6] {
    let (tree, shortened) = shorten(&ladders.tree);
    let mut by_value = vec![Vec::<LadderId>::new(); NO_MATE.into()];
    for &ladder in by_lane(&ladders.rows).iter().filter(|&&ladder| ladder != NEVER_MATES) {
        by_value[usize::from(ladders.tree.top(ladder).moves)].push(shortened[ladder as usize]);
    }

    let [mut groups, mut ages, mut tops, mut rises, mut drops] = [const { Vec::new() }; 5];
    let mut is_known = vec![false; tree.len()];
    for (moves, cells) in (0..NO_MATE).zip(by_value).filter(|(_, cells)| !cells.is_empty()) {
        let ages_start = ages.len();
        let mut recent = Vec::<LadderId>::new();
        for ladder in cells {
            if std::mem::replace(&mut is_known[ladder as usize], true) {
                let age = recent.iter().rev().take_while(|&&other| other != ladder).count();
                put_varint(&mut ages, age as u64 + 1);
                renew(&mut recent, age);
            } else {
                ages.push(0);
                recent.push(ladder);
                spell(&tree, ladder, [&mut tops, &mut rises, &mut drops]);
            }
        }
        groups.push(moves);
        put_varint(&mut groups, (ages.len() - ages_start) as u64);
        put_varint(&mut groups, recent.len() as u64);
    }
    let [pairs, escaped] = nibbles::pack(&ages);
    [groups, pairs, escaped, tops, rises, drops]
}

/// A ladder outlasts a piece's move more often than the losing king's, so cells go lane by lane.
fn by_lane<T: Copy + Default>(rows: &[[T; 64]]) -> Vec<T> {
    /// Rows turned at a time, so that they stay in the nearest cache.
    const TILE: usize = 64;
    let mut cells = vec![T::default(); rows.len() * 64];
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

/// Moves the item that is `age` from the end to the end.
#[inline(always)]
fn renew<T: Copy>(recent: &mut [T], age: usize) {
    if age > 0 {
        let last = recent.len() - 1;
        let item = recent[last - age];
        recent.copy_within(last - age + 1.., last - age);
        recent[last] = item;
    }
}

/// A block as the reader holds it. The cells of one value are decoded when one of them is asked for.
pub(crate) struct LadderBlock {
    /// The values at clock 0, lane by lane.
    cells: Vec<u8>,
    ages: Vec<u8>,
    /// Each ladder's steps from the top down, and where each ladder's begin.
    steps: Vec<Step>,
    starts: Vec<u32>,
    groups: Vec<Group>,
}

/// The cells that share a value at clock 0.
struct Group {
    moves: u8,
    ages: Range<usize>,
    ladders: Range<usize>,
    decoded: OnceCell<Decoded>,
}

/// Cells are counted in stretches of so many.
const STRETCH: usize = 128;

struct Decoded {
    /// How many of the group's cells lie before each stretch.
    before_stretch: Vec<u32>,
    /// Each cell's ladder, counted from the group's first.
    ladders: Vec<u16>,
}

impl LadderBlock {
    pub(super) fn decode(content: &[u8], rows: &[Row]) -> Parsed<LadderBlock> {
        let [mut listed, pairs, escaped, mut tops, mut rises, mut drops] =
            frames::streams(content)?;
        let ages = nibbles::unpack(pairs, escaped)?;
        let (mut steps, mut starts, mut groups) = (Vec::new(), vec![0], Vec::new());
        let mut ages_end: usize = 0;
        while !listed.is_empty() {
            let (top, bytes, count): (u8, u32, u32) =
                (listed.u8()?, listed.varint()?, listed.varint()?);
            let first = starts.len() - 1;
            for _ in 0..count {
                let (mut budget, mut moves) = (tops.u8()?, top);
                steps.push(Step { budget, moves });
                while budget > LEAST_BUDGET
                    && let rise @ 1.. = rises.u8()?
                {
                    moves = moves.checked_add(rise).ok_or(Malformed)?;
                    budget = budget.checked_sub(drops.u8()?).ok_or(Malformed)?;
                    steps.push(Step { budget, moves });
                }
                starts.push(steps.len() as u32);
            }
            let span = ages_end..ages_end.saturating_add(bytes as usize);
            ages_end = span.end;
            groups.push(Group {
                moves: top,
                ages: span,
                ladders: first..starts.len() - 1,
                decoded: OnceCell::new(),
            });
        }
        require(nibbles::is_spent(Input(ages.get(ages_end..).ok_or(Malformed)?)))?;
        require([tops, rises, drops].iter().all(Input::is_empty))?;
        Ok(LadderBlock { cells: by_lane(bytemuck::cast_slice(rows)), ages, steps, starts, groups })
    }

    /// The most memory it can come to take.
    pub fn bytes(&self) -> usize {
        let decoded = self.groups.len() * self.cells.len() / STRETCH * size_of::<u32>()
            + self.ages.len() * size_of::<u16>();
        self.cells.len()
            + self.ages.len()
            + size_of_val(&self.steps[..])
            + size_of_val(&self.starts[..])
            + decoded
    }

    /// From the top down. The cell must hold a mate.
    pub(super) fn steps(&self, row: usize, lane: usize) -> Parsed<&[Step]> {
        let cell = lane * (self.cells.len() / 64) + row;
        let moves = self.cells[cell];
        let group = self.groups.iter().find(|group| group.moves == moves).ok_or(Malformed)?;
        let decoded = group.decoded.get_or_try_init(|| self.decode_group(group))?;
        let before = count(&self.cells[cell / STRETCH * STRETCH..cell], moves);
        let ladder = group.ladders.start
            + usize::from(
                decoded.ladders[decoded.before_stretch[cell / STRETCH] as usize + before],
            );
        Ok(&self.steps[self.starts[ladder] as usize..self.starts[ladder + 1] as usize])
    }

    fn decode_group(&self, group: &Group) -> Parsed<Decoded> {
        let mut cells = 0;
        let mut before_stretch = Vec::with_capacity(self.cells.len() / STRETCH);
        for stretch in self.cells.as_chunks::<STRETCH>().0 {
            before_stretch.push(cells as u32);
            cells += count(stretch, group.moves);
        }
        let mut ages = Input(&self.ages[group.ages.clone()]);
        let (mut recent, mut ladders) = (Vec::<u16>::new(), Vec::with_capacity(cells));
        for _ in 0..cells {
            match ages.varint::<usize>()? {
                0 => recent.push(recent.len() as u16),
                age if age <= recent.len() => renew(&mut recent, age - 1),
                _ => return Err(Malformed),
            }
            ladders.push(recent[recent.len() - 1]);
        }
        require(ages.is_empty() && recent.len() == group.ladders.len())?;
        Ok(Decoded { before_stretch, ladders })
    }
}

/// Summed in a byte, which a stretch cannot overflow, so that it vectorises.
#[inline(always)]
fn count(cells: &[u8], value: u8) -> usize {
    cells.iter().fold(0u8, |count, &cell| count.wrapping_add(u8::from(cell == value))).into()
}
