//! `WipeoutBatch` and `SnakeBatch`.

use numpy::{PyArray1, PyArray2};
use plurisnake_core::batch::{Batch, Origin};
use plurisnake_core::{GameKind, PerGame, Seed, per_game, with_game, with_rules};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{read_codes, read_indices, require_numpy, resolve_index, table};
use crate::errors::value_error;
use crate::game::{AnyGame, NO_PUZZLE};
use crate::options::{Signature, write_rules};
use crate::origins::{Pickled, Starts, pickle, read_restarts, unpickle};
use crate::replay::Replay;

/// Many games of one kind.
#[pyclass(module = "plurisnake._native", name = "_Batch", subclass)]
pub struct AnyBatch(per_game!(Batch<Controller>));

impl AnyBatch {
    fn new(
        game: GameKind,
        seeds: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        require_numpy(seeds.py())?;
        let starts = Starts::read(seeds)?;
        let rules = starts.rules(seeds.py(), game, rules, options)?;
        let batch = with_rules!(game, P => make {
            let origins = starts.origins::<P>(rules)?;
            seeds.py().detach(|| Batch::new(origins, rules))
        });
        Ok(Self(batch).into())
    }

    /// A swipe's code is all that Tile Wipeout takes, while a finger can also stop.
    fn code_count(&self) -> u8 {
        match &self.0 {
            PerGame::Wipeout(batch) => batch.action_count() - 1,
            PerGame::Snake(batch) => batch.action_count(),
        }
    }
}

#[pymethods]
impl AnyBatch {
    /// Gives each game its code. One that is done, or whose code is not allowed, stays as it is.
    fn step(&mut self, codes: &Bound<'_, PyAny>) -> PyResult<()> {
        let read = read_codes(codes, "codes", self.__len__(), self.code_count())?;
        codes.py().detach(|| with_game!(&mut self.0, batch => batch.step(&read)));
        Ok(())
    }

    /// Starts the games that `mask` picks again, or all of them; from new `seeds` if there are any.
    ///
    /// `seeds` has one for each game in the batch, or one for each that is picked.
    #[pyo3(signature = (mask=None, seeds=None))]
    fn reset(
        &mut self,
        py: Python<'_>,
        mask: Option<&Bound<'_, PyAny>>,
        seeds: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        with_game!(&mut self.0, batch => {
            let restarts = read_restarts(mask, seeds, batch.len(), batch.rules())?;
            py.detach(|| restarts.into_iter().for_each(|(index, origin)| batch.restart(index, origin)));
        });
        Ok(())
    }

    /// A new batch with copies of these games. An index may come more than once.
    fn take<'py>(&self, indices: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, indices) = (indices.py(), read_indices(indices, self.__len__())?);
        Ok(match &self.0 {
            PerGame::Wipeout(batch) => {
                let taken = Self(PerGame::Wipeout(py.detach(|| batch.take(&indices))));
                Bound::new(py, PyClassInitializer::from(taken).add_subclass(WipeoutBatch))?
                    .into_any()
            }
            PerGame::Snake(batch) => {
                let taken = Self(PerGame::Snake(py.detach(|| batch.take(&indices))));
                Bound::new(py, PyClassInitializer::from(taken).add_subclass(SnakeBatch))?.into_any()
            }
        })
    }

    /// One game's moves so far, as a `Replay` that claims its score.
    fn replay(&self, index: i64) -> PyResult<Replay> {
        let index = resolve_index(index, self.__len__())?;
        let replay = with_game!(&self.0, batch => batch.replay(index));
        replay.map(Replay).ok_or_else(|| value_error(NO_PUZZLE))
    }

    /// A copy of one game, with the moves that it has completed.
    fn __getitem__<'py>(&self, py: Python<'py>, index: i64) -> PyResult<Bound<'py, PyAny>> {
        let index = resolve_index(index, self.__len__())?;
        AnyGame::from(with_game!(&self.0, batch => make batch.game(index))).into_object(py)
    }

    /// Each game's seed, or -1 for one that was not dealt from any.
    #[getter]
    fn seeds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let number = |seed: Option<Seed>| seed.map_or(-1, |seed| seed.get() as i64);
        with_game!(&self.0, batch => PyArray1::from_iter(py, batch.origins().iter().map(Origin::seed).map(number)))
    }

    /// Each game's score so far.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        with_game!(&self.0, batch => PyArray1::from_iter(py, batch.standings().0.into_iter().map(i64::from)))
    }

    /// Which games the rules have ended, or the player has stopped.
    #[getter]
    fn done<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        with_game!(&self.0, batch => PyArray1::from_vec(py, batch.standings().1))
    }

    /// A fresh array with each game's whole position in a row.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i16>>> {
        with_game!(&self.0, batch => table(py, [batch.len(), batch.observed()], |rows| batch.observe(rows)))
    }

    /// For each game, which codes are allowed.
    #[getter]
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let width = self.code_count().into();
        table(py, [self.__len__(), width], |rows| {
            with_game!(&self.0, batch => batch.allowed(rows, width));
        })
    }

    /// Pickle makes an empty batch with the same rules, and then sets its games.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Vec<i64>,), Bound<'py, PyDict>)> {
        Ok(((Vec::new(),), write_rules(py, with_game!(&self.0, batch => batch.rules()))?))
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        with_game!(&self.0, batch => pickle(py, batch.save()))
    }

    fn __setstate__(&mut self, py: Python<'_>, saved: Pickled<'_>) -> PyResult<()> {
        with_game!(&mut self.0, batch => batch.restore(&unpickle(py, saved, batch.rules())?));
        Ok(())
    }

    fn __len__(&self) -> usize {
        with_game!(&self.0, batch => batch.len())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{} of {}>", this.get_type().name()?, this.try_borrow()?.__len__()))
    }
}

macro_rules! batch_class {
    ($(#[$doc:meta])* $class:ident of $game:ident) => {
        $(#[$doc])*
        #[pyclass(module = "plurisnake", extends = AnyBatch)]
        pub struct $class;

        #[pymethods]
        impl $class {
            #[new]
            #[pyo3(signature = (seeds, *, rules=None, **options))]
            fn new(
                seeds: &Bound<'_, PyAny>,
                rules: Option<&Bound<'_, PyAny>>,
                options: Option<&Bound<'_, PyDict>>,
            ) -> PyResult<PyClassInitializer<Self>> {
                Ok(AnyBatch::new(GameKind::$game, seeds, rules, options)?.add_subclass(Self))
            }

            #[classattr]
            fn __signature__() -> Signature {
                Signature { first: "seeds", keywords: &["rules"], game: Some(GameKind::$game) }
            }
        }
    };
}

batch_class! {
    /// Games of Tile Wipeout, one for each seed, board, puzzle or game.
    /// A code is a swipe's, from 0 to 23.
    WipeoutBatch of Wipeout
}
batch_class! {
    /// Games of PluriSnake, one for each seed, board, puzzle or game.
    /// A code is a touch: 0 to 48 a cell, 49 lift, 50 stop.
    SnakeBatch of Snake
}
