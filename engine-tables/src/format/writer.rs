//! Packs solved rows into blocks, and lays the blocks out in a file.

use std::io::{self, Read, Seek, SeekFrom, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Level, dispatch};
use shakmaty::Bitboard;
use zstd::zstd_safe::{CParameter, Strategy};

use super::{
    FRESH_ROWS, LADDER_ROWS,
    container::{self, Section},
    frames, fresh, ladders,
    sections::{self, Directory, Entry, Info, Numbering},
};
use crate::{
    Records, Rule,
    index::{Layout, Pawns, Side},
    row::Row,
    steps::Ladders,
};

/// Short matches cost more than the literals they replace. zstd's optimal parser would make fresh
/// blocks 3% smaller in six times the time. Ladders have few repeats for it to find.
const FRESH_EFFORT: &[CParameter] =
    &[CParameter::Strategy(Strategy::ZSTD_dfast), CParameter::MinMatch(7), CParameter::HashLog(12)];
const LADDER_EFFORT: &[CParameter] = &[CParameter::CompressionLevel(1), CParameter::MinMatch(7)];

/// The blocks of up to [`LADDER_ROWS`] rows.
pub(crate) struct PackedRows {
    fresh: Vec<Vec<u8>>,
    ladders: Vec<u8>,
}

impl PackedRows {
    /// So many rows are packed together, except at the end of a slice.
    pub const ROWS: usize = super::LADDER_ROWS;

    pub fn new(
        level: Level,
        rule: Rule,
        rows: &[Row],
        legal: &[Bitboard],
        ladders: &Ladders,
    ) -> io::Result<PackedRows> {
        let tree = &ladders.tree;
        let settled =
            (0..tree.len() as u32).map(|ladder| tree.top(ladder).budget).max().unwrap_or(0);
        let mut packed = PackedRows { fresh: Vec::new(), ladders: Vec::new() };
        for (rows, legal) in rows.chunks(FRESH_ROWS).zip(legal.chunks(FRESH_ROWS)) {
            let streams = dispatch!(level, simd => fresh::encode(simd, rows, legal, settled));
            packed
                .fresh
                .push(streams.map_or(Ok(Vec::new()), |streams| pack(streams, FRESH_EFFORT))?);
        }
        if rule != Rule::None && packed.fresh.iter().any(|block| !block.is_empty()) {
            packed.ladders =
                pack(dispatch!(level, simd => ladders::encode(simd, ladders)), LADDER_EFFORT)?;
        }
        Ok(packed)
    }
}

fn pack<const N: usize>(streams: [Vec<u8>; N], effort: &[CParameter]) -> io::Result<Vec<u8>> {
    frames::pack(&streams.each_ref().map(Vec::as_slice), effort)
}

/// Writes the header last, so that an unfinished file never looks like a table.
pub(crate) struct TableWriter<W> {
    output: W,
    written: u64,
    /// Of all that is written.
    checksum: crc32fast::Hasher,
    info: Info,
    name: String,
    parts: [Option<PartWriter>; 2],
}

struct PartWriter {
    slices: Vec<Pawns>,
    numbering: Numbering,
    entries: Vec<Entry>,
}

impl<W: Write + Seek> TableWriter<W> {
    pub fn new(output: W, info: Info) -> io::Result<TableWriter<W>> {
        let mut writer = TableWriter::blank(output, info);
        let sections = 2 + usize::from(info.is_promotions) + writer.parts.iter().flatten().count();
        writer.append(&vec![0; container::header_bytes(sections)])?;
        Ok(writer)
    }

    fn blank(output: W, info: Info) -> TableWriter<W> {
        let parts = Side::BOTH.map(|turn| {
            let half = Some(info.half(turn)).filter(|half| !half.is_hopeless())?;
            let (slices, numbering) = (info.slices(turn), Numbering::new(Layout::new(half).rows()));
            Some(PartWriter {
                entries: vec![Entry::default(); slices.len() * numbering.per_slice],
                slices,
                numbering,
            })
        });
        let (name, checksum) = (info.seal(), crc32fast::Hasher::new());
        TableWriter { output, written: 0, checksum, info, name, parts }
    }

    /// Flushes the output, and notes what [`TableWriter::resume`] needs.
    pub fn save(&mut self, notes: &mut impl Write) -> io::Result<()> {
        self.output.flush()?;
        (self.written, self.checksum.clone().finalize()).serialize(notes)?;
        let mut entries = self.parts.iter().flatten().flat_map(|part| &part.entries);
        entries.try_for_each(|entry| (entry.offset, entry.length, entry.checksum).serialize(notes))
    }

    /// `so_far` reads the output's file from its start. Whatever came after the notes is written again.
    pub fn resume(
        output: W,
        info: Info,
        notes: &mut impl Read,
        so_far: impl Read,
    ) -> io::Result<TableWriter<W>> {
        let mut writer = TableWriter::blank(output, info);
        let (written, checksum) = <(u64, u32)>::deserialize_reader(notes)?;
        if super::checksum_of(so_far, written)? != checksum {
            return Err(io::ErrorKind::InvalidData.into());
        }
        for entry in writer.parts.iter_mut().flatten().flat_map(|part| &mut part.entries) {
            (entry.offset, entry.length, entry.checksum) =
                BorshDeserialize::deserialize_reader(notes)?;
        }
        writer.output.seek(SeekFrom::Start(written))?;
        (writer.written, writer.checksum) =
            (written, crc32fast::Hasher::new_with_initial(checksum));
        Ok(writer)
    }

    /// Adds the rows of a slice from `first` on.
    pub fn add(
        &mut self,
        turn: Side,
        pawns: Pawns,
        first: usize,
        packed: &[PackedRows],
    ) -> io::Result<()> {
        let foreign = || io::Error::other("a slice that is not of this table");
        let mut part = self.parts[turn].take().ok_or_else(foreign)?;
        let slice = part.slices.binary_search(&pawns).map_err(|_| foreign())?;
        // The hot blocks lie together, ahead of the cold ones.
        let fresh = packed.iter().flat_map(|rows| &rows.fresh).enumerate();
        let fresh =
            fresh.map(|(at, block)| (part.numbering.fresh(slice, first + at * FRESH_ROWS), block));
        let ladders = packed.iter().map(|rows| &rows.ladders).enumerate();
        let ladders = ladders
            .map(|(at, block)| (part.numbering.ladders(slice, first + at * LADDER_ROWS), block));
        for (number, block) in fresh.chain(ladders) {
            let offset = self.append(block)?;
            part.entries[number] = Entry {
                offset,
                length: block.len() as u32,
                checksum: Entry::checksum(&self.name, turn, number, offset, block),
            };
        }
        self.parts[turn] = Some(part);
        Ok(())
    }

    /// Returns the file's length.
    pub fn finish(mut self, records: &Records) -> io::Result<u64> {
        let mut contents = vec![
            (sections::INFO, self.info.encode()),
            (sections::RECORDS, super::records::encode(records)),
        ];
        contents.extend(self.info.is_promotions.then(|| (sections::PROMOTIONS, Vec::new())));
        for turn in Side::BOTH {
            if let Some(part) = self.parts[turn].take() {
                let mut entries = Vec::new();
                part.entries.iter().for_each(|entry| entry.encode(&mut entries));
                let directory =
                    Directory { entries_offset: self.append(&entries)?, slices: part.slices };
                contents.push((sections::PARTS[turn], directory.encode()));
            }
        }
        let mut sections = Vec::new();
        for (tag, content) in &contents {
            sections.push(Section { tag: *tag, offset: self.append(content)?, content });
        }
        self.output.seek(SeekFrom::Start(0))?;
        self.output.write_all(&container::header(&sections, self.written))?;
        self.output.flush()?;
        Ok(self.written)
    }

    /// Returns where the bytes begin.
    fn append(&mut self, bytes: &[u8]) -> io::Result<u64> {
        self.output.write_all(bytes)?;
        self.checksum.update(bytes);
        self.written += bytes.len() as u64;
        Ok(self.written - bytes.len() as u64)
    }
}
