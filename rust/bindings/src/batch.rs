//! `WipeoutBatch` and `SnakeBatch`.

use numpy::{PyArray1, PyArray2};
use plurisnake_core::GameOption;
use plurisnake_core::batch::{Batch, Controls, SavedGame};
use plurisnake_core::replay::msgpack::Token;
use plurisnake_core::snake::{Crossing, Touches};
use plurisnake_core::wipeout::{MoveLimit, Swipes};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::arrays::{
    read_codes, read_indices, read_restarts, read_seeds, require_numpy, resolve_index, table,
};
use crate::convert::integer;
use crate::errors::value_error;
use crate::replay::Replay;

/// Something that exists for either game.
#[derive(Clone)]
pub enum Either<W, S> {
    Wipeout(W),
    Snake(S),
}

/// Runs the expression with `$inner` bound to what an [`Either`] holds.
macro_rules! with_either {
    ($either:expr, $inner:ident => $body:expr) => {
        match $either {
            $crate::batch::Either::Wipeout($inner) => $body,
            $crate::batch::Either::Snake($inner) => $body,
        }
    };
}
pub(crate) use with_either;

pub fn observations<'py, C: Controls>(
    py: Python<'py>,
    batch: &Batch<C>,
) -> PyResult<Bound<'py, PyArray2<i16>>> {
    table(py, [batch.len(), C::OBSERVED], |rows| batch.observe(rows))
}

pub fn read_move_limit(value: Option<&Bound<'_, PyAny>>) -> PyResult<MoveLimit> {
    let token = match value {
        Some(value) => integer(value, "move_limit must be an int")?,
        None => Token::Int(MoveLimit::default().get().into()),
    };
    MoveLimit::from_token(token).ok_or_else(|| {
        value_error(format!("move_limit must be {}, not {token}", MoveLimit::EXPECTED))
    })
}

/// Many games of one kind.
#[pyclass(module = "plurisnake._native", name = "_Batch", subclass)]
pub struct AnyBatch(Either<Batch<Swipes>, Batch<Touches>>);

impl AnyBatch {
    /// A swipe's code is all that Tile Wipeout takes, while a finger can also stop.
    fn code_count(&self) -> u8 {
        match self.0 {
            Either::Wipeout(_) => Swipes::STOP,
            Either::Snake(_) => Touches::STOP + 1,
        }
    }
}

#[pymethods]
impl AnyBatch {
    /// Gives each game its code. One that is done, or whose code is not allowed, stays as it is.
    fn step(&mut self, codes: &Bound<'_, PyAny>) -> PyResult<()> {
        let read = read_codes(codes, "codes", self.__len__(), self.code_count())?;
        codes.py().detach(|| with_either!(&mut self.0, batch => batch.step(&read)));
        Ok(())
    }

    /// Starts the games that `mask` picks again, or all of them; on new `seeds` if there are any.
    ///
    /// `seeds` has one for each game in the batch, or one for each that is picked.
    #[pyo3(signature = (mask=None, seeds=None))]
    fn reset(
        &mut self,
        py: Python<'_>,
        mask: Option<&Bound<'_, PyAny>>,
        seeds: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let restarts = read_restarts(mask, seeds, self.__len__())?;
        py.detach(|| {
            for (index, seed) in restarts {
                with_either!(&mut self.0, batch => batch.restart(index, seed));
            }
        });
        Ok(())
    }

    /// A new batch with copies of these games. An index may come more than once.
    fn take<'py>(&self, indices: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, indices) = (indices.py(), read_indices(indices, self.__len__())?);
        Ok(match &self.0 {
            Either::Wipeout(batch) => {
                Bound::new(py, WipeoutBatch::of(py.detach(|| batch.take(&indices))))?.into_any()
            }
            Either::Snake(batch) => {
                Bound::new(py, SnakeBatch::of(py.detach(|| batch.take(&indices))))?.into_any()
            }
        })
    }

    /// One game's moves so far, as a `Replay` that claims its score.
    fn replay(&self, index: i64) -> PyResult<Replay> {
        let index = resolve_index(index, self.__len__())?;
        Ok(Replay(with_either!(&self.0, batch => batch.replay(index))))
    }

    #[getter]
    fn seeds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        with_either!(&self.0, batch => PyArray1::from_iter(py, batch.seeds().iter().map(|seed| seed.get() as i64)))
    }

    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        with_either!(&self.0, batch => PyArray1::from_iter(py, batch.standings().0.into_iter().map(i64::from)))
    }

    /// Which games the rules have ended, or the player has stopped.
    #[getter]
    fn done<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        with_either!(&self.0, batch => PyArray1::from_vec(py, batch.standings().1))
    }

    /// A fresh array with each game's whole position in a row.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i16>>> {
        with_either!(&self.0, batch => observations(py, batch))
    }

    /// For each game, which codes are allowed.
    #[getter]
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let width = self.code_count().into();
        table(py, [self.__len__(), width], |rows| {
            with_either!(&self.0, batch => batch.allowed(rows, width));
        })
    }

    /// Pickle makes an empty batch with the same option, and then sets its games.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Vec<i64>,), Bound<'py, PyDict>)> {
        let option = match &self.0 {
            Either::Wipeout(batch) => [(MoveLimit::KEY, batch.option().get())].into_py_dict(py),
            Either::Snake(batch) => [(Crossing::KEY, batch.option().0)].into_py_dict(py),
        };
        Ok(((Vec::new(),), option?))
    }

    fn __getstate__(&self) -> Vec<SavedGame> {
        with_either!(&self.0, batch => batch.save())
    }

    fn __setstate__(&mut self, saved: Vec<SavedGame>) {
        with_either!(&mut self.0, batch => batch.restore(&saved));
    }

    fn __len__(&self) -> usize {
        with_either!(&self.0, batch => batch.len())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{} of {}>", this.get_type().name()?, this.try_borrow()?.__len__()))
    }
}

/// Games of Tile Wipeout, one for each seed. A code is a swipe's, from 0 to 23.
#[pyclass(module = "plurisnake", extends = AnyBatch)]
pub struct WipeoutBatch;

impl WipeoutBatch {
    fn of(batch: Batch<Swipes>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(AnyBatch(Either::Wipeout(batch))).add_subclass(Self)
    }
}

#[pymethods]
impl WipeoutBatch {
    #[new]
    #[pyo3(signature = (seeds, *, move_limit=None), text_signature = "(seeds, *, move_limit=100)")]
    fn new(
        seeds: &Bound<'_, PyAny>,
        move_limit: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        require_numpy(seeds.py())?;
        let (read, limit) = (read_seeds(seeds)?, read_move_limit(move_limit)?);
        Ok(Self::of(seeds.py().detach(|| Batch::new(&read, limit))))
    }
}

/// Games of PluriSnake, one for each seed. A code is a touch: 0 to 48 a cell, 49 lift, 50 stop.
#[pyclass(module = "plurisnake", extends = AnyBatch)]
pub struct SnakeBatch;

impl SnakeBatch {
    fn of(batch: Batch<Touches>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(AnyBatch(Either::Snake(batch))).add_subclass(Self)
    }
}

#[pymethods]
impl SnakeBatch {
    #[new]
    #[pyo3(signature = (seeds, *, crossing=false))]
    fn new(seeds: &Bound<'_, PyAny>, crossing: bool) -> PyResult<PyClassInitializer<Self>> {
        require_numpy(seeds.py())?;
        let read = read_seeds(seeds)?;
        Ok(Self::of(seeds.py().detach(|| Batch::new(&read, Crossing(crossing)))))
    }
}
