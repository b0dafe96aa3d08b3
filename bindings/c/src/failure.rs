//! Errors and panics as codes, with a message for each thread.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    mem::MaybeUninit,
    panic::{self, AssertUnwindSafe},
};

use clockmate_tables::Error;

/// Later versions may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    CmOk = 0,
    /// The position's table is missing, or it has castling rights or too many men.
    CmNotInTables = 1,
    CmBadPosition = 2,
    /// A null pointer, or a path that is not UTF-8.
    CmBadArgument = 3,
    /// The system refused a folder or a file.
    CmUnreadable = 4,
    /// A file is not the sound table that its name promises.
    CmDamaged = 5,
    /// A fault in the library.
    CmInternal = 6,
}

pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: String) -> Failure {
        Failure { status, message }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error {
            _ if error.is_out_of_reach() => Status::CmNotInTables,
            Error::Io { .. } => Status::CmUnreadable,
            Error::Damaged { .. } | Error::Inconsistent { .. } => Status::CmDamaged,
            _ => Status::CmInternal,
        };
        Failure::new(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

pub fn message() -> *const c_char {
    // A thread that is ending may have lost its message.
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::new(Status::CmBadArgument, format!("{name} is null")))
}

/// Writes what `work` gives to `result`.
pub fn guarded<T>(
    result: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Status {
    // The tables change nothing but their cache, whose entries are whole or absent.
    let done = panic::catch_unwind(AssertUnwindSafe(|| {
        given(result, "result")?.write(work()?);
        Ok(())
    }));
    let Failure { status, message } = match done {
        Ok(Ok(())) => return Status::CmOk,
        Ok(Err(failure)) => failure,
        Err(_) => Failure::new(Status::CmInternal, "the library has panicked".to_owned()),
    };
    let _ = MESSAGE.try_with(|kept| kept.replace(CString::new(message).unwrap_or_default()));
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code() {
        let status = guarded(Some(&mut MaybeUninit::<u8>::uninit()), || panic!("planted"));
        assert_eq!(status, Status::CmInternal);
    }
}
