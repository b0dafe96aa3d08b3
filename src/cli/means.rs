//! What the commands that look beyond the tables may use, and how they show that work.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use clockmate_tables::Rule;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Shared, parse_size, tell};
use crate::{
    analysis::verdict::News,
    search::{Library, Syzygy},
    system::machine,
};

#[derive(clap::Args, Clone)]
pub struct Means {
    /// A folder of Syzygy tables; may be repeated
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
    /// The memory for positions that are solved on the spot, such as 4GiB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

impl Means {
    pub fn library(&self, shared: &Shared) -> Result<Arc<Library>> {
        let mut syzygy = Syzygy::new();
        for folder in &self.syzygy {
            let added = syzygy
                .add_folder(folder)
                .with_context(|| format!("cannot read the Syzygy files in {}", folder.display()))?;
            for (path, error) in added.refused {
                tell(format_args!("left out the Syzygy file {}: {error}", path.display()));
            }
            if added.files == 0 {
                tell(format_args!("{} holds no Syzygy file", folder.display()));
            }
        }
        Ok(Arc::new(Library::new(shared.open_tables(Rule::Fifty)?, syzygy)))
    }

    pub fn memory(&self) -> u64 {
        const IF_NOT_TOLD: u64 = 2 << 30;
        self.memory
            .unwrap_or_else(|| machine::available_memory().map_or(IF_NOT_TOLD, |free| free / 2))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// On a terminal: the verdict so far, and the slices of the attempt at hand.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Result<Progress> {
        let style =
            ProgressStyle::with_template("{elapsed} {prefix} {wide_bar} {pos}/{len} slices")?;
        Ok(Progress(ProgressBar::new(0).with_style(style)))
    }

    pub fn show(&self, news: News) {
        match news {
            News::Verdict(verdict) => self.0.set_prefix(format!("So far: {}", verdict.headline())),
            News::Slices(solved, slices) => {
                self.0.set_length(slices as u64);
                self.0.set_position(solved as u64);
            }
            News::Trouble(trouble) => self.0.suspend(|| tell(trouble)),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
