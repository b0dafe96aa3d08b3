//! The options: their declarations, and the reading of their values.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use clockmate_tables::Tablebase;
use vampirc_uci::UciOptionConfig;

#[cfg(feature = "spsa")]
use crate::search::{Tunable, params};
use crate::{
    files::lines::excerpt,
    search::{Handicap, Searcher},
};

pub const DEFAULT_MOVE_OVERHEAD_MS: usize = 20;
pub const DEFAULT_ELO: usize = 1500;
pub const DEFAULT_SOLVER_MEGABYTES: usize = 2048;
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
    UseNetwork(bool),
    /// `None` is the built-in network.
    EvalFile(Option<PathBuf>),
    AnalyseMode(bool),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    LogFile(Option<PathBuf>),
    Coach(bool),
    Solver(bool),
    SolverMemory {
        megabytes: usize,
    },
    #[cfg(feature = "spsa")]
    Tunable(&'static Tunable, i32),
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
    File(fn(Option<PathBuf>) -> Setting),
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
    ("UCI_AnalyseMode", Kind::Check(false, Setting::AnalyseMode)),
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
    ("OwnBook", Kind::Check(false, Setting::OwnBook)),
    ("BookFile", Kind::File(Setting::BookFile)),
    ("Coach", Kind::Check(false, Setting::Coach)),
    ("Solver", Kind::Check(false, Setting::Solver)),
    (
        "SolverMemory",
        Kind::Spin {
            default: DEFAULT_SOLVER_MEGABYTES,
            min: 16,
            max: 1 << 20,
            set: |megabytes| Setting::SolverMemory { megabytes },
        },
    ),
    ("EvalFile", Kind::File(Setting::EvalFile)),
    ("UseNNUE", Kind::Check(true, Setting::UseNetwork)),
    ("UseTables", Kind::Check(true, Setting::UseTables)),
    ("RuleOfSquare", Kind::Check(true, Setting::RuleOfSquare)),
    ("Debug Log File", Kind::File(Setting::LogFile)),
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
            Kind::File(_) | Kind::Paths(_) => {
                UciOptionConfig::String { name, default: Some(EMPTY.to_owned()) }
            }
        }
    };
    let declarations = OPTIONS.iter().map(declare);
    #[cfg(feature = "spsa")]
    let declarations =
        declarations.chain(params::ALL.iter().map(|tunable| UciOptionConfig::Spin {
            name: tunable.name.to_owned(),
            default: Some(tunable.default.into()),
            min: Some((*tunable.range.start()).into()),
            max: Some((*tunable.range.end()).into()),
        }));
    declarations.collect()
}

pub fn parse(name: &str, value: &str) -> Result<Setting, String> {
    #[cfg(feature = "spsa")]
    if let Some(tunable) =
        params::ALL.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))
    {
        return spin(tunable.name, value, &tunable.range)
            .map(|number| Setting::Tunable(tunable, number));
    }
    let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (name, kind) = known.ok_or_else(|| format!("unknown option: {}", excerpt(name)))?;
    match *kind {
        Kind::Spin { min, max, set, .. } => spin(name, value, &(min..=max)).map(set),
        Kind::Check(_, set) => value
            .to_ascii_lowercase()
            .parse()
            .map(set)
            .map_err(|_| refusal(name, "true or false", value)),
        Kind::Button(press) => Ok(press()),
        Kind::File(set) => Ok(set(named(value.trim_matches('"').into()))),
        // Quotes may be around the list, or around each folder.
        Kind::Paths(set) => {
            let parts = value.split(if cfg!(windows) { ';' } else { ':' });
            Ok(set(parts.filter_map(|part| named(part.trim_matches('"').into())).collect()))
        }
    }
}

fn spin<N: FromStr + PartialOrd + Display>(
    name: &str,
    value: &str,
    range: &RangeInclusive<N>,
) -> Result<N, String> {
    let wanted = || format!("a number from {} to {}", range.start(), range.end());
    value
        .parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| refusal(name, &wanted(), value))
}

fn refusal(name: &str, wanted: &str, value: &str) -> String {
    format!("{name} takes {wanted}, not \"{}\"", excerpt(value))
}

fn named(path: PathBuf) -> Option<PathBuf> {
    (!path.as_os_str().is_empty() && path.as_os_str() != EMPTY).then(|| as_sent(path))
}

/// A line that was not UTF-8 has been read as Windows-1252. The folder may bear those very bytes.
#[cfg(unix)]
fn as_sent(path: PathBuf) -> PathBuf {
    use std::{ffi::OsString, os::unix::ffi::OsStringExt};
    let text = path.to_string_lossy();
    let (bytes, _, has_other_letters) = encoding_rs::WINDOWS_1252.encode(&text);
    let raw = (!has_other_letters).then(|| PathBuf::from(OsString::from_vec(bytes.into_owned())));
    raw.filter(|raw| !path.exists() && raw.exists()).unwrap_or(path)
}

#[cfg(not(unix))]
fn as_sent(path: PathBuf) -> PathBuf {
    path
}
