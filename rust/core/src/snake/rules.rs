//! PluriSnake as the rest of the core sees it.

use serde_json::{Value, json};

use super::geometry::{CELLS, Cell, WIDTH, neighbours};
use super::moves::{Kind, MAX_STEPS, Move};
use super::options::Options;
use super::position::Position;
use super::{explain, frames, text};
use crate::board_text::BoardError;
use crate::data::Fields;
use crate::deal::{Seed, SplitMix64};
use crate::msgpack;
use crate::notation::{MoveError, Notation};
use crate::refusal::Refusal;
use crate::rules::{Happening, Rules};
use crate::state::{State, StateError, state_count, state_key};
use crate::wording::counted;

/// The most items that a move in a replay may have: a kind, a head and the steps.
const MAX_ITEMS: usize = MAX_STEPS + 2;

impl Rules for Position {
    const NAME: &str = "snake";
    const TITLE: &str = "PluriSnake";
    const WIDTH: u8 = WIDTH;

    type Options = Options;

    #[inline]
    fn deal(seed: Seed, options: Options) -> Self {
        Self::dealt(seed, options)
    }

    fn from_start_board(text: &str, options: Options) -> Result<Self, BoardError> {
        text::read_start_board(text, options)
    }

    fn from_state(board: &str, state: &State, options: Options) -> Result<Self, StateError> {
        let cell = |cell: &Value| match cell.as_str() {
            Some(name) => Cell::from_name(name),
            None => Cell::new(cell.as_u64()?.try_into().ok()?),
        };
        let link = |snake: &Value| {
            let cells: Option<Vec<Cell>> = snake.as_array()?.iter().map(cell).collect();
            Some(Move::code_of(Kind::Link, cells?))
        };
        let links = |snakes: &Value| snakes.as_array()?.iter().map(link).collect();
        let links: Vec<_> = state_key(state, "snakes", "lists of cells from a1 to g7", links)?;
        let energy = state_count(state, "energy", u8::MAX)?;
        Ok(Self::from_board(board, links.iter().filter_map(|it| Move::new(it)), energy, options)?)
    }

    fn options(&self) -> Options {
        self.options
    }

    fn with_options(mut self, options: Options) -> Self {
        self.options = options;
        self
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

    /// A link of two circles, or up to three steps in any direction.
    fn attempt(&self, random: &mut SplitMix64) -> Vec<u8> {
        let end = random.pick(self.sliders()).map(|slider| slider.body().head());
        let Some(end) = end.filter(|_| random.next_number().is_multiple_of(2)) else {
            let pair = random.pick(self.links().into_iter().filter(|link| link.length() == 2));
            return pair.map(|pair| Move::code_of(Kind::Link, pair.cells())).unwrap_or_default();
        };
        let cells = 2 + random.next_number() as usize % 3;
        let step = |&from: &Cell| random.pick(Cell::each_in(neighbours(from)));
        Move::code_of(Kind::Slide, std::iter::successors(Some(end), step).take(cells))
    }

    #[inline]
    fn score(&self) -> u32 {
        CELLS as u32 - self.standing().count_ones()
    }

    #[inline]
    fn is_cleared(&self) -> bool {
        self.standing() == 0
    }

    fn ending(&self) -> Option<&'static str> {
        if self.is_cleared() {
            Some("every square is broken")
        } else if self.beginnings() != 0 {
            None
        } else if self.energy() == 0 {
            Some("no move is possible: nothing can be linked, and no energy is left")
        } else {
            Some("no move is possible: nothing can be linked, and no snake can slide")
        }
    }

    fn board_text(&self) -> String {
        text::write_board(self)
    }

    #[inline]
    fn position_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.board)
    }

    fn other_bytes(&self) -> Vec<u8> {
        Vec::new()
    }

    fn resources(&self) -> String {
        format!("energy {}", self.energy())
    }

    fn status(&self) -> String {
        let snakes: Vec<String> = self.snakes().map(|body| format!(" {body}")).collect();
        let count = counted(snakes.len(), "snake");
        let colon = if snakes.is_empty() { "" } else { ":" };
        format!("score {}, {}, {count}{colon}{}", self.score(), self.resources(), snakes.concat())
    }

    fn state_keys(&self) -> Value {
        let names =
            self.snakes().map(|body| body.cells().map(|it| it.to_string()).collect::<Value>());
        json!({ "snakes": names.collect::<Value>(), "energy": self.energy() })
    }

    fn frame_keys(&self) -> Fields {
        frames::keys(self)
    }

    fn happening(&self, played: Move<'_>, after: &Self) -> Happening {
        frames::happening(self, played, after)
    }
}

impl Notation for Position {
    type Move<'a> = Move<'a>;

    const LIST: Option<&str> = Some("a move is an array such as [0, 3, 4] or text such as d1+e1");

    #[inline]
    fn code_item(at: usize) -> (u8, &'static str) {
        match at {
            0 => (Kind::Slide as u8 + 1, "a move begins with 0 for a link or 1 for a slide"),
            _ => (CELLS as u8, "a cell is a whole number from 0 to 48"),
        }
    }

    #[inline]
    fn code<'a>(next: &'a Move<'_>) -> &'a [u8] {
        next.code()
    }

    #[inline]
    fn from_code(code: &[u8]) -> Option<Move<'_>> {
        Move::new(code)
    }

    fn parse(text: &str, code: &mut Vec<u8>) -> Result<(), MoveError> {
        Move::parse(text).map(|read| code.extend(read))
    }

    #[inline]
    fn unpack<'a>(packed: &mut &'a [u8]) -> Option<Move<'a>> {
        let items = msgpack::split_shortest_array_header(packed)?;
        packed.split_off(..items).map(|code| Move { code })
    }

    #[inline]
    fn measure_packed(bytes: &[u8], count: usize) -> Option<usize> {
        let is_move = |code: &[u8]| code.len() <= MAX_ITEMS && matches!(code, [0 | 1, ..]);
        msgpack::measure_rows(bytes, count, CELLS as u8, is_move)
    }

    fn oversize(next: Move<'_>) -> Option<String> {
        let items = next.code.len();
        (items > MAX_ITEMS).then(|| {
            format!("it has {items} items, but a slide of {MAX_STEPS} steps has only {MAX_ITEMS}")
        })
    }
}
