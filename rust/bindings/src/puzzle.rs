//! `Puzzle`.

use plurisnake_core::replay::msgpack::Token;
use plurisnake_core::replay::{Changes, Key};
use plurisnake_core::{self as core, REVISION, Seed, frames, with_start};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::convert::{flag, from_json, integer, keywords, python_function, text};
use crate::errors::replay_error;
use crate::game::AnyGame;

/// A game, the revision of its rules, its start board and its option.
///
/// The arguments are the replay's keys. Two puzzles are equal when they start alike, whether the
/// board came from a seed or from text.
#[pyclass(module = "plurisnake", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Puzzle(pub core::Puzzle);

/// The keys that name a puzzle, as Python gave them.
pub type Keys<'a, 'py> = [(Key, Option<&'a Bound<'py, PyAny>>)];

pub fn read_puzzle(py: Python<'_>, game: &str, keys: &Keys<'_, '_>) -> PyResult<core::Puzzle> {
    let mut entries = Changes::default();
    entries.set(Key::Game, Token::Str(game.as_bytes()));
    for &(key, value) in keys {
        let Some(value) = value else { continue };
        let token = match key {
            Key::Board => Token::Str(text(value, "board must be a str")?.as_bytes()),
            Key::Crossing => Token::Bool(flag(value, "crossing must be True or False")?),
            _ => integer(value, &format!("{} must be an int", key.name()))?,
        };
        entries.set(key, token);
    }
    entries.into_puzzle().map_err(|error| replay_error(py, error))
}

/// The puzzle of a new game, on a fresh random seed if it has no seed and no board.
pub fn read_start<'py>(
    py: Python<'py>,
    game: &str,
    seed: Option<&Bound<'py, PyAny>>,
    board: Option<&Bound<'py, PyAny>>,
    option: (Key, Option<&Bound<'py, PyAny>>),
) -> PyResult<core::Puzzle> {
    let fresh = (seed.is_none() && board.is_none()).then(|| random_seed(py)).transpose()?;
    read_puzzle(py, game, &[(Key::Seed, seed.or(fresh.as_ref())), (Key::Board, board), option])
}

/// It comes from the system, so that forked processes do not all deal the same boards.
fn random_seed(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let bits: [u8; 8] = py.import("os")?.call_method1("urandom", (8,))?.extract()?;
    Ok(Seed::from_bits(u64::from_le_bytes(bits)).get().into_pyobject(py)?.into_any())
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (game, *, seed=None, board=None, move_limit=None, crossing=None, rules=None))]
    fn new<'py>(
        game: &Bound<'py, PyAny>,
        seed: Option<&Bound<'py, PyAny>>,
        board: Option<&Bound<'py, PyAny>>,
        move_limit: Option<&Bound<'py, PyAny>>,
        crossing: Option<&Bound<'py, PyAny>>,
        rules: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let keys = [
            (Key::Rules, rules),
            (Key::Seed, seed),
            (Key::Board, board),
            (Key::MoveLimit, move_limit),
            (Key::Crossing, crossing),
        ];
        read_puzzle(game.py(), text(game, "game must be 'snake' or 'wipeout'")?, &keys).map(Self)
    }

    /// `'snake'` or `'wipeout'`.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn rules(&self) -> i64 {
        REVISION
    }

    /// `None` for a puzzle that was given by its board alone.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed().map(Seed::get)
    }

    /// The start board as text.
    #[getter]
    fn board(&self) -> String {
        self.0.board_text()
    }

    /// `None` in PluriSnake.
    #[getter]
    fn move_limit(&self) -> Option<i64> {
        self.0.option().1.whole()
    }

    /// `None` in Tile Wipeout.
    #[getter]
    fn crossing(&self) -> Option<bool> {
        if let Token::Bool(allowed) = self.0.option().1 { Some(allowed) } else { None }
    }

    /// 32 hex digits that are the same for equal puzzles, on any machine and in any release.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    /// A new game on this puzzle.
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        AnyGame::begin(&self.0).into_object(py)
    }

    /// The replay keys that name this puzzle. `Puzzle(**keys)` gives it back.
    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keys = PyDict::new(py);
        keys.set_item("game", self.game())?;
        keys.set_item("rules", self.rules())?;
        self.seed().map(|seed| keys.set_item("seed", seed)).transpose()?;
        self.0.given_board().map(|board| keys.set_item("board", board)).transpose()?;
        self.move_limit().map(|limit| keys.set_item("move_limit", limit)).transpose()?;
        self.crossing().map(|allowed| keys.set_item("crossing", allowed)).transpose()?;
        Ok(keys)
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Puzzle('{}', {})", self.game(), self.arguments(py)?))
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyDict>,))> {
        Ok((this.get_type().getattr("_restore")?, (this.get().to_dict(this.py())?,)))
    }

    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        keys: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        class.call((), Some(keys))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let frame = with_start!(self.0.start(), start => frames::frame(0, None, start));
        python_function(py, "render.notebook", "position_svg")?.call1((from_json(py, &frame)?,))
    }
}

impl Puzzle {
    /// `seed=7, move_limit=100`.
    pub fn arguments(&self, py: Python<'_>) -> PyResult<String> {
        let keys = self.to_dict(py)?;
        keys.del_item("game")?;
        keys.del_item("rules")?;
        keywords(&keys)
    }
}
