//! The native half of the Python package. It speaks in numbers and tuples, and
//! `clockmate/__init__.py` gives them their types.

mod boards;
mod building;
mod errors;
mod tables;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        building::build,
        errors::{DamagedTableError, MissingTableError},
        tables::Tables,
    };
}
