//! What the Gymnasium environments run on: a whole vector step in one call.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use plurisnake_core::batch::{
    Episodes as Core, Origin, Outcomes, Schedule, Transcripts as CoreTranscripts,
};
use plurisnake_core::{GameKind, per_game, with_game, with_rules};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::arrays::{empty, read_codes, require_numpy, resolve_index, table};
use crate::collector::untracked;
use crate::convert::read_game;
use crate::game::AnyGame;
use crate::options::write_rules;
use crate::origins::{Pickled, Starts, pickle, read_restarts, unpickle};
use crate::replay::Replay;

/// Observations and action masks.
type View<'py> = (Bound<'py, PyArray2<i16>>, Bound<'py, PyArray2<bool>>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(module = "plurisnake._native")]
pub struct Episodes(per_game!(Core<Controller>));

/// The arguments that make an empty one, for pickle.
type Empty<'py> = ((&'static str, Vec<i64>, u32, bool), Bound<'py, PyDict>);
/// The games, and the progress of each.
type Saved<'py> = (Pickled<'py>, Vec<(u32, bool)>);

/// The episodes that ended in one step, whose replays have not been made yet.
#[pyclass(module = "plurisnake._native", frozen)]
pub struct Transcripts {
    ended_games: per_game!(CoreTranscripts<Position>),
    games: usize,
}

#[pymethods]
impl Transcripts {
    /// For each game of the vector, its replay or `None`.
    fn replays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<Py<PyAny>>>> {
        let column: Bound<'py, PyArray1<Py<PyAny>>> = empty(py, self.games)?;
        let mut guard = column.try_readwrite()?;
        let items = guard.as_slice_mut()?;
        with_game!(&self.ended_games, ended => for (index, replay) in ended.replays() {
            items[index] = untracked(Bound::new(py, Replay(replay))?).into_any().unbind();
        });
        drop(guard);
        Ok(column)
    }
}

/// What an environment would show of one game.
pub fn view_of<'py>(py: Python<'py>, game: &plurisnake_core::AnyGame) -> PyResult<View<'py>> {
    require_numpy(py)?;
    let schedule = Schedule { max_steps: 1, same_board: true };
    Episodes(with_game!(game, game => make {
        Core::new(vec![Origin::Game(game.clone().into())], game.rules(), schedule)
    }))
    .view(py)
}

impl Episodes {
    /// As a pickle of release 0.1 names it, with the one option that the game had.
    fn from_first_release(
        game: GameKind,
        seeds: &Bound<'_, PyAny>,
        option: &Bound<'_, PyAny>,
        schedule: Schedule,
    ) -> PyResult<Self> {
        let options = [(game.options()[0].key, option)].into_py_dict(seeds.py())?;
        Self::new(game.name(), seeds, schedule.max_steps, schedule.same_board, None, Some(&options))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    #[pyo3(signature = (game, seeds, max_steps, same_board, rules=None, **options))]
    fn new(
        game: &str,
        seeds: &Bound<'_, PyAny>,
        max_steps: u32,
        same_board: bool,
        rules: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        require_numpy(seeds.py())?;
        let starts = Starts::read(seeds)?;
        let rules = starts.rules(seeds.py(), read_game(game)?, rules, options)?;
        let schedule = Schedule { max_steps, same_board };
        Ok(Self(
            with_rules!(rules.game(), P => make Core::new(starts.origins::<P>(rules)?, rules, schedule)),
        ))
    }

    #[staticmethod]
    fn wipeout(
        seeds: &Bound<'_, PyAny>,
        move_limit: &Bound<'_, PyAny>,
        max_steps: u32,
        same_board: bool,
    ) -> PyResult<Self> {
        Self::from_first_release(
            GameKind::Wipeout,
            seeds,
            move_limit,
            Schedule { max_steps, same_board },
        )
    }

    #[staticmethod]
    fn snake(
        seeds: &Bound<'_, PyAny>,
        crossing: &Bound<'_, PyAny>,
        max_steps: u32,
        same_board: bool,
    ) -> PyResult<Self> {
        Self::from_first_release(
            GameKind::Snake,
            seeds,
            crossing,
            Schedule { max_steps, same_board },
        )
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
        let observed = with_game!(&self.0, episodes => episodes.batch().observed());
        let observations = empty(py, (games, observed))?;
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
            py.detach(|| with_game!(&mut self.0, episodes => episodes.step(&actions, outcomes)));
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
        with_game!(&mut self.0, episodes => {
            let batch = episodes.batch();
            for (index, origin) in read_restarts(mask, seeds, batch.len(), batch.rules())? {
                episodes.restart(index, origin);
            }
        });
        Ok(())
    }

    /// Observations and action masks.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<View<'py>> {
        let (games, width) = (self.__len__(), self.action_count().into());
        with_game!(&self.0, episodes => {
            let batch = episodes.batch();
            let observations = table(py, [games, batch.observed()], |rows| batch.observe(rows))?;
            Ok((observations, table(py, [games, width], |rows| batch.allowed(rows, width))?))
        })
    }

    /// `None` for an episode that began from a state.
    fn replay(&self, index: i64) -> PyResult<Option<Replay>> {
        let index = resolve_index(index, self.__len__())?;
        Ok(with_game!(&self.0, episodes => episodes.batch().replay(index)).map(Replay))
    }

    fn game<'py>(&self, py: Python<'py>, index: i64) -> PyResult<Bound<'py, PyAny>> {
        let index = resolve_index(index, self.__len__())?;
        AnyGame::from(with_game!(&self.0, it => make it.batch().game(index))).into_object(py)
    }

    fn score(&self, index: i64) -> PyResult<u32> {
        Ok(
            with_game!(&self.0, episodes => episodes.scores()[resolve_index(index, self.__len__())?]),
        )
    }

    /// If any episodes ended in the last step, their part of its `info`, in Gymnasium's layout.
    /// In place of the replays it has their `Transcripts`.
    fn results<'py>(&self, py: Python<'py>, with_replays: bool) -> PyResult<Bound<'py, PyDict>> {
        let (ended, scores) =
            with_game!(&self.0, episodes => (episodes.has_ended(), episodes.scores()));
        let results = PyDict::new(py);
        if with_game!(&self.0, episodes => episodes.ended().next()).is_none() {
            return Ok(results);
        }
        let mut column = vec![0_i64; ended.len()];
        with_game!(&self.0, it => it.ended().for_each(|index| column[index] = scores[index].into()));
        results.set_item(intern!(py, "score"), PyArray1::from_vec(py, column))?;
        results.set_item(intern!(py, "_score"), PyArray1::from_slice(py, ended))?;
        if with_replays {
            let ended_games = with_game!(&self.0, episodes => make episodes.transcripts());
            results
                .set_item(intern!(py, "replay"), Transcripts { ended_games, games: ended.len() })?;
            results.set_item(intern!(py, "_replay"), PyArray1::from_slice(py, ended))?;
        }
        Ok(results)
    }

    /// The last of them is to stop.
    #[getter]
    fn action_count(&self) -> u8 {
        with_game!(&self.0, episodes => episodes.batch().action_count())
    }

    /// The highest value of each number in an observation.
    #[getter]
    fn observation_limits(&self) -> Vec<i16> {
        with_game!(&self.0, episodes => episodes.batch().observation_limits())
    }

    fn __len__(&self) -> usize {
        with_game!(&self.0, episodes => episodes.batch().len())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Empty<'py>> {
        let (rules, schedule) = with_game!(&self.0, it => (it.batch().rules(), it.schedule()));
        let arguments = (rules.game().name(), Vec::new(), schedule.max_steps, schedule.same_board);
        Ok((arguments, write_rules(py, rules)?))
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<Saved<'py>> {
        with_game!(&self.0, it => Ok((pickle(py, it.batch().save())?, it.progress())))
    }

    fn __setstate__(&mut self, py: Python<'_>, saved: Saved<'_>) -> PyResult<()> {
        with_game!(&mut self.0, it => it.restore(&unpickle(py, saved.0, it.batch().rules())?, &saved.1));
        Ok(())
    }
}
