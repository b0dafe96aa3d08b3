//! The files of games that `review` and `digest` read.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::{is_broken_pipe, tell, text_file};
use crate::{
    files::{Texts, lines},
    pgn::{Found, Passage, Reader},
};

#[derive(clap::Args)]
pub struct Games {
    /// The games, which may be packed as .gz, .zst or .zip; - is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// The files' encoding, such as windows-1251 [default: UTF-8, or else Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = lines::encoding_named)]
    encoding: Option<&'static Encoding>,
}

/// Where a game was found.
pub struct Place<'a> {
    /// In one series over all files, from 1.
    pub number: u64,
    pub file: &'a str,
    /// What messages about it begin with.
    pub prefix: &'a str,
}

impl Games {
    pub fn new(files: Vec<PathBuf>, encoding: Option<&'static Encoding>) -> Games {
        Games { files, encoding }
    }

    /// One bad file does not cost the others their turn: the inner error, which counts such files,
    /// is for when all is printed.
    pub fn read(&self, mut visit: impl FnMut(Place, Found) -> Result<()>) -> Result<Result<()>> {
        let (mut number, mut failed) = (0, 0);
        for path in &self.files {
            let before = number;
            let read = text_file::read(path, Texts::Games, |file, text| {
                let is_only_text = self.files.len() == 1 && path.display().to_string() == file;
                let prefix = &if is_only_text { String::new() } else { format!("{file}: ") };
                for entry in Reader::new(lines::of_file(text, self.encoding)) {
                    match entry.with_context(|| file.to_owned())? {
                        Passage::Game(found) => {
                            number += 1;
                            visit(Place { number, file, prefix }, *found)?;
                        }
                        Passage::Stray { line } => tell(format_args!(
                            "{prefix}line {line}: text outside any game is left out"
                        )),
                    }
                }
                Ok(())
            });
            let read = read.and_then(|()| {
                ensure!(number > before, "{} holds no game", path.display());
                Ok(())
            });
            match read {
                Err(error) if self.files.len() > 1 && !is_broken_pipe(&error) => {
                    failed += 1;
                    tell(format_args!("{error:#}"));
                }
                other => other?,
            }
        }
        Ok(match failed {
            0 => Ok(()),
            _ => Err(anyhow::anyhow!("{failed} of {} files could not be read", self.files.len())),
        })
    }
}
