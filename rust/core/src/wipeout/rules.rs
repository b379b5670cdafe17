//! Tile Wipeout as the rest of the core sees it.

use serde_json::{Value, json};

use super::options::Options;
use super::position::Position;
use super::swipe::{Swipe, TILES, WIDTH};
use super::{bit_sliced, frames, run, text};
use crate::board_text::BoardError;
use crate::cpu::vectorised;
use crate::data::Fields;
use crate::deal::{Seed, SplitMix64};
use crate::notation::{MoveError, Notation};
use crate::refusal::{Refusal, Rule};
use crate::rules::{Happening, Rules, Tally, tallies_one_by_one};
use crate::state::{State, StateError, state_count};
use crate::wording::counted;

impl Rules for Position {
    const NAME: &str = "wipeout";
    const TITLE: &str = "Tile Wipeout";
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
        Ok(Self::from_board(board, state_count(state, "moves_left", u16::MAX)?, options)?)
    }

    fn options(&self) -> Options {
        self.options
    }

    fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    #[inline(always)]
    fn play(&mut self, swipe: Swipe) -> Result<(), Refusal> {
        self.moves_left = self.moves_left.checked_sub(1).ok_or(Rule::OutOfMoves)?;
        self.turn(swipe);
        Ok(())
    }

    fn explain(&self, _: Swipe, _: Refusal) -> (Option<String>, String) {
        (None, "no move is left under the puzzle's move limit".to_owned())
    }

    fn attempt(&self, random: &mut SplitMix64) -> Vec<u8> {
        random.pick(0..Swipe::COUNT).into_iter().collect()
    }

    #[inline(always)]
    fn score(&self) -> u32 {
        self.options.score(self.empty(), self.moves_left)
    }

    fn is_cleared(&self) -> bool {
        usize::from(self.empty()) == TILES
    }

    #[inline]
    fn ending(&self) -> Option<&'static str> {
        (self.moves_left == 0).then_some("no move is left")
    }

    fn board_text(&self) -> String {
        text::write_board(self)
    }

    #[inline]
    fn position_bytes(&self) -> &[u8] {
        &self.cells
    }

    fn other_bytes(&self) -> Vec<u8> {
        [&self.gates[..WIDTH.into()], &self.moves_left.to_le_bytes()].concat()
    }

    fn resources(&self) -> String {
        format!("{} empty, {} left", self.empty(), counted(self.moves_left.into(), "move"))
    }

    fn status(&self) -> String {
        let left = counted(self.moves_left.into(), "move");
        format!("score {}, {} of {TILES} empty, {left} left", self.score(), self.empty())
    }

    fn state_keys(&self) -> Value {
        json!({ "moves_left": self.moves_left })
    }

    fn frame_keys(&self) -> Fields {
        frames::keys(self)
    }

    fn happening(&self, played: Swipe, after: &Self) -> Happening {
        frames::happening(self, played, after)
    }

    #[inline(always)]
    fn after_packed(&self, codes: &[u8], checks: &[u32]) -> Option<Self> {
        let moves_left = self.moves_left.checked_sub(codes.len().try_into().ok()?)?;
        let mut end = Self { moves_left, ..*self };
        let agrees = vectorised(
            #[inline(always)]
            || run::run(&mut end, codes, checks),
        );
        agrees.then_some(end)
    }

    fn tallies_after(&self, games: &[&[u8]]) -> Vec<Option<Tally>> {
        bit_sliced::tallies(self, games).unwrap_or_else(|| tallies_one_by_one(self, games))
    }

    #[inline(always)]
    fn tally(&self) -> Tally {
        Tally { score: self.score(), empty: Some(self.empty()), moves_left: Some(self.moves_left) }
    }
}

impl Notation for Position {
    type Move<'a> = Swipe;

    const LIST: Option<&str> = None;

    #[inline]
    fn code_item(_: usize) -> (u8, &'static str) {
        (Swipe::COUNT, "a swipe is a code from 0 to 23 or text such as 3R")
    }

    #[inline]
    fn code<'a>(swipe: &'a Self::Move<'_>) -> &'a [u8] {
        std::slice::from_ref(&swipe.0)
    }

    #[inline]
    fn from_code(code: &[u8]) -> Option<Swipe> {
        if let &[only] = code { Swipe::new(only) } else { None }
    }

    fn parse(text: &str, code: &mut Vec<u8>) -> Result<(), MoveError> {
        text.parse().map(|swipe: Swipe| code.push(swipe.0))
    }

    #[inline]
    fn unpack(packed: &mut &[u8]) -> Option<Swipe> {
        Swipe::new(*packed.split_off_first()?)
    }

    #[inline]
    fn measure_packed(bytes: &[u8], count: usize) -> Option<usize> {
        let highest = bytes.get(..count)?.iter().fold(0, |highest, &code| code.max(highest));
        (highest < Swipe::COUNT).then_some(count)
    }
}
