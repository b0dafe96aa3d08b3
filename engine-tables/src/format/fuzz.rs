//! Fuzzes the reader behind its checksums: each forged file has them all right.
//! `CLOCKMATE_FUZZ_ROUNDS` makes the run longer.

use std::{env, fs};

use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, fen::Fen};

use super::{
    container::{self, Section},
    frames,
    sections::{self, Directory, Entry, Info, Numbering},
    table_path,
};
use crate::{
    Coverage, Error, Material, Rule, Tablebase,
    index::{Layout, Side},
};

const ROOK: &[u8] = include_bytes!("../../tests/fixtures/version-1/KRvK.dtm50");
const PAWN: &[u8] = include_bytes!("../../tests/fixtures/version-1/KPvK.dtm50");

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    // One flipped bit in the body is what most often gets past the decoders.
    if random.bool() && !bytes.is_empty() {
        let at = random.usize(..bytes.len());
        bytes[at] ^= 1 << random.u8(..8);
        return;
    }
    for _ in 0..random.usize(1..4) {
        // Lengths and counts come first, so the front gets more than its share.
        let at = random.usize(..=bytes.len()) >> random.u32(..8);
        match (random.u8(..8), bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) | (_, None) => bytes.insert(at, random.u8(..)),
            (2, Some(byte)) => *byte = [0, 1, 127, 128, 255][random.usize(..5)],
            (3 | 4, Some(byte)) => *byte ^= 1 << random.u8(..8),
            (_, Some(byte)) => *byte = random.u8(..),
        }
    }
}

/// Changes one section, or the content of one block, and seals the file again.
fn forge(sound: &[u8], material: Material, random: &mut Rng) -> Vec<u8> {
    let mut file = sound.to_vec();
    let mut sections = container::sections(sound, &sections::KNOWN).unwrap();
    let mut changed;
    if random.u8(..4) == 0 {
        let section = random.choice(&mut sections).unwrap();
        changed = section.content.to_vec();
        mutate(&mut changed, random);
        *section = Section { tag: section.tag, offset: file.len() as u64, content: &changed };
        file.extend(&changed);
    } else {
        let find = |tag| sections.iter().find(|section| section.tag == tag).unwrap().content;
        let half =
            Info::decode(find(sections::INFO), material, Rule::Fifty).unwrap().half(Side::Winner);
        let directory = Directory::decode(find(sections::PARTS[Side::Winner]), half).unwrap();
        let number = random
            .usize(..directory.slices.len() * Numbering::new(Layout::new(half).rows()).per_slice);
        let at = directory.entries_offset as usize + number * Entry::BYTES;
        let old = Entry::decode(&sound[at..]).unwrap();
        let mut content = frames::unpack(&sound[old.offset as usize..][..old.length as usize])
            .unwrap_or_default();
        mutate(&mut content, random);

        let (offset, block) = (file.len() as u64, zstd::bulk::compress(&content, 1).unwrap());
        let checksum = Entry::checksum(&material.to_string(), Side::Winner, number, offset, &block);
        let mut entry = Vec::new();
        Entry { offset, length: block.len() as u32, checksum }.encode(&mut entry);
        file[at..][..Entry::BYTES].copy_from_slice(&entry);
        file.extend(block);
    }
    let header = container::header(&sections, file.len() as u64);
    file[..header.len()].copy_from_slice(&header);
    file
}

#[test]
fn forged_files_never_crash_the_reader() {
    let rounds = env::var("CLOCKMATE_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Rng::with_seed(1));
    let tables = [
        ("KRvK", ROOK, "8/8/8/4k3/8/8/8/RK6 b - - 60 1"),
        ("KPvK", PAWN, "8/8/8/8/8/k7/2PK4/8 w - - 94 1"),
    ];
    let (mut malformed, mut wrong) = (0, 0);
    for (seed, (name, sound, fen)) in (0..rounds).zip(tables.into_iter().cycle()) {
        let material = name.parse().unwrap();
        fs::write(
            table_path(folder.path(), material, Rule::Fifty),
            forge(sound, material, &mut random),
        )
        .unwrap();
        let mut tables = Tablebase::new();
        tables.add_built_in(
            "KQvK".parse().unwrap(),
            include_bytes!("../../tests/fixtures/version-1/KQvK.dtm50"),
        );
        tables.add_folder(folder.path()).unwrap();

        let position: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let _ = (
            tables.ladder(&position),
            tables.ranked_moves(&position),
            tables.line(&position).map(Iterator::count),
        );
        match tables.verify(material, Coverage::Sample { positions: 500, seed }) {
            Err(Error::Damaged { .. }) => malformed += 1,
            Err(Error::Inconsistent { .. }) => wrong += 1,
            _ => {}
        }
        drop(tables);
        fs::write(table_path(folder.path(), material, Rule::Fifty), sound).unwrap();
    }
    // The forgeries get past the checksums, and some past the decoders too.
    assert!(malformed > rounds / 10 && wrong > 0, "{malformed}, {wrong}");
}
