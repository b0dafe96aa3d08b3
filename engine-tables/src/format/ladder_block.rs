//! A block of ladders as the reader holds it. The cells of one value are decoded when one of them
//! is asked for.

use std::{ops::Range, sync::Arc};

use fearless_simd::Simd;
use once_cell::sync::OnceCell;

use super::{
    FRESH_ROWS, FreshBlock, LEAST_BUDGET, Malformed, Parsed, bytes::Input, frames, nibbles, require,
};
use crate::{row::Row, steps::Step};

/// Cells are counted in stretches of so many rows.
const STRETCH: usize = 32;

pub(crate) struct LadderBlock {
    /// The same rows' values at clock 0; `None` where there is no mate.
    fresh: Vec<Option<Arc<FreshBlock>>>,
    mtf_ranks: Vec<u8>,
    /// Each ladder's steps from the top down, and where each ladder's begin.
    steps: Vec<Step>,
    starts: Vec<u32>,
    groups: Vec<LadderGroup>,
}

/// The cells that share a value at clock 0.
struct LadderGroup {
    moves: u8,
    mtf_ranks: Range<usize>,
    ladders: Range<usize>,
    decoded: OnceCell<Decoded>,
}

struct Decoded {
    /// For each stretch and lane, how many of the group's cells come before it.
    before: Vec<[u16; 64]>,
    /// Each cell's ladder, counted from the group's first.
    ladders: Vec<u16>,
}

impl LadderBlock {
    #[inline(always)]
    pub(super) fn decode<S: Simd>(
        simd: S,
        content: &[u8],
        fresh: Vec<Option<Arc<FreshBlock>>>,
    ) -> Parsed<LadderBlock> {
        let [mut listed, pairs, escaped, mut tops, mut rises, mut drops] =
            frames::streams(content)?;
        let mtf_ranks = nibbles::unpack(simd, pairs, escaped)?;
        let mut steps = Vec::with_capacity(tops.0.len() + drops.0.len());
        let (mut starts, mut groups) = (Vec::with_capacity(tops.0.len() + 1), Vec::new());
        starts.push(0);
        let mut ranks_end: usize = 0;
        while !listed.is_empty() {
            // Each group has a value of its own.
            require(groups.len() <= u8::MAX.into())?;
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
            let span = ranks_end..ranks_end.saturating_add(bytes as usize);
            ranks_end = span.end;
            groups.push(LadderGroup {
                moves: top,
                mtf_ranks: span,
                ladders: first..starts.len() - 1,
                decoded: OnceCell::new(),
            });
        }
        require(nibbles::is_spent(Input(mtf_ranks.get(ranks_end..).ok_or(Malformed)?)))?;
        require([tops, rises, drops].iter().all(Input::is_empty))?;
        Ok(LadderBlock { fresh, mtf_ranks, steps, starts, groups })
    }

    /// The most memory it can come to take.
    pub fn bytes(&self) -> usize {
        let rows = self.fresh.len() * FRESH_ROWS;
        let decoded = self.groups.len() * rows / STRETCH * size_of::<[u16; 64]>()
            + self.mtf_ranks.len() * size_of::<u16>();
        rows * size_of::<Row>()
            + self.mtf_ranks.len()
            + size_of_val(&self.steps[..])
            + size_of_val(&self.starts[..])
            + decoded
    }

    /// From the top down. The cell must hold a mate.
    pub(super) fn steps(&self, row: usize, lane: usize) -> Parsed<&[Step]> {
        let (own, above) = self
            .stretch(row / STRETCH)
            .get(..=row % STRETCH)
            .and_then(<[Row]>::split_last)
            .ok_or(Malformed)?;
        let moves = own.0[lane];
        let group = self.groups.iter().find(|group| group.moves == moves).ok_or(Malformed)?;
        let decoded = group.decoded.get_or_try_init(|| self.decode_group(group))?;
        let place = usize::from(decoded.before[row / STRETCH][lane])
            + above.iter().filter(|row| row.0[lane] == moves).count();
        let ladder = group.ladders.start + usize::from(decoded.ladders[place]);
        Ok(&self.steps[self.starts[ladder] as usize..self.starts[ladder + 1] as usize])
    }

    /// Empty if there is no mate near it.
    fn stretch(&self, number: usize) -> &[Row] {
        let block = self.fresh[number * STRETCH / FRESH_ROWS].as_ref();
        let rows =
            block.and_then(|block| block.rows.chunks(STRETCH).nth(number % (FRESH_ROWS / STRETCH)));
        rows.unwrap_or_default()
    }

    fn decode_group(&self, group: &LadderGroup) -> Parsed<Decoded> {
        let (before, cells) = self.count(group.moves);
        let mut mtf_ranks = Input(&self.mtf_ranks[group.mtf_ranks.clone()]);
        let (mut recent, mut ladders) = (Vec::<u16>::new(), Vec::with_capacity(cells));
        for _ in 0..cells {
            match mtf_ranks.varint::<usize>()? {
                0 => recent.push(recent.len() as u16),
                mtf_rank if mtf_rank <= recent.len() => renew(&mut recent, mtf_rank - 1),
                _ => return Err(Malformed),
            }
            ladders.push(recent[recent.len() - 1]);
        }
        require(mtf_ranks.is_empty() && recent.len() == group.ladders.len())?;
        Ok(Decoded { before, ladders })
    }

    /// The cells of one value, taken lane by lane: those before each stretch, and all.
    fn count(&self, moves: u8) -> (Vec<[u16; 64]>, usize) {
        let (mut before, mut in_lane) = (Vec::new(), [0u16; 64]);
        for number in 0..self.fresh.len() * FRESH_ROWS / STRETCH {
            before.push(in_lane);
            for row in self.stretch(number) {
                for (count, &cell) in in_lane.iter_mut().zip(&row.0) {
                    *count = count.wrapping_add((cell == moves).into());
                }
            }
        }
        let mut cells = 0;
        // A block has 2^16 cells, so only a count that no cell follows can wrap.
        let earlier_lanes = in_lane.map(|count| {
            cells += usize::from(count);
            (cells - usize::from(count)) as u16
        });
        for stretch in &mut before {
            for (count, &earlier) in stretch.iter_mut().zip(&earlier_lanes) {
                *count = count.wrapping_add(earlier);
            }
        }
        (before, cells)
    }
}

/// Moves the item that is `mtf_rank` from the end to the end.
#[inline(always)]
fn renew<T: Copy>(recent: &mut [T], mtf_rank: usize) {
    if mtf_rank > 0 {
        let last = recent.len() - 1;
        let item = recent[last - mtf_rank];
        recent.copy_within(last - mtf_rank + 1.., last - mtf_rank);
        recent[last] = item;
    }
}
