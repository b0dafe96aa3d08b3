//! The tables for C. `include/clockmate_tb.h` is generated from this crate.

#![expect(unsafe_code, reason = "exported names, and one string from C")]

mod failure;
mod types;

use std::{
    env,
    ffi::{CStr, c_char},
    mem::MaybeUninit,
};

use clockmate_tables::Tablebase;
use shakmaty::Chess;

pub use self::{
    failure::Status,
    types::{CM_MAX_MOVES, CM_MAX_RUNS, Ladder, Move, Moves, Position, Run, Value},
};
use self::{
    failure::{Failure, given, guarded},
    types::padded,
};

/// A set of tables, each opened on first use.
pub struct Tables(Tablebase);

/// Opens the built-in tables, to four men, and those in `folders`.
///
/// `folders` is UTF-8, parted by ':' (';' on Windows), and may be null or empty. `cache_bytes`
/// bounds the unpacked blocks that are kept; 0 means 64 MiB.
///
/// # Safety
///
/// Unless it is null, `folders` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cm_open(
    folders: *const c_char,
    cache_bytes: usize,
    result: Option<&mut MaybeUninit<Box<Tables>>>,
) -> Status {
    // SAFETY: the caller promises it.
    let folders = if folders.is_null() { c"" } else { unsafe { CStr::from_ptr(folders) } };
    guarded(result, || {
        let folders = folders.to_str().map_err(|_| {
            Failure::new(Status::CmBadArgument, format!("{folders:?} is not UTF-8"))
        })?;
        let mut tables = Tablebase::new();
        clockmate_built_in::add_to(&mut tables);
        if cache_bytes > 0 {
            tables.set_cache_bytes(cache_bytes);
        }
        for folder in env::split_paths(folders).filter(|path| !path.as_os_str().is_empty()) {
            tables.add_folder(folder)?;
        }
        Ok(Box::new(Tables(tables)))
    })
}

/// Frees them, once no thread uses them any more. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn cm_close(tables: Option<Box<Tables>>) {
    drop(tables);
}

/// The most men in any of the tables, kings included; 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn cm_max_men(tables: Option<&Tables>) -> u32 {
    tables.map_or(0, |tables| tables.0.max_men() as u32)
}

/// The value at the position's own clock. Repetitions are not considered.
#[unsafe(no_mangle)]
pub extern "C" fn cm_probe(
    tables: Option<&Tables>,
    position: Option<&Position>,
    result: Option<&mut MaybeUninit<Value>>,
) -> Status {
    ask(tables, position, result, |tables, position| Ok(tables.probe(position)?.into()))
}

/// Every legal move with its value, best first. Playing the first each time mates in time.
#[unsafe(no_mangle)]
pub extern "C" fn cm_rank_moves(
    tables: Option<&Tables>,
    position: Option<&Position>,
    result: Option<&mut MaybeUninit<Moves>>,
) -> Status {
    ask(tables, position, result, |tables, position| {
        let ranked = tables.ranked_moves(position)?;
        Ok(Moves { count: ranked.len(), moves: padded(&ranked) })
    })
}

/// The value at every clock, as runs of equal value.
#[unsafe(no_mangle)]
pub extern "C" fn cm_read_ladder(
    tables: Option<&Tables>,
    position: Option<&Position>,
    result: Option<&mut MaybeUninit<Ladder>>,
) -> Status {
    ask(tables, position, result, |tables, position| {
        let ladder = tables.ladder(position)?;
        Ok(Ladder { count: ladder.runs().len(), runs: padded(ladder.runs()) })
    })
}

/// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the
/// thread's next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn cm_message() -> *const c_char {
    failure::message()
}

fn ask<T>(
    tables: Option<&Tables>,
    position: Option<&Position>,
    result: Option<&mut MaybeUninit<T>>,
    question: impl FnOnce(&Tablebase, &Chess) -> clockmate_tables::Result<T>,
) -> Status {
    guarded(result, || {
        Ok(question(&given(tables, "tables")?.0, &given(position, "position")?.chess()?)?)
    })
}
