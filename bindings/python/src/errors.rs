//! The tables' errors as Python's.

use std::io;

use clockmate_tables::Error;
use pyo3::{
    PyErr, create_exception,
    exceptions::{PyKeyError, PyMemoryError, PyOSError, PyRuntimeError},
};

create_exception!(
    clockmate,
    MissingTableError,
    PyKeyError,
    "The position's table is missing, or it has castling rights or too many men."
);
create_exception!(
    clockmate,
    DamagedTableError,
    PyOSError,
    "A file is not the sound table that its name promises."
);

pub fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        _ if error.is_out_of_reach() => MissingTableError::new_err(message),
        Error::Damaged { .. } | Error::Inconsistent { .. } => DamagedTableError::new_err(message),
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::TooLittleMemory { .. } | Error::Resources { .. } => PyMemoryError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
