//! PluriSnake: link circles into snakes, and slide them onto the squares of their colour.

mod batch;
mod body;
mod explain;
mod finger;
mod frames;
mod geometry;
mod moves;
mod position;
mod search;
mod text;

use serde_json::Value;

pub use batch::Touches;
pub use body::Body;
pub use geometry::neighbours;
pub use moves::{Kind, MAX_STEPS, Move, read_cell};
pub use position::{CELLS, Crossing, Position};

use crate::wording::counted;
use crate::{BoardError, Refusal, Rules, Seed, Start};

pub const WIDTH: u8 = 7;
pub type Cell = crate::Cell<WIDTH>;

impl Rules for Position {
    const NAME: &str = "snake";
    const TITLE: &str = "PluriSnake";
    const WIDTH: u8 = WIDTH;

    type Option = Crossing;

    #[inline]
    fn deal(seed: Seed, crossing: Crossing) -> Self {
        Self::dealt(seed, crossing)
    }

    fn from_start_board(text: &str, crossing: Crossing) -> Result<Self, BoardError> {
        text::read_start_board(text, crossing)
    }

    fn option(&self) -> Crossing {
        self.crossing
    }

    #[inline(always)]
    fn play(&mut self, next: Move<'_>) -> Result<(), Refusal> {
        match next.kind() {
            Kind::Link => self.link(next),
            Kind::Slide => self.slide(next, |_, _, _| ()),
        }
    }

    fn explain(&self, refused: Move<'_>, refusal: Refusal) -> (Option<String>, String) {
        explain::explain(self, refused, refusal)
    }

    #[inline]
    fn score(&self) -> u32 {
        CELLS as u32 - self.standing().count_ones()
    }

    fn is_over(&self) -> bool {
        self.standing() == 0
    }

    fn board_text(&self) -> String {
        text::write_board(self)
    }

    #[inline]
    fn position_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.board)
    }

    fn key(&self) -> Vec<u8> {
        [self.position_bytes(), &[self.crossing.0.into()]].concat()
    }

    fn status(&self) -> String {
        let snakes: Vec<String> = self.snakes().map(|body| format!(" {body}")).collect();
        let count = counted(snakes.len(), "snake");
        let colon = if snakes.is_empty() { "" } else { ":" };
        format!(
            "score {}, energy {}, {count}{colon}{}",
            self.score(),
            self.energy(),
            snakes.concat()
        )
    }

    fn frame_keys(&self) -> Value {
        frames::keys(self)
    }

    fn events(&self, next: Move<'_>) -> Vec<Value> {
        frames::events(self, next)
    }

    #[inline]
    fn into_start(self) -> Start {
        Start::Snake(self)
    }

    fn from_start(start: &Start) -> Option<&Self> {
        if let Start::Snake(position) = start { Some(position) } else { None }
    }
}
