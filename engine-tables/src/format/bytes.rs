//! Little-endian numbers and varints, read without ever running off the end.

use super::{Malformed, Parsed};

/// The bytes not yet read.
#[derive(Clone, Copy)]
pub(super) struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.0.split_off(..count).ok_or(Malformed)
    }

    #[inline(always)]
    pub fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or(Malformed)?;
        self.0 = rest;
        Ok(*array)
    }

    #[inline(always)]
    pub fn u8(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u32(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline(always)]
    pub fn u64(&mut self) -> Parsed<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Seven bits a byte, the lowest first; the top bit says that more follow.
    #[inline(always)]
    pub fn varint<T: TryFrom<u64>>(&mut self) -> Parsed<T> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.u8()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| Malformed);
            }
        }
        Err(Malformed)
    }

    pub fn text(&mut self) -> Parsed<&'a str> {
        let length = self.varint()?;
        str::from_utf8(self.take(length)?).map_err(|_| Malformed)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[inline(always)]
pub(super) fn put_varint(output: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        output.push(number as u8 | 0x80);
        number >>= 7;
    }
    output.push(number as u8);
}

pub(super) fn put_text(output: &mut Vec<u8>, text: &str) {
    put_varint(output, text.len() as u64);
    output.extend(text.bytes());
}

/// `length` bytes at `offset`, if the file has them.
pub(super) fn span(file: &[u8], offset: u64, length: u64) -> Parsed<&[u8]> {
    let size = |number: u64| usize::try_from(number).map_err(|_| Malformed);
    Input(file.get(size(offset)?..).ok_or(Malformed)?).take(size(length)?)
}
