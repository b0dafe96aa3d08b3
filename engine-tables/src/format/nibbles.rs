//! Small numbers two to a byte. zstd's Huffman code spends at least a bit on each byte, and
//! sees no link between neighbours; pairs mend both.

use fearless_simd::{prelude::*, u8x64};

use super::{Parsed, bytes::Input, require};
use crate::row::Cells;

/// Stands for a number that is kept whole in a stream of its own.
const ESCAPE: u8 = 15;

/// The pairs, the first of each in the low half, and the escaped numbers.
#[inline(always)]
pub(super) fn pack<S: Simd>(simd: S, numbers: &[u8]) -> [Vec<u8>; 2] {
    let (pairs, odd) = numbers.as_chunks();
    let pairs = pairs.iter().map(|&[low, high]: &[u8; 2]| low.min(ESCAPE) | high.min(ESCAPE) << 4);
    let mut pairs: Vec<u8> = pairs.collect();
    pairs.extend(odd.iter().map(|&last| last.min(ESCAPE)));

    let (mut escaped, (vectors, rest)) = (Vec::new(), numbers.as_chunks());
    for vector in vectors {
        let vector = u8x64::load_array_ref(simd, vector);
        vector.append(vector.min(u8x64::splat(simd, ESCAPE)).lanes_holding(ESCAPE), &mut escaped);
    }
    escaped.extend(rest.iter().filter(|&&number| number >= ESCAPE));
    [pairs, escaped]
}

/// An odd count of numbers comes back with a 0 behind it.
#[inline(always)]
pub(super) fn unpack<S: Simd>(simd: S, pairs: Input, mut escaped: Input) -> Parsed<Vec<u8>> {
    let count = 2 * pairs.0.len();
    let mut numbers = vec![0; count.next_multiple_of(64)];
    for (two, pair) in numbers.as_chunks_mut().0.iter_mut().zip(pairs.0) {
        *two = [pair & 15, pair >> 4];
    }
    for vector in numbers.as_chunks_mut().0 {
        for lane in u8x64::load_array_ref(simd, vector).lanes_holding(ESCAPE) {
            vector[lane as usize] = escaped.u8()?;
        }
    }
    require(escaped.is_empty())?;
    numbers.truncate(count);
    Ok(numbers)
}

/// Whether all numbers have been read, but for the padding.
pub(super) fn is_spent(numbers: Input) -> bool {
    matches!(numbers.0, [] | [0])
}
