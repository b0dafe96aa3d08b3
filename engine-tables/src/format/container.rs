//! The header: magic number, version, and a checksummed list of tagged sections.

use super::bytes::{Input, span};
use crate::Damage;

/// The high bit and the line end show up a transfer in text mode.
const MAGIC: [u8; 8] = *b"\x89DTM50\r\n";
const VERSION: u32 = 1;

const FIXED_BYTES: usize = 24;
const SECTION_BYTES: usize = 24;

/// A reader must know every tag that begins with a capital, and may skip the others.
pub(super) type Tag = [u8; 4];

pub(super) struct Section<'a> {
    pub tag: Tag,
    pub offset: u64,
    pub content: &'a [u8],
}

pub(super) fn header_bytes(sections: usize) -> usize {
    FIXED_BYTES + sections * SECTION_BYTES + size_of::<u32>()
}

pub(super) fn header(sections: &[Section], file_bytes: u64) -> Vec<u8> {
    let mut header = Vec::from(MAGIC);
    header.extend(VERSION.to_le_bytes());
    header.extend((sections.len() as u32).to_le_bytes());
    header.extend(file_bytes.to_le_bytes());
    for section in sections {
        header.extend(section.tag);
        header.extend(crc32fast::hash(section.content).to_le_bytes());
        header.extend(section.offset.to_le_bytes());
        header.extend((section.content.len() as u64).to_le_bytes());
    }
    header.extend(crc32fast::hash(&header).to_le_bytes());
    header
}

/// A file's sections, each checked against its checksum.
pub(super) fn sections<'a>(file: &'a [u8], known: &[Tag]) -> Result<Vec<Section<'a>>, Damage> {
    if !file.starts_with(&MAGIC) {
        return Err(if MAGIC.starts_with(file) { Damage::Truncated } else { Damage::Foreign });
    }
    let cut = |_| Damage::Truncated;
    let mut input = Input(&file[MAGIC.len()..]);
    match input.u32().map_err(cut)? {
        VERSION => {}
        0 => return Err(Damage::Malformed("the header")),
        version => return Err(Damage::Newer(format!("format version {version}"))),
    }
    let count = input.u32().map_err(cut)? as usize;
    let file_bytes = input.u64().map_err(cut)?;
    let mut list = Input(input.take(count.saturating_mul(SECTION_BYTES)).map_err(cut)?);
    let checked = &file[..file.len() - input.0.len()];
    if input.u32().map_err(cut)? != crc32fast::hash(checked) {
        return Err(Damage::Checksum("the header"));
    }
    match (file.len() as u64).cmp(&file_bytes) {
        std::cmp::Ordering::Less => return Err(Damage::Truncated),
        std::cmp::Ordering::Greater => return Err(Damage::Malformed("its length")),
        std::cmp::Ordering::Equal => {}
    }

    let malformed = |_| Damage::Malformed("the header");
    let mut sections = Vec::new();
    while !list.is_empty() {
        let tag: Tag = list.array().map_err(malformed)?;
        let checksum = list.u32().map_err(malformed)?;
        let offset = list.u64().map_err(malformed)?;
        let length = list.u64().map_err(malformed)?;
        let content = span(file, offset, length).map_err(malformed)?;
        if tag[0].is_ascii_uppercase() && !known.contains(&tag) {
            return Err(Damage::Newer(format!("section {}", tag.escape_ascii())));
        }
        if crc32fast::hash(content) != checksum {
            return Err(Damage::Checksum("a section"));
        }
        sections.push(Section { tag, offset, content });
    }
    Ok(sections)
}
