//! The options: their declarations, and the reading of their values.

use std::{env, path::PathBuf};

use clockmate_tables::Tablebase;
use vampirc_uci::UciOptionConfig;

use crate::{
    lines::excerpt,
    search::{Handicap, Searcher},
};

pub const DEFAULT_MOVE_OVERHEAD_MS: usize = 20;
pub const DEFAULT_ELO: usize = 1500;
const EMPTY: &str = "<empty>";

pub enum Setting {
    Hash {
        megabytes: usize,
    },
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    MoveOverhead {
        milliseconds: usize,
    },
    Chess960(bool),
    TablePath(Vec<PathBuf>),
    TableCache {
        megabytes: usize,
    },
    SyzygyPath(Vec<PathBuf>),
    ShowWdl(bool),
    LimitStrength(bool),
    Elo(usize),
    UseTables(bool),
    RuleOfSquare(bool),
    Coach(bool),
    /// Declared because clients look for it; its value changes nothing.
    Nothing,
}

enum Kind {
    Spin {
        default: usize,
        min: usize,
        max: usize,
        set: fn(usize) -> Setting,
    },
    /// With its default.
    Check(bool, fn(bool) -> Setting),
    Button(fn() -> Setting),
    Paths(fn(Vec<PathBuf>) -> Setting),
}

const OPTIONS: &[(&str, Kind)] = &[
    (
        "Hash",
        Kind::Spin {
            default: Searcher::DEFAULT_HASH_MEGABYTES,
            min: 1,
            max: 1 << 20,
            set: |megabytes| Setting::Hash { megabytes },
        },
    ),
    ("Clear Hash", Kind::Button(|| Setting::ClearHash)),
    ("Threads", Kind::Spin { default: 1, min: 1, max: 512, set: Setting::Threads }),
    ("Ponder", Kind::Check(false, |_| Setting::Nothing)),
    ("MultiPV", Kind::Spin { default: 1, min: 1, max: 256, set: Setting::MultiPv }),
    (
        "Move Overhead",
        Kind::Spin {
            default: DEFAULT_MOVE_OVERHEAD_MS,
            min: 0,
            max: 10_000,
            set: |milliseconds| Setting::MoveOverhead { milliseconds },
        },
    ),
    ("UCI_Chess960", Kind::Check(false, Setting::Chess960)),
    ("UCI_ShowWDL", Kind::Check(false, Setting::ShowWdl)),
    ("UCI_LimitStrength", Kind::Check(false, Setting::LimitStrength)),
    (
        "UCI_Elo",
        Kind::Spin {
            default: DEFAULT_ELO,
            min: *Handicap::ELO.start(),
            max: *Handicap::ELO.end(),
            set: Setting::Elo,
        },
    ),
    ("TablePath", Kind::Paths(Setting::TablePath)),
    (
        "TableCache",
        Kind::Spin {
            default: Tablebase::DEFAULT_CACHE_BYTES >> 20,
            min: 4,
            max: 1 << 20,
            set: |megabytes| Setting::TableCache { megabytes },
        },
    ),
    ("SyzygyPath", Kind::Paths(Setting::SyzygyPath)),
    ("Coach", Kind::Check(false, Setting::Coach)),
    ("UseTables", Kind::Check(true, Setting::UseTables)),
    ("RuleOfSquare", Kind::Check(true, Setting::RuleOfSquare)),
];

pub fn declarations() -> Vec<UciOptionConfig> {
    let declare = |(name, kind): &(&str, Kind)| {
        let (name, wide) = (name.to_string(), |number: usize| Some(number as i64));
        match *kind {
            Kind::Spin { default, min, max, .. } => UciOptionConfig::Spin {
                name,
                default: wide(default),
                min: wide(min),
                max: wide(max),
            },
            Kind::Check(default, _) => UciOptionConfig::Check { name, default: Some(default) },
            Kind::Button(_) => UciOptionConfig::Button { name },
            Kind::Paths(_) => UciOptionConfig::String { name, default: Some(EMPTY.to_owned()) },
        }
    };
    OPTIONS.iter().map(declare).collect()
}

pub fn parse(name: &str, value: &str) -> Result<Setting, String> {
    let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (name, kind) = known.ok_or_else(|| format!("unknown option: {}", excerpt(name)))?;
    let refusal = |wanted: &str| format!("{name} takes {wanted}, not \"{}\"", excerpt(value));
    match *kind {
        Kind::Spin { min, max, set, .. } => {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            number.map(set).ok_or_else(|| refusal(&format!("a number from {min} to {max}")))
        }
        Kind::Check(_, set) => {
            value.to_ascii_lowercase().parse().map(set).map_err(|_| refusal("true or false"))
        }
        Kind::Button(press) => Ok(press()),
        Kind::Paths(set) => Ok(set(paths(value))),
    }
}

fn paths(value: &str) -> Vec<PathBuf> {
    let named = env::split_paths(value.trim_matches('"'))
        .filter(|path| !path.as_os_str().is_empty() && path.as_os_str() != EMPTY);
    named.map(as_sent).collect()
}

/// A line that was not UTF-8 has been read as Latin-1. The folder may bear those very bytes.
#[cfg(unix)]
fn as_sent(path: PathBuf) -> PathBuf {
    use std::{ffi::OsString, os::unix::ffi::OsStringExt};
    let bytes: Option<Vec<u8>> =
        path.to_string_lossy().chars().map(|c| u8::try_from(c).ok()).collect();
    let raw = bytes.map(|bytes| PathBuf::from(OsString::from_vec(bytes)));
    raw.filter(|raw| !path.exists() && raw.exists()).unwrap_or(path)
}

#[cfg(not(unix))]
fn as_sent(path: PathBuf) -> PathBuf {
    path
}
