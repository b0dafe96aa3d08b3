//! Reads `.gz`, `.zst` and `.zip` files as streams.

use std::{
    io::{self, ErrorKind, Read, Seek},
    path::Path,
};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

/// What is wanted of a zip file, which may hold other things too.
#[derive(Clone, Copy)]
pub enum Texts {
    Games,
    Positions,
}

impl Texts {
    fn endings(self) -> &'static [&'static str] {
        match self {
            Texts::Games => &["pgn"],
            Texts::Positions => &["epd", "fen", "csv"],
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum PackingFault {
    #[error("a .{0} file must be unpacked first; .gz, .zst and .zip need not")]
    Unsupported(String),
    #[error("it holds no .{} file", .0.join(" or ."))]
    NoText(&'static [&'static str]),
}

fn ending(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Passes on each text in `file`, unpacked as its `name` says, with its own name if it has one.
/// The outer error is the file's, and the inner one `visit`'s.
pub fn unpack<E>(
    name: &Path,
    mut file: impl Read + Seek,
    texts: Texts,
    mut visit: impl FnMut(Option<&str>, &mut dyn Read) -> Result<(), E>,
) -> io::Result<Result<(), E>> {
    Ok(match ending(name).as_str() {
        "gz" => visit(None, &mut MultiGzDecoder::new(file)),
        "zst" => visit(None, &mut zstd::Decoder::new(file)?),
        "zip" => {
            let mut archive = ZipArchive::new(file)?;
            for member in members(&archive, texts)? {
                if let Err(error) = visit(Some(&member), &mut archive.by_name(&member)?) {
                    return Ok(Err(error));
                }
            }
            Ok(())
        }
        other @ ("bz2" | "xz" | "7z" | "rar") => {
            return Err(io::Error::new(
                ErrorKind::Unsupported,
                PackingFault::Unsupported(other.to_owned()),
            ));
        }
        _ => visit(None, &mut file),
    })
}

/// Those with a fitting name, or else the only one.
fn members(archive: &ZipArchive<impl Read + Seek>, texts: Texts) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for name in archive.file_names() {
        names.push(name?.into_owned());
    }
    // macOS adds a record of each file under the same name.
    names.retain(|name| !name.ends_with('/') && !name.starts_with("__MACOSX/"));
    if names.len() > 1 {
        names.retain(|name| texts.endings().contains(&ending(Path::new(name)).as_str()));
    }
    let none = || io::Error::other(PackingFault::NoText(texts.endings()));
    if names.is_empty() { Err(none()) } else { Ok(names) }
}
