//! Small numbers two to a byte. zstd's Huffman code spends at least a bit on each byte, and
//! sees no link between neighbours; pairs mend both.

use super::{Parsed, bytes::Input, require};

/// Stands for a number that is kept whole in a stream of its own.
const ESCAPE: u8 = 15;

/// The pairs, the first of each in the low half, and the escaped numbers.
pub(super) fn pack(numbers: &[u8]) -> [Vec<u8>; 2] {
    let (pairs, odd) = numbers.as_chunks();
    let pairs = pairs.iter().map(|&[low, high]: &[u8; 2]| low.min(ESCAPE) | high.min(ESCAPE) << 4);
    let pairs = pairs.chain(odd.iter().map(|&last| last.min(ESCAPE)));
    [pairs.collect(), numbers.iter().copied().filter(|&number| number >= ESCAPE).collect()]
}

/// An odd count of numbers comes back with a 0 behind it.
#[inline(always)]
pub(super) fn unpack(pairs: Input, mut escaped: Input) -> Parsed<Vec<u8>> {
    let mut numbers = vec![[0; 2]; pairs.0.len()];
    for (two, pair) in numbers.iter_mut().zip(pairs.0) {
        *two = [pair & 15, pair >> 4];
    }
    let mut numbers = numbers.into_flattened();
    let mut from = 0;
    while let Some(skipped) = memchr::memchr(ESCAPE, &numbers[from..]) {
        numbers[from + skipped] = escaped.u8()?;
        from += skipped + 1;
    }
    require(escaped.is_empty())?;
    Ok(numbers)
}

/// Whether all numbers have been read, but for the padding.
pub(super) fn is_spent(numbers: Input) -> bool {
    matches!(numbers.0, [] | [0])
}
