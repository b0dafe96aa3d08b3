//! `clockmate completions` and `clockmate manual`: help for shells and for `man`.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap_complete::Shell;

pub fn print_completions(shell: Shell, mut command: clap::Command) -> Result<()> {
    // The generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "clockmate", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn write_pages(folder: &Path, command: clap::Command) -> Result<()> {
    let written =
        fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
    written.with_context(|| folder.display().to_string())
}
