//! Probing.

use std::{
    path::PathBuf,
    sync::{PoisonError, RwLock},
};

use clockmate_tables::{Result, Tablebase, Value};
use pyo3::prelude::*;
use shakmaty::{Chess, Move};

use crate::{boards::position, errors::raised};

/// Between two looks for Ctrl-C.
const BATCH: usize = 1024;

/// The outcome's sign, and the plies to mate.
type Worth = (i8, u32);
/// From, to and promotion, in python-chess's numbers.
type Squares = (u8, u8, Option<u8>);

/// Nobody waits for the interpreter while holding this lock, so the two cannot deadlock.
#[pyclass(frozen)]
pub struct Tables(RwLock<Tablebase>);

#[pymethods]
impl Tables {
    #[new]
    fn new(cache_bytes: Option<usize>) -> Tables {
        let mut tables = Tablebase::new();
        clockmate_built_in::add_to(&mut tables);
        cache_bytes.into_iter().for_each(|bytes| tables.set_cache_bytes(bytes));
        Tables(RwLock::new(tables))
    }

    fn add_directory(&self, py: Python, directory: PathBuf) -> PyResult<usize> {
        py.detach(|| self.change(|tables| tables.add_folder(directory))).map_err(raised)
    }

    fn close(&self, py: Python) {
        py.detach(|| self.change(|tables| *tables = Tablebase::new()));
    }

    fn probe(&self, board: &Bound<PyAny>) -> PyResult<Worth> {
        self.ask(board, Tablebase::probe).map(worth)
    }

    fn probe_many(&self, boards: &Bound<PyAny>) -> PyResult<Vec<Option<Worth>>> {
        let (py, mut boards, mut values) = (boards.py(), boards.try_iter()?, Vec::new());
        loop {
            let batch = boards.by_ref().take(BATCH).map(|board| position(&board?));
            let batch = batch.collect::<PyResult<Vec<_>>>()?;
            let probe = |position| match self.read(|tables| tables.probe(position)) {
                Err(error) if error.is_out_of_reach() => Ok(None),
                value => value.map(worth).map(Some),
            };
            let probed = py.detach(|| batch.iter().map(probe).collect::<Result<Vec<_>>>());
            values.extend(probed.map_err(raised)?);
            if batch.len() < BATCH {
                return Ok(values);
            }
            py.check_signals()?;
        }
    }

    fn ladder(&self, board: &Bound<PyAny>) -> PyResult<Vec<(u32, u32, Worth)>> {
        let ladder = self.ask(board, Tablebase::ladder)?;
        let runs = ladder.runs().iter();
        Ok(runs.map(|run| (run.from.plies(), run.to.plies(), worth(run.value))).collect())
    }

    fn moves(&self, board: &Bound<PyAny>) -> PyResult<Vec<(Squares, Worth)>> {
        let ranked = self.ask(board, Tablebase::ranked_moves)?;
        Ok(ranked.iter().map(|ranked| (squares(ranked.play), worth(ranked.value))).collect())
    }

    fn line(&self, board: &Bound<PyAny>) -> PyResult<Vec<Squares>> {
        self.ask(board, |tables, position| {
            tables.line(position)?.map(|mv| mv.map(squares)).collect()
        })
    }
}

impl Tables {
    fn ask<T>(
        &self,
        board: &Bound<PyAny>,
        question: impl FnOnce(&Tablebase, &Chess) -> Result<T>,
    ) -> PyResult<T> {
        let position = position(board)?;
        self.read(|tables| question(tables, &position)).map_err(raised)
    }

    fn read<T>(&self, work: impl FnOnce(&Tablebase) -> T) -> T {
        work(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn change<T>(&self, work: impl FnOnce(&mut Tablebase) -> T) -> T {
        work(&mut self.0.write().unwrap_or_else(PoisonError::into_inner))
    }
}

fn worth(value: Value) -> Worth {
    (value.cmp(&Value::Draw) as i8, value.plies().unwrap_or(0))
}

fn squares(mv: Move) -> Squares {
    (mv.from().map_or(0, u8::from), mv.to().into(), mv.promotion().map(u8::from))
}
