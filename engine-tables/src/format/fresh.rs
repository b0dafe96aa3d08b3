//! Blocks of values at clock 0. Each row is told as its differences from a forecast made of
//! earlier rows.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use shakmaty::Bitboard;

use super::{Parsed, bytes::Input, frames, nibbles, require};
use crate::{
    index::Side,
    row::{Cells, NO_MATE, Row},
};

/// How a forecast is made from the rows so many back. The innermost man's square is one row
/// further along a rank, and eight along a file.
#[derive(Clone, Copy)]
enum Method {
    Copy(usize),
    /// The first plus the second less the third, kept between the first two.
    Slope([usize; 3]),
    Median([usize; 3]),
}

const METHODS: [Method; 16] = [
    Method::Copy(1),
    Method::Copy(8),
    Method::Copy(2),
    Method::Copy(7),
    Method::Copy(9),
    Method::Copy(16),
    Method::Copy(64),
    Method::Copy(3),
    Method::Slope([1, 8, 9]),
    Method::Slope([1, 64, 65]),
    Method::Slope([8, 64, 72]),
    Method::Median([1, 8, 7]),
    Method::Median([1, 8, 64]),
    Method::Median([1, 2, 8]),
    Method::Median([7, 8, 9]),
    Method::Median([8, 16, 1]),
];

/// Beside the method's number in a row's head: the forecast is wrong about which lanes hold a
/// mate, or about a mate's length.
const HAS_FLIPS: u8 = 16;
const HAS_DIFFERENCES: u8 = 32;

/// Added to differences, so that the small ones of either sign fit in a nibble.
const BIAS: u8 = 7;

pub(crate) struct FreshBlock {
    /// From this budget up, every cell has its value at clock 0.
    pub settled: u8,
    /// Illegal cells hold their side's neutral value.
    pub rows: Vec<Row>,
}

impl FreshBlock {
    /// `row` is its number in the slice.
    #[inline]
    pub fn cell(&self, row: usize, lane: usize) -> u8 {
        self.rows[row % super::FRESH_ROWS].0[lane]
    }
}

/// The rows so far as forecasts see them, behind a blank one. Where a lane is illegal or has
/// no mate, it keeps what was forecast for it.
struct Past {
    mates: Vec<Bitboard>,
    cells: Vec<Row>,
}

impl Past {
    fn new(rows: usize) -> Past {
        let mut past =
            Past { mates: Vec::with_capacity(rows + 1), cells: Vec::with_capacity(rows + 1) };
        past.push(Bitboard::EMPTY, Row::ZERO);
        past
    }

    #[inline(always)]
    fn push(&mut self, mates: Bitboard, cells: Row) {
        self.mates.push(mates);
        self.cells.push(cells);
    }

    #[inline(always)]
    fn repeat(&mut self) {
        let last = self.mates.len() - 1;
        self.push(self.mates[last], self.cells[last]);
    }

    #[inline(always)]
    fn back<S: Simd>(&self, simd: S, distance: usize) -> (Bitboard, u8x64<S>) {
        let at = self.mates.len().saturating_sub(distance);
        (self.mates[at], self.cells[at].load(simd))
    }

    #[inline(always)]
    fn forecast<S: Simd>(&self, simd: S, method: Method) -> (Bitboard, u8x64<S>) {
        let [first, second, third] = match method {
            Method::Copy(distance) => return self.back(simd, distance),
            Method::Slope(distances) | Method::Median(distances) => distances,
        };
        let (a, b, c) = (self.back(simd, first), self.back(simd, second), self.back(simd, third));
        let (low, high) = (a.1.min(b.1), a.1.max(b.1));
        let median = c.1.max(low).min(high);
        match method {
            Method::Slope(_) => (a.0 & b.0 | (a.0 | b.0) & !c.0, low + high - median),
            _ => (a.0 & b.0 | (a.0 | b.0) & c.0, median),
        }
    }

    /// The method whose mistakes look cheapest to tell; the first of equals.
    #[inline(always)]
    fn best_method<S: Simd>(&self, legal: Bitboard, mates: Bitboard, cells: u8x64<S>) -> usize {
        let (mut least_cost, mut best) = (usize::MAX, 0);
        for (number, method) in METHODS.into_iter().enumerate() {
            let (expected_mates, expected) = self.forecast(cells.simd, method);
            let mut cost = 4 * (legal & (mates ^ expected_mates)).count();
            if mates.any() {
                let error = cells.max(expected) - cells.min(expected);
                cost += 3 * (mates & !error.lanes_holding(0)).count()
                    + (mates & !error.saturating_sub(1).lanes_holding(0)).count()
                    + (mates & !error.saturating_sub(2).lanes_holding(0)).count();
            }
            if cost < least_cost {
                (least_cost, best) = (cost, number);
                if cost == 0 {
                    break;
                }
            }
        }
        best
    }
}

/// The streams of a block, or `None` if it holds no mate.
#[inline(always)]
pub(super) fn encode<S: Simd>(
    simd: S,
    rows: &[Row],
    legal: &[Bitboard],
    settled: u8,
) -> Option<[Vec<u8>; 4]> {
    let mut mates = Bitboard::EMPTY;
    for (row, &legal) in rows.iter().zip(legal) {
        mates |= legal & !row.load(simd).lanes_holding(NO_MATE);
    }
    if mates.is_empty() {
        return None;
    }
    let (mut heads, mut flips, mut differences) = (vec![settled], Vec::new(), Vec::new());
    let mut past = Past::new(rows.len());
    for (row, &legal) in rows.iter().zip(legal) {
        if legal.is_empty() {
            past.repeat();
            continue;
        }
        let cells = row.load(simd);
        let mates = legal & !cells.lanes_holding(NO_MATE);

        let method = past.best_method(legal, mates, cells);
        let (expected_mates, expected) = past.forecast(simd, METHODS[method]);
        let flipped = legal & (mates ^ expected_mates);
        let mut head = method as u8;
        if flipped.any() {
            head |= HAS_FLIPS;
            flips.extend(flipped.0.to_le_bytes());
        }
        if mates.intersects(cells.lanes_unlike(expected)) {
            head |= HAS_DIFFERENCES;
            (cells - expected + BIAS).append(mates, &mut differences);
        }
        heads.push(head);
        past.push(expected_mates ^ flipped, Row::of(expected.replacing(mates, cells)));
    }
    let [pairs, escaped] = nibbles::pack(simd, &differences);
    Some([heads, flips, pairs, escaped])
}

#[inline(always)]
pub(super) fn decode<S: Simd>(
    simd: S,
    content: &[u8],
    legal: &[Bitboard],
    turn: Side,
) -> Parsed<FreshBlock> {
    let [mut heads, mut flips, pairs, escaped] = frames::streams(content)?;
    let differences = nibbles::unpack(simd, pairs, escaped)?;
    let mut differences = Input(&differences);
    let settled = heads.u8()?;

    let illegal = u8x64::splat(simd, turn.illegal_cell());
    let mut rows = Vec::with_capacity(legal.len());
    let mut past = Past::new(legal.len());
    for &legal in legal {
        if legal.is_empty() {
            rows.push(Row::of(illegal));
            past.repeat();
            continue;
        }
        let head = heads.u8()?;
        require(head < 2 * HAS_DIFFERENCES)?;
        let (mut mates, mut cells) = past.forecast(simd, METHODS[usize::from(head % HAS_FLIPS)]);
        if head & HAS_FLIPS != 0 {
            mates ^= Bitboard(flips.u64()?);
        }
        let held = mates & legal;
        if head & HAS_DIFFERENCES != 0 {
            let packed = take_cells(simd, &mut differences, held.count())? - BIAS;
            cells += packed.expand(mask8x64::from_bitmask(simd, held.0));
        }
        rows.push(Row::of((illegal | u8x64::marking(simd, legal)).replacing(held, cells)));
        past.push(mates, Row::of(cells));
    }
    require(heads.is_empty() && flips.is_empty() && nibbles::is_spent(differences))?;
    Ok(FreshBlock { settled, rows })
}

/// The next `count` bytes, at the front of a vector.
#[inline(always)]
fn take_cells<S: Simd>(simd: S, input: &mut Input, count: usize) -> Parsed<u8x64<S>> {
    let ahead = input.0.first_chunk::<64>();
    let taken = input.take(count)?;
    if let Some(ahead) = ahead {
        return Ok(u8x64::load_array_ref(simd, ahead));
    }
    let mut padded = Row::ZERO;
    padded.0[..count].copy_from_slice(taken);
    Ok(padded.load(simd))
}
