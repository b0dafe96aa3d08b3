//! A block is one zstd frame holding a few streams of bytes.

use std::{cell::RefCell, io};

use zstd::zstd_safe::{
    self, CCtx, CParameter, DCtx, InBuffer, OutBuffer, ResetDirective, zstd_sys::ZSTD_EndDirective,
};

use super::{
    Malformed, Parsed,
    bytes::{Input, put_varint},
    require,
};

/// No block of ladders comes near this; it bounds what a forged frame can make us allocate.
const LARGEST_CONTENT: u64 = 32 << 20;

thread_local! {
    static COMPRESSOR: RefCell<CCtx<'static>> = RefCell::new(CCtx::create());
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

/// The content is the streams' lengths, then the streams.
pub(super) fn pack(streams: &[&[u8]], effort: &[CParameter]) -> io::Result<Vec<u8>> {
    let mut lengths = Vec::new();
    for stream in streams {
        put_varint(&mut lengths, stream.len() as u64);
    }
    let pieces = || std::iter::once(&lengths[..]).chain(streams.iter().copied());
    let content: usize = pieces().map(<[u8]>::len).sum();
    let mut frame = Vec::with_capacity(pieces().map(|p| zstd_safe::compress_bound(p.len())).sum());

    let compressed = COMPRESSOR.with_borrow_mut(|context| {
        context.reset(ResetDirective::SessionAndParameters)?;
        for &parameter in effort {
            context.set_parameter(parameter)?;
        }
        context.set_pledged_src_size(Some(content as u64))?;
        let mut output = OutBuffer::around(&mut frame);
        for (number, piece) in pieces().enumerate() {
            // A flush after each stream gives it a Huffman code of its own.
            let directive = match number {
                0 => ZSTD_EndDirective::ZSTD_e_continue,
                last if last == streams.len() => ZSTD_EndDirective::ZSTD_e_end,
                _ => ZSTD_EndDirective::ZSTD_e_flush,
            };
            let mut input = InBuffer::around(piece);
            while context.compress_stream2(&mut output, &mut input, directive)? > 0 && number > 0 {}
        }
        Ok(())
    });
    compressed.map_err(|code| io::Error::other(zstd_safe::get_error_name(code)))?;
    frame.shrink_to_fit();
    Ok(frame)
}

pub(super) fn unpack(frame: &[u8]) -> Parsed<Vec<u8>> {
    let size = zstd_safe::get_frame_content_size(frame).ok().flatten();
    let size = size.filter(|&size| size <= LARGEST_CONTENT).ok_or(Malformed)?;
    let mut content = Vec::with_capacity(size as usize);
    DECOMPRESSOR
        .with_borrow_mut(|context| context.decompress(&mut content, frame))
        .map_err(|_| Malformed)?;
    Ok(content)
}

pub(super) fn streams<const N: usize>(content: &[u8]) -> Parsed<[Input<'_>; N]> {
    let mut input = Input(content);
    let mut lengths = [0; N];
    for length in &mut lengths {
        *length = input.varint()?;
    }
    let mut streams = [Input(&[]); N];
    for (stream, length) in streams.iter_mut().zip(lengths) {
        *stream = Input(input.take(length)?);
    }
    require(input.is_empty())?;
    Ok(streams)
}
