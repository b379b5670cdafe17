//! A game's options as keyword arguments, made from the core's description of them.

use plurisnake_core::msgpack::Token;
use plurisnake_core::options::{Domain, OptionSpec};
use plurisnake_core::replay::{Changes, Key};
use plurisnake_core::{GameKind, Puzzle, Ruleset, Seed};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{flag, from_scalar, python_function, text, whole_number};
use crate::errors::replay_error;

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// What names a puzzle, as Python gave it. `None` is absent.
pub struct PuzzleArguments<'a, 'py> {
    pub seed: Given<'a, 'py>,
    pub board: Given<'a, 'py>,
    pub rules: Given<'a, 'py>,
    pub options: Option<&'a Bound<'py, PyDict>>,
}

impl PuzzleArguments<'_, '_> {
    /// For a constructor that takes the game's name, and so the options of all games.
    pub fn puzzle(&self, py: Python<'_>, game: &str) -> PyResult<Puzzle> {
        self.read(py, game, None, &GameKind::ALL)
    }

    /// The puzzle of a new game, on a fresh random seed if it has no seed and no board.
    pub fn start(&self, py: Python<'_>, game: GameKind) -> PyResult<Puzzle> {
        let is_open = self.seed.is_none() && self.board.is_none();
        let fresh = is_open.then(|| random_seed(py)).transpose()?;
        self.read(py, game.name(), fresh, &[game])
    }

    fn read(
        &self,
        py: Python<'_>,
        game: &str,
        fresh: Option<Seed>,
        options_of: &[GameKind],
    ) -> PyResult<Puzzle> {
        let mut keys = Changes::default();
        keys.set(Key::Game, Token::Str(game.as_bytes()));
        fresh.inspect(|seed| keys.set(Key::Seed, Token::Int(seed.get() as i64)));
        if let Some(rules) = self.rules {
            keys.set(Key::Rules, whole_number(rules, "rules must be an int")?);
        }
        if let Some(seed) = self.seed {
            keys.set(Key::Seed, whole_number(seed, "seed must be an int")?);
        }
        if let Some(board) = self.board {
            keys.set(Key::Board, Token::Str(text(board, "board must be a str")?.as_bytes()));
        }
        for (name, value) in self.options.into_iter().flatten() {
            let unexpected =
                || PyTypeError::new_err(format!("got an unexpected keyword argument {name:?}"));
            let key: &str = name.extract()?;
            let mut specs = options_of.iter().flat_map(|game| game.options());
            let spec = specs.find(|spec| spec.key == key).ok_or_else(unexpected)?;
            if !value.is_none() {
                keys.set_named(key, read_option(spec, &value)?);
            }
        }
        keys.into_puzzle().map_err(|error| replay_error(py, error))
    }
}

/// The rules that a batch's arguments name.
pub fn read_rules(
    py: Python<'_>,
    game: GameKind,
    rules: Given<'_, '_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Ruleset> {
    let any_seed = 0_u8.into_pyobject(py)?.into_any();
    let arguments = PuzzleArguments { seed: Some(&any_seed), board: None, rules, options };
    Ok(arguments.start(py, game)?.rules())
}

/// The keyword arguments that [`read_rules`] would read as these.
pub fn write_rules(py: Python<'_>, rules: Ruleset) -> PyResult<Bound<'_, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item(Key::Rules.name(), rules.revision().get())?;
    for (spec, value) in rules.entries() {
        keywords.set_item(spec.key, from_scalar(py, value)?)?;
    }
    Ok(keywords)
}

fn read_option<'a>(spec: &OptionSpec, value: &'a Bound<'_, PyAny>) -> PyResult<Token<'a>> {
    let key = spec.key;
    Ok(match spec.domain {
        Domain::Flag => Token::Bool(flag(value, format_args!("{key} must be True or False"))?),
        Domain::Number { .. } => whole_number(value, format_args!("{key} must be an int"))?,
        Domain::Choice(_) => {
            Token::Str(text(value, format_args!("{key} must be a str"))?.as_bytes())
        }
    })
}

/// It comes from the system, so that forked processes do not all deal the same boards.
fn random_seed(py: Python<'_>) -> PyResult<Seed> {
    let bits: [u8; 8] = py.import("os")?.call_method1("urandom", (8,))?.extract()?;
    Ok(Seed::from_bits(u64::from_le_bytes(bits)))
}

/// A class's `__signature__`, with `**options` spelt out. It is made when it is asked for, since
/// importing `inspect` would cost more than the whole of this module.
#[pyclass(module = "plurisnake._native", frozen)]
pub struct Signature {
    /// The one parameter that may come by position, as in `seeds` or `seed=None`.
    pub first: &'static str,
    pub keywords: &'static [&'static str],
    /// `None` takes the options of every game.
    pub game: Option<GameKind>,
}

#[pymethods]
impl Signature {
    fn __get__<'py>(
        &self,
        instance: &Bound<'py, PyAny>,
        _class: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let spelt_out = python_function(instance.py(), "_signatures", "spelt_out")?;
        spelt_out.call1((self.first, self.keywords, self.game.map(GameKind::name)))
    }
}
