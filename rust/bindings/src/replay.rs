//! `Replay`.

use plurisnake_core::msgpack::{Reader, Token};
use plurisnake_core::replay::{self as core, Changes, Form, Key};
use plurisnake_core::{frames, with_game};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::convert::{bytes, from_msgpack, integer, number, python_function, text, whole_number};
use crate::errors::{illegal_move, replay_error, value_error};
use crate::frames::Frames;
use crate::game::AnyGame;
use crate::moves::{codes, read_moves};
use crate::puzzle::Puzzle;
use crate::threads::DETACH_OVER_BYTES;

/// Keys of a replay, as Python gave them.
type Keys<'a, 'py> = [(Key, Option<&'a Bound<'py, PyAny>>)];

/// A puzzle, the moves played on it, and the score that the player claims. It cannot be changed.
///
/// Its moves may be illegal and its claim false: `verify` judges those.
#[pyclass(module = "plurisnake", frozen)]
pub struct Replay(pub core::Replay<'static>);

impl Replay {
    pub fn read(py: Python<'_>, bytes: &[u8], form: Form) -> PyResult<Self> {
        let read = || core::Replay::read(bytes, form).map(core::Replay::into_owned);
        let replay = if bytes.len() > DETACH_OVER_BYTES { py.detach(read) } else { read() };
        replay.map(Self).map_err(|error| replay_error(py, error))
    }

    /// The replay with those of the keys that were given.
    pub fn with_keys(self, keys: &Keys<'_, '_>) -> PyResult<Self> {
        let mut given = keys.iter().filter_map(|&(key, value)| Some((key, value?))).peekable();
        let Some(py) = given.peek().map(|(_, value)| value.py()) else { return Ok(self) };
        let mut changes = Changes::default();
        given.try_for_each(|(key, value)| self.set(&mut changes, key, value))?;
        self.0.changed(changes).map(Self).map_err(|error| replay_error(py, error))
    }

    fn set(&self, changes: &mut Changes, key: Key, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = key.name();
        match key {
            _ if value.is_none() => changes.set(key, Token::Nil),
            Key::Moves => changes.set_moves(&read_moves(self.0.puzzle().kind(), value)?),
            Key::Score => changes.set(key, whole_number(value, "score must be an int")?),
            Key::Times | Key::Checks => {
                let expected = format!("{name} must hold numbers");
                let items = crate::convert::items(value)?.map(|item| number(&item?, &expected));
                changes.set_array(key, items.collect::<PyResult<Vec<_>>>()?.into_iter());
            }
            Key::Meta => {
                let packed = python_function(value.py(), "replay.meta", "pack")?.call1((value,))?;
                changes.set_msgpack(key, packed.cast::<PyBytes>()?.as_bytes());
            }
            _ => {
                let text = text(value, format_args!("{name} must be a str"))?;
                changes.set(key, Token::Str(text.as_bytes()));
            }
        }
        Ok(())
    }
}

/// The keys that are not part of the puzzle.
const REPLACEABLE: [Key; 7] =
    [Key::Moves, Key::Score, Key::Times, Key::Checks, Key::Player, Key::Ticket, Key::Meta];

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (
        puzzle, moves=None, *, score=None, times=None, checks=None, player=None, ticket=None, meta=None
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        puzzle: &Puzzle,
        moves: Option<&Bound<'py, PyAny>>,
        score: Option<&Bound<'py, PyAny>>,
        times: Option<&Bound<'py, PyAny>>,
        checks: Option<&Bound<'py, PyAny>>,
        player: Option<&Bound<'py, PyAny>>,
        ticket: Option<&Bound<'py, PyAny>>,
        meta: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let values = [moves, score, times, checks, player, ticket, meta];
        Self(puzzle.0.into()).with_keys(&REPLACEABLE.into_iter().zip(values).collect::<Vec<_>>())
    }

    /// Reads msgpack or JSON. Raises `ReplayError`.
    #[staticmethod]
    fn from_bytes(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let data = bytes(data, "a replay's data is bytes")?;
        Self::read(data.py(), data.as_bytes(), Form::of_value(data.as_bytes()))
    }

    /// Reads the text form. Raises `ReplayError`.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Self> {
        Self::read(py, text.as_bytes(), Form::Text)
    }

    /// The puzzle that the replay names.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        Puzzle(*self.0.puzzle())
    }

    /// The same for a file that says what to expect. An ignored key raises `ReplayError`.
    fn _expected_puzzle(&self, py: Python<'_>) -> PyResult<Puzzle> {
        self.0.expected_puzzle().copied().map(Puzzle).map_err(|error| replay_error(py, error))
    }

    /// `'snake'` or `'wipeout'`.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.puzzle().kind().name()
    }

    /// The moves, as codes.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        codes(py, self.0.moves())
    }

    /// The claimed score. The earned one is in the verdict.
    #[getter]
    fn score(&self) -> Option<u64> {
        self.0.score()
    }

    /// For each move, milliseconds since the board was shown.
    #[getter]
    fn times(&self) -> Option<&[u64]> {
        self.0.times()
    }

    /// For each move, the CRC-32 of the position bytes after it.
    #[getter]
    fn checks(&self) -> Option<&[u32]> {
        self.0.checks()
    }

    /// A display name. It proves nothing.
    #[getter]
    fn player(&self) -> Option<&str> {
        self.0.player()
    }

    /// A leaderboard's ticket for this attempt.
    #[getter]
    fn ticket(&self) -> Option<&str> {
        self.0.ticket()
    }

    /// A fresh copy of the `meta` map.
    #[getter]
    fn meta<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.meta().map(|packed| from_msgpack(py, &mut Reader::new(&packed), false)).transpose()
    }

    /// The number under a key of `meta`. Converting all of a large one would hold the GIL for long.
    fn _meta_number(&self, key: &str) -> Option<f64> {
        let packed = self.0.meta()?;
        let mut reader = Reader::new(&packed);
        let Token::Map(count) = reader.token() else { return None };
        let mut entries =
            (0..count).map_while(|_| Some((reader.value(1).ok()?, reader.value(1).ok()?)));
        let (_, value) =
            entries.find(|(name, _)| Reader::new(name).token().bytes() == Some(key.as_bytes()))?;
        match Reader::new(value).token() {
            Token::Bool(flag) => Some(u8::from(flag).into()),
            Token::Float(number) => Some(number),
            other => other.whole().map(|number| number as f64),
        }
    }

    /// 32 hex digits that stand for the puzzle and the moves alone.
    #[getter]
    fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    /// A copy with other moves, score, times, checks, player, ticket or meta. `None` drops a key.
    #[pyo3(signature = (**changes))]
    fn replace(&self, changes: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut given = Vec::new();
        for (name, value) in changes.into_iter().flatten() {
            let name: String = name.extract()?;
            let key = REPLACEABLE.into_iter().find(|key| key.name() == name);
            let unknown = || PyTypeError::new_err(format!("replace() cannot change {name:?}"));
            given.push((key.ok_or_else(unknown)?, value));
        }
        let keys: Vec<_> = given.iter().map(|(key, value)| (*key, Some(value))).collect();
        Self(self.0.clone()).with_keys(&keys)
    }

    /// The start position, and then a frame for each move before any illegal one.
    fn frames(&self) -> Frames {
        Frames(frames::Frames::new(self.0.puzzle(), self.0.moves().clone()))
    }

    /// The score at the start, and after each move before any illegal one.
    fn scores(&self) -> Vec<u32> {
        with_game!(self.0.puzzle().start(), start => self.0.moves().scores_from(start))
    }

    /// The game after `n` moves, which can be played on. 0 is the start, and -1 the end.
    ///
    /// Raises `IllegalMove` if one of those moves is illegal.
    fn game_at<'py>(&self, n: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (number, moves) = (integer(n, "a number of moves is an int")?, self.0.moves().len());
        let from_start = number.whole().map(|it| if it < 0 { it + moves as i64 + 1 } else { it });
        let count = from_start.and_then(|it| usize::try_from(it).ok()).filter(|&it| it <= moves);
        let count = count.ok_or_else(|| {
            PyIndexError::new_err(format!("there is no move {number}: the replay has {moves}"))
        })?;
        let game = plurisnake_core::AnyGame::of_replay(&self.0, count);
        AnyGame::from(game.map_err(|illegal| illegal_move(n.py(), illegal))?).into_object(n.py())
    }

    /// The canonical msgpack.
    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.0.to_bytes().map_err(value_error)
    }

    /// One line of JSON. Raises `ValueError`, naming the key, for a value that JSON cannot hold.
    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().map_err(value_error)
    }

    /// The text form. Raises `ValueError`, naming the key, for a value that it cannot hold.
    fn to_text(&self) -> PyResult<String> {
        self.0.to_text().map_err(value_error)
    }

    /// Writes the file whole or not at all, in the form that its name ends with.
    fn save(this: &Bound<'_, Self>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        python_function(this.py(), "replay.files", "save")?.call1((this, path)).map(drop)
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        python_function(this.py(), "render.notebook", "replay_html")?.call1((this,))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.canonical() == other.0.canonical()
    }

    fn __hash__(&self) -> u64 {
        u128::from_le_bytes(self.0.fingerprint().0) as u64
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (puzzle, moves) = (self.puzzle().arguments(py)?, self.0.moves().len());
        let score = self.score().map(|score| format!(", score={score}")).unwrap_or_default();
        let player = match self.player() {
            Some(player) => format!(", player={}", player.into_pyobject(py)?.repr()?),
            None => String::new(),
        };
        Ok(format!("<Replay {} {puzzle}, moves={moves}{score}{player}>", self.game()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("_restore")?, (this.get().0.canonical(),)))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, pyo3::types::PyType>, canonical: &[u8]) -> PyResult<Self> {
        let replay = core::Replay::from_canonical(canonical);
        replay.map(Self).map_err(|error| replay_error(class.py(), error))
    }
}

/// Plays the moves, and gives `{frames, refusal}` as JSON, with the frames from number `first` on.
#[pyfunction]
#[pyo3(signature = (puzzle, moves, first=0))]
pub fn play_json(puzzle: &Puzzle, moves: &Bound<'_, PyAny>, first: usize) -> PyResult<String> {
    let read = read_moves(puzzle.0.kind(), moves)?;
    Ok(moves.py().detach(|| frames::play(&puzzle.0, read, first)))
}
