//! What a move achieves, in words. It is read from the events that the engine reports for the
//! line that the move begins, so it says only what then happens.

use plurisnake_core::{Cell, Rules};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    /// Whole sentences, with the move as their unspoken subject.
    pub reason: String,
    /// The indices of the cells that the reason is about, for a board to mark.
    pub cells: Vec<usize>,
}

impl Explanation {
    pub(crate) fn new<const WIDTH: u8>(
        reason: String,
        cells: impl IntoIterator<Item = Cell<WIDTH>>,
    ) -> Self {
        Self { reason, cells: cells.into_iter().map(Cell::index).collect() }
    }

    /// Adds another's sentence and cells, if there is another.
    pub(crate) fn and(mut self, other: Option<Self>) -> Self {
        if let Some(Self { reason, cells }) = other {
            self.reason = format!("{} {reason}", self.reason);
            self.cells.extend(cells);
        }
        self
    }
}

/// A move that was played, and its events as `docs/frames.md` describes them.
pub struct Turn<P> {
    pub(crate) before: P,
    pub(crate) after: P,
    pub(crate) text: String,
    events: Vec<Value>,
}

impl<P: Rules> Turn<P> {
    pub(crate) fn play(position: &mut P, played: P::Move<'_>) -> Option<Self> {
        let before = *position;
        position.play(played).ok()?;
        let events = before.happening(played, position).events.iter().map(|e| json!(e)).collect();
        Some(Self { before, after: *position, text: played.to_string(), events })
    }

    /// The first event of this type.
    pub(crate) fn event(&self, kind: &str) -> Option<&Value> {
        self.events.iter().find(|event| event["type"] == kind)
    }

    /// The items of a list in an event. There are none if the move had no such event.
    pub(crate) fn items(&self, kind: &str, key: &str) -> impl Iterator<Item = &Value> {
        self.event(kind).and_then(|event| event[key].as_array()).into_iter().flatten()
    }
}

/// The cell that an event gives by its index.
pub(crate) fn cell<const WIDTH: u8>(index: &Value) -> Option<Cell<WIDTH>> {
    Cell::new(index.as_u64()?.try_into().ok()?)
}

/// When a move comes that has so many others between the explained move and itself.
pub(crate) fn when(between: usize) -> String {
    if between == 0 { "next".to_owned() } else { format!("{} moves later", between + 1) }
}
