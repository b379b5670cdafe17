//! The methods that every game has.

use plurisnake_core::replay::Key;
use plurisnake_core::{self as core, Game, Listed, Rules, with_game};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList, PyType};

use crate::cells::{all_cells, cell_at};
use crate::convert::{from_json, python_function, to_json};
use crate::episodes::view_of;
use crate::errors::{illegal_move, state_error, type_error, value_error};
use crate::frames::from_frame;
use crate::game::{AnyGame, NO_PUZZLE, kind_of};
use crate::moves::{codes, read_move, read_moves};
use crate::puzzle::Puzzle;
use crate::replay::Replay;

#[pymethods]
impl AnyGame {
    /// A game at the position that `state()` gave. It has no puzzle, and so no replay.
    #[classmethod]
    fn from_state<'py>(
        class: &Bound<'py, PyType>,
        state: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if !state.hasattr("keys")? {
            return Err(type_error("a state is a dict, as state() gives", state));
        }
        let mut keys = core::State::new();
        for key in state.call_method0("keys")?.try_iter()? {
            let key = key?;
            keys.insert(key.to_string(), to_json(&state.get_item(key)?, 2)?);
        }
        let played = core::AnyGame::from_state(kind_of(class)?, &keys);
        Self::from(played.map_err(|error| state_error(class.py(), error))?).into_object(class.py())
    }

    /// The position as plain data, without the moves that led to it.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &with_game!(&self.played, game => game.state(game.position())))
    }

    /// Plays all of the moves, or none.
    #[pyo3(signature = (moves, /))]
    fn play_all(this: &Bound<'_, Self>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        // A generator of moves may look at the game, so they are read before it is borrowed.
        let kind = this.try_borrow()?.played.kind();
        let moves = read_moves(kind, moves)?;
        with_game!(&mut this.try_borrow_mut()?.played, game => game.play_all(&moves))
            .map_err(|illegal| illegal_move(this.py(), illegal))
    }

    /// Whether `play` would accept this move. Text or a code that is no move at all is not legal.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        fn is_legal<P: Listed>(game: &Game<P>, value: &Bound<'_, PyAny>) -> PyResult<bool> {
            read_move::<P>(value, &mut Vec::new()).map(|next| game.is_legal(next))
        }
        match with_game!(&self.played, game => is_legal(game, r#move)) {
            Err(error) if error.is_instance_of::<PyValueError>(r#move.py()) => Ok(false),
            answer => answer,
        }
    }

    /// Takes the last move back as if it had never been played.
    fn undo(&mut self) -> PyResult<()> {
        let undone = with_game!(&mut self.played, game => game.undo());
        undone.then_some(()).ok_or_else(|| value_error("there is no move to undo"))
    }

    /// An independent copy.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.clone().into_object(py)
    }

    /// A hashable value that two games share exactly when they are at the same position. That includes
    /// the moves left or the energy, so it differs after `4R 4L`. For the board alone, use `board`.
    fn key(&self) -> Vec<u8> {
        with_game!(&self.played, game => game.position().key())
    }

    /// The score so far.
    #[getter]
    fn score(&self) -> u32 {
        self.played.score()
    }

    /// Whether no further move is possible.
    #[getter]
    fn over(&self) -> bool {
        with_game!(&self.played, game => game.position().is_over())
    }

    /// The moves so far, as codes.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        codes(py, self.played.moves())
    }

    /// `None` for a game that was begun with `from_state`.
    #[getter]
    fn puzzle(&self) -> Option<Puzzle> {
        self.played.puzzle().copied().map(Puzzle)
    }

    /// The board as text.
    #[getter]
    fn board(&self) -> String {
        with_game!(&self.played, game => game.position().board_text())
    }

    /// The bytes whose CRC-32 is a replay's check.
    fn position_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        with_game!(&self.played, game => PyBytes::new(py, game.position().position_bytes()))
    }

    /// What an environment would observe of this position. It needs NumPy.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        view_of(py, &self.played)?.0.get_item(0)
    }

    /// Which of an environment's actions this position allows. It needs NumPy.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        view_of(py, &self.played)?.1.get_item(0)
    }

    /// The game so far as a `Replay` that claims its score.
    #[pyo3(signature = (*, times=None, checks=None, player=None, ticket=None, meta=None))]
    fn replay<'py>(
        &self,
        times: Option<&Bound<'py, PyAny>>,
        checks: Option<&Bound<'py, PyAny>>,
        player: Option<&Bound<'py, PyAny>>,
        ticket: Option<&Bound<'py, PyAny>>,
        meta: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Replay> {
        let replay = with_game!(&self.played, game => game.replay())
            .ok_or_else(|| value_error(NO_PUZZLE))?;
        Replay(replay).with_keys(&[
            (Key::Times, times),
            (Key::Checks, checks),
            (Key::Player, player),
            (Key::Ticket, ticket),
            (Key::Meta, meta),
        ])
    }

    /// The position as a renderer sees it, with what the last move did.
    #[getter]
    fn frame<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_frame(py, &with_game!(&self.played, game => game.frame()))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        python_function(py, "render.notebook", "position_svg")?.call1((self.frame(py)?,))
    }

    /// What is on a cell, given by its name, such as `'d1'`, or its index.
    fn __getitem__<'py>(&self, cell: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        cell_at(&self.played, cell)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, all_cells(py, &self.played)?)?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.played == other.played
    }

    fn __str__(&self) -> String {
        with_game!(&self.played, game => game.position().drawing())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let game = this.try_borrow()?;
        let origin = match game.puzzle() {
            Some(puzzle) => puzzle.arguments(this.py())?,
            None => "from a state".to_owned(),
        };
        let moves = game.played.moves().len();
        Ok(format!("<{} {origin}, moves={moves}, score={}>", this.get_type().name()?, game.score()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (this.py(), this.try_borrow()?);
        let first = with_game!(&game.played, game => game.state(game.first_position()));
        let arguments = (game.puzzle(), from_json(py, &first)?, game.moves(py)?);
        Ok((this.get_type().getattr("_restore")?, arguments).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        puzzle: Option<&Puzzle>,
        first_state: &Bound<'py, PyAny>,
        moves: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let game = match puzzle {
            Some(puzzle) => Self::begin(&puzzle.0).into_object(class.py())?,
            None => Self::from_state(class, first_state)?,
        };
        Self::play_all(game.cast()?, moves)?;
        Ok(game)
    }
}
