//! Where the games of a batch start: seeds, boards, puzzles or games.

use std::sync::Arc;

use plurisnake_core::batch::{Origin, SavedGame};
use plurisnake_core::msgpack::Token;
use plurisnake_core::replay::{Changes, Key};
use plurisnake_core::{self as core, GameKind, Listed, Ruleset, Seed, with_game};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::arrays::{check_length, read_mask, read_seeds};
use crate::errors::{replay_error, type_error, value_error};
use crate::game::AnyGame;
use crate::options::read_rules;
use crate::puzzle::Puzzle;

type Object<'py> = Bound<'py, PyAny>;
/// A seed or a game, and its actions.
pub type Pickled<'py> = Vec<(Object<'py>, Vec<u8>)>;

fn as_game(item: &Object<'_>) -> Option<core::AnyGame> {
    let puzzle = item.cast::<Puzzle>().ok().map(|puzzle| core::AnyGame::begin(&puzzle.get().0));
    puzzle.or_else(|| Some(item.cast::<AnyGame>().ok()?.try_borrow().ok()?.played.clone()))
}

fn is_no_seed(item: &Object<'_>) -> bool {
    item.is_instance_of::<PyString>()
        || item.is_instance_of::<Puzzle>()
        || item.is_instance_of::<AnyGame>()
}

/// A start for each game.
pub enum Starts<'py> {
    Seeds(Vec<Seed>),
    /// Not all of them are seeds.
    Mixed(Vec<Object<'py>>),
}

impl<'py> Starts<'py> {
    pub fn read(starts: &Object<'py>) -> PyResult<Self> {
        if is_no_seed(starts) {
            return Err(type_error(
                "give a list with a start for each game, as in [start]",
                starts,
            ));
        }
        if starts.is_instance_of::<PyList>() || starts.is_instance_of::<PyTuple>() {
            let items: Vec<Object<'py>> = starts.extract()?;
            if items.iter().any(is_no_seed) {
                return Ok(Self::Mixed(items));
            }
        }
        read_seeds(starts).map(Self::Seeds)
    }

    /// The rules that the arguments name, or if they name none, those of the first puzzle or game.
    pub fn rules(
        &self,
        py: Python<'_>,
        game: GameKind,
        rules: Option<&Object<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Ruleset> {
        match self {
            Self::Mixed(items) if rules.is_none() && options.is_none() => {
                let first = items.iter().find_map(as_game).filter(|first| first.kind() == game);
                Ok(first.map_or(Ruleset::standard(game), |it| with_game!(it, it => it.rules())))
            }
            _ => read_rules(py, game, rules, options),
        }
    }

    pub fn origins<P: Listed>(self, rules: Ruleset) -> PyResult<Vec<Origin<P>>> {
        match self {
            Self::Seeds(seeds) => Ok(seeds.into_iter().map(Origin::Seed).collect()),
            Self::Mixed(items) => {
                items.iter().enumerate().map(|(at, it)| read_origin(at, it, rules)).collect()
            }
        }
    }
}

fn read_origin<P: Listed>(at: usize, item: &Object<'_>, rules: Ruleset) -> PyResult<Origin<P>> {
    let py = item.py();
    let game = match (item.extract::<&str>(), as_game(item)) {
        (_, Some(game)) => game,
        (Ok(board), _) => {
            let mut keys = Changes::default();
            keys.set(Key::Game, Token::Str(P::NAME.as_bytes()));
            keys.set(Key::Rules, Token::Int(rules.revision().get()));
            keys.set(Key::Board, Token::Str(board.as_bytes()));
            rules.entries().for_each(|(spec, value)| keys.set_named(spec.key, (&value).into()));
            core::AnyGame::begin(&keys.into_puzzle().map_err(|error| replay_error(py, error))?)
        }
        _ => return Ok(Origin::Seed(read_seeds(PyList::new(py, [item])?.as_any())?[0])),
    };
    let other = game.kind().title();
    let game = game
        .get::<P>()
        .ok_or_else(|| value_error(format!("start {at} is of {other}, not {}", P::TITLE)))?;
    match game.rules().reading().zip(rules.reading()).find(|(own, batch)| own.1 != batch.1) {
        None => Ok(Origin::Game(Arc::new(game.clone()))),
        Some(((spec, own), (_, batch))) => Err(value_error(format!(
            "start {at} has {} {own}, but the batch has {batch}",
            spec.key
        ))),
    }
}

/// The games that a mask picks, each with its new origin if there are any.
///
/// `starts` has one for each game in the batch, or one for each that is picked.
pub fn read_restarts<P: Listed>(
    mask: Option<&Object<'_>>,
    starts: Option<&Object<'_>>,
    games: usize,
    rules: Ruleset,
) -> PyResult<Vec<(usize, Option<Origin<P>>)>> {
    let picked = mask.map_or_else(|| Ok((0..games).collect()), |mask| read_mask(mask, games))?;
    let Some(origins) = starts.map(|starts| Starts::read(starts)?.origins(rules)).transpose()?
    else {
        return Ok(picked.into_iter().map(|index| (index, None)).collect());
    };
    if origins.len() == picked.len() {
        return Ok(picked.into_iter().zip(origins.into_iter().map(Some)).collect());
    }
    check_length("seeds", origins.len(), games)?;
    Ok(picked.into_iter().map(|index| (index, Some(origins[index].clone()))).collect())
}

pub fn pickle<P: Listed>(py: Python<'_>, saved: Vec<SavedGame<P>>) -> PyResult<Pickled<'_>> {
    let object = |origin| match origin {
        Origin::Seed(seed) => seed.get().into_bound_py_any(py),
        Origin::Game(game) => AnyGame::from(core::AnyGame::of(&*game)).into_object(py),
    };
    saved.into_iter().map(|(origin, actions)| Ok((object(origin)?, actions))).collect()
}

pub fn unpickle<P: Listed>(
    py: Python<'_>,
    saved: Pickled<'_>,
    rules: Ruleset,
) -> PyResult<Vec<SavedGame<P>>> {
    let (origins, actions): (Vec<_>, Vec<_>) = saved.into_iter().unzip();
    let origins = Starts::read(PyList::new(py, origins)?.as_any())?.origins(rules)?;
    Ok(origins.into_iter().zip(actions).collect())
}
