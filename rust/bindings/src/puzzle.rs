//! `Puzzle`.

use plurisnake_core::{self as core, GameKind, Revision, Scalar, Seed, frames, with_game};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyTuple, PyType};

use crate::convert::{from_json, from_scalar, keywords, python_function, text};
use crate::frames::from_frame;
use crate::game::AnyGame;
use crate::options::{PuzzleArguments, Signature};

/// A game, the revision of its rules, its options and its start board.
///
/// The arguments are the replay's keys. Without `rules`, it takes the lowest revision that can
/// express its options. Two puzzles are equal whether the board came from a seed or from text.
#[pyclass(module = "plurisnake", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Puzzle(pub core::Puzzle);

/// Gives the class a property for each option of any game.
pub fn add_options(class: &Bound<'_, PyType>) -> PyResult<()> {
    let py = class.py();
    for game in GameKind::ALL {
        for spec in game.options() {
            let get = |arguments: &Bound<'_, PyTuple>, _: Option<&Bound<'_, PyDict>>| {
                let rules = arguments.get_item(0)?.cast::<Puzzle>()?.get().0.rules();
                let own = rules.values().find(|(own, _)| own.key == spec.key);
                from_scalar(arguments.py(), own.map_or(Scalar::Null, |it| it.1)).map(Bound::unbind)
            };
            let doc = format!("{}: {}. `None` in another game.", game.title(), spec.help);
            let property =
                (PyCFunction::new_closure(py, None, None, get)?, py.None(), py.None(), doc);
            class.setattr(spec.key, py.import("builtins")?.call_method1("property", property)?)?;
        }
    }
    Ok(())
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (game, *, seed=None, board=None, rules=None, **options))]
    fn new<'py>(
        game: &Bound<'py, PyAny>,
        seed: Option<&Bound<'py, PyAny>>,
        board: Option<&Bound<'py, PyAny>>,
        rules: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let name = text(game, "game must be 'snake' or 'wipeout'")?;
        PuzzleArguments { seed, board, rules, options }.puzzle(game.py(), name).map(Self)
    }

    #[classattr]
    fn __signature__() -> Signature {
        Signature { first: "game", keywords: &["seed", "board", "rules"], game: None }
    }

    /// `'snake'` or `'wipeout'`.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.kind().name()
    }

    /// The revision of the rules.
    #[getter]
    fn rules(&self) -> i64 {
        self.0.rules().revision().get()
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
        Ok(from_json(py, &self.0.describe())?.cast_into()?)
    }

    /// The options that are not at their defaults.
    fn _departures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.0.rules().departures().map(|(spec, value)| (spec.key, value)).collect())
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
        let frame = with_game!(self.0.start(), start => frames::frame(0, None, start));
        python_function(py, "render.notebook", "position_svg")?.call1((from_frame(py, &frame)?,))
    }
}

impl Puzzle {
    /// `seed=7, move_limit=100`.
    pub fn arguments(&self, py: Python<'_>) -> PyResult<String> {
        let keys = self.to_dict(py)?;
        keys.del_item("game")?;
        if self.0.rules().revision() == Revision::FIRST {
            keys.del_item("rules")?;
        }
        keywords(&keys)
    }
}
