//! Building tables, while the interpreter goes on.

use std::{
    num::NonZeroUsize,
    panic,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use clockmate_tables::{Builder, Material, Progress};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::errors::raised;

const POLL: Duration = Duration::from_millis(100);

/// Returns the names of the tables that the folder lacked.
#[pyfunction]
pub fn build(
    names: Vec<String>,
    directory: PathBuf,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    progress: &Bound<PyAny>,
) -> PyResult<Vec<String>> {
    let py = progress.py();
    let parse = |name: &String| {
        name.parse::<Material>().map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
    };
    let materials = names.iter().map(parse).collect::<PyResult<Vec<_>>>()?;
    let (cancel, done) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let builder = Builder::new(directory).cancelled_by(cancel.clone());
    let builder = threads.into_iter().fold(builder, Builder::threads);
    let builder = memory.into_iter().fold(builder, Builder::memory);
    let plan = py.detach(|| builder.plan(&materials)).map_err(raised)?;

    // Python hears Ctrl-C only on its main thread, so this one stays out of the work.
    thread::scope(|scope| {
        let work = thread::Builder::new().spawn_scoped(scope, || {
            builder.carry_out(&plan, |news| {
                if let Progress::Advanced(work) = news {
                    done.fetch_add(work, Relaxed);
                }
            })
        })?;
        let watch = || {
            while !work.is_finished() {
                py.detach(|| thread::sleep(POLL));
                py.check_signals()?;
                progress.call1((done.load(Relaxed) as f64 / plan.work().max(1) as f64,))?;
            }
            PyResult::Ok(())
        };
        let watched = watch().inspect_err(|_| cancel.store(true, Relaxed));
        let built = py.detach(|| work.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
        watched.and(built.map_err(raised))
    })?;
    Ok(plan.to_build.iter().map(|table| table.material.to_string()).collect())
}
