//! What the Gymnasium environments run on: a whole vector step in one call.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use plurisnake_core::batch::{self as core, Controls, Outcomes, SavedEpisodes, Schedule};
use plurisnake_core::snake::{Crossing, Touches};
use plurisnake_core::wipeout::Swipes;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{read_codes, read_restarts, read_seeds, require_numpy, resolve_index, table};
use crate::batch::{Either, observations, read_move_limit, with_either};
use crate::replay::Replay;

/// Observations and action masks.
type View<'py> = (Bound<'py, PyArray2<i16>>, Bound<'py, PyArray2<bool>>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(module = "plurisnake._native")]
pub struct Episodes(Either<core::Episodes<Swipes>, core::Episodes<Touches>>);

fn action_count<C: Controls>(_: &core::Episodes<C>) -> u8 {
    C::STOP + 1
}

fn observed<C: Controls>(_: &core::Episodes<C>) -> usize {
    C::OBSERVED
}

fn view<'py, C: Controls>(py: Python<'py>, episodes: &core::Episodes<C>) -> PyResult<View<'py>> {
    let batch = episodes.batch();
    let width = || usize::from(C::STOP + 1);
    let masks = table(py, [batch.len(), width()], |rows| batch.allowed(rows, width()))?;
    Ok((observations(py, batch)?, masks))
}

#[pymethods]
impl Episodes {
    #[staticmethod]
    fn wipeout(
        seeds: &Bound<'_, PyAny>,
        move_limit: &Bound<'_, PyAny>,
        max_steps: u32,
        same_board: bool,
    ) -> PyResult<Self> {
        require_numpy(seeds.py())?;
        let (seeds, limit) = (read_seeds(seeds)?, read_move_limit(Some(move_limit))?);
        Ok(Self(Either::Wipeout(core::Episodes::new(
            &seeds,
            limit,
            Schedule { max_steps, same_board },
        ))))
    }

    #[staticmethod]
    fn snake(
        seeds: &Bound<'_, PyAny>,
        crossing: bool,
        max_steps: u32,
        same_board: bool,
    ) -> PyResult<Self> {
        require_numpy(seeds.py())?;
        let seeds = read_seeds(seeds)?;
        Ok(Self(Either::Snake(core::Episodes::new(
            &seeds,
            Crossing(crossing),
            Schedule { max_steps, same_board },
        ))))
    }

    /// Observations, action masks, rewards, terminations and truncations, all fresh.
    ///
    /// A game whose episode ended in the last step ignores its action, and starts the next one.
    #[allow(clippy::type_complexity, reason = "it is Python's tuple")]
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(View<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>)> {
        let (py, games) = (actions.py(), self.__len__());
        let count = self.action_count();
        let actions = read_codes(actions, "actions", games, count)?;
        let observed = with_either!(&self.0, episodes => observed(episodes));
        let observations = PyArray2::zeros(py, [games, observed], false);
        let masks = PyArray2::zeros(py, [games, count.into()], false);
        let rewards = PyArray1::zeros(py, games, false);
        let [terminated, truncated] = [(); 2].map(|()| PyArray1::zeros(py, games, false));
        {
            let mut rows = (observations.try_readwrite()?, masks.try_readwrite()?);
            let mut items =
                (rewards.try_readwrite()?, terminated.try_readwrite()?, truncated.try_readwrite()?);
            let outcomes = Outcomes {
                observations: rows.0.as_slice_mut()?,
                masks: rows.1.as_slice_mut()?,
                rewards: items.0.as_slice_mut()?,
                terminated: items.1.as_slice_mut()?,
                truncated: items.2.as_slice_mut()?,
            };
            py.detach(|| with_either!(&mut self.0, episodes => episodes.step(&actions, outcomes)));
        }
        Ok(((observations, masks), rewards, terminated, truncated))
    }

    /// Starts the games that `mask` picks, or all, on `seeds` or on their next ones.
    #[pyo3(signature = (mask=None, seeds=None))]
    fn reset(
        &mut self,
        mask: Option<&Bound<'_, PyAny>>,
        seeds: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        for (index, seed) in read_restarts(mask, seeds, self.__len__())? {
            with_either!(&mut self.0, episodes => episodes.restart(index, seed));
        }
        Ok(())
    }

    /// Observations and action masks.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<View<'py>> {
        with_either!(&self.0, episodes => view(py, episodes))
    }

    fn replay(&self, index: i64) -> PyResult<Replay> {
        let index = resolve_index(index, self.__len__())?;
        Ok(Replay(with_either!(&self.0, episodes => episodes.batch().replay(index))))
    }

    /// The last of them is to stop.
    #[getter]
    fn action_count(&self) -> u8 {
        with_either!(&self.0, episodes => action_count(episodes))
    }

    /// The highest value of each number in an observation.
    #[getter]
    fn observation_limits(&self) -> Vec<i16> {
        match self.0 {
            Either::Wipeout(_) => Swipes::observation_limits(),
            Either::Snake(_) => Touches::observation_limits(),
        }
    }

    fn __len__(&self) -> usize {
        with_either!(&self.0, episodes => episodes.batch().len())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, own) = (this.py(), this.try_borrow()?);
        let (game, option) = match &own.0 {
            Either::Wipeout(it) => ("wipeout", it.batch().option().get().into_bound_py_any(py)?),
            Either::Snake(it) => ("snake", it.batch().option().0.into_bound_py_any(py)?),
        };
        let (schedule, saved) = with_either!(&own.0, it => (it.schedule(), it.save()));
        let empty = (PyList::empty(py), option, schedule.max_steps, schedule.same_board);
        (this.get_type().getattr(game)?, empty, saved).into_bound_py_any(py)
    }

    fn __setstate__(&mut self, saved: SavedEpisodes) {
        with_either!(&mut self.0, episodes => episodes.restore(&saved));
    }
}
