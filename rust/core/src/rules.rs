//! The one trait behind which the games differ.

use std::fmt::Debug;
use std::hash::Hash;

use serde_json::Value;

use crate::board_text::{self, BoardError};
use crate::cpu::{crc32, vectorised};
use crate::data::{Data, Fields};
use crate::deal::{Seed, SplitMix64};
use crate::notation::Notation;
use crate::options::{OptionSet, Revision};
use crate::refusal::{IllegalMove, Refusal, about_move};
use crate::state::{State, StateError};

/// How a game ended. The other two figures are Tile Wipeout's alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub score: u32,
    pub empty: Option<u8>,
    pub moves_left: Option<u16>,
}

/// What a legal move did, for a renderer and in words.
pub struct Happening {
    pub events: Vec<Data>,
    /// A few words, to go under a picture.
    pub caption: String,
    /// Whole sentences, for someone who does not know the rules.
    pub narration: String,
}

/// A position of one game, with everything that play, verification and frames ask of it.
pub trait Rules: Notation + Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The value of a replay's `game` key.
    const NAME: &str;
    const TITLE: &str;
    const WIDTH: u8;

    type Options: OptionSet;

    fn deal(seed: Seed, options: Self::Options) -> Self;
    fn from_start_board(text: &str, options: Self::Options) -> Result<Self, BoardError>;
    /// Any position: a board, and the keys that [`Rules::state_keys`] gave.
    fn from_state(board: &str, state: &State, options: Self::Options) -> Result<Self, StateError>;

    fn options(&self) -> Self::Options;
    /// The same position under another reading of the rules.
    fn with_options(self, options: Self::Options) -> Self;

    /// Makes the move. An illegal one changes nothing.
    fn play(&mut self, next: Self::Move<'_>) -> Result<(), Refusal>;

    /// The cell at fault, if there is one, and the cause in the player's terms.
    fn explain(&self, refused: Self::Move<'_>, refusal: Refusal) -> (Option<String>, String);

    /// The code of a short move that a player might try here. It need not be legal.
    fn attempt(&self, random: &mut SplitMix64) -> Vec<u8>;

    fn score(&self) -> u32;
    fn is_cleared(&self) -> bool;

    /// Why no further move is possible, if none is.
    fn ending(&self) -> Option<&'static str>;

    fn board_text(&self) -> String;
    fn position_bytes(&self) -> &[u8];
    /// What else than the position bytes and the options tells two positions apart.
    fn other_bytes(&self) -> Vec<u8>;

    /// What the player has besides the score, in a few words.
    fn resources(&self) -> String;
    /// One line on how the game stands.
    fn status(&self) -> String;

    /// The keys of a state, and those of a frame, that are this game's own.
    fn state_keys(&self) -> Value;
    fn frame_keys(&self) -> Fields;

    /// What a move did that led from here to `after`.
    fn happening(&self, played: Self::Move<'_>, after: &Self) -> Happening;

    /// Whether no further move is possible.
    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Bytes that are equal for two positions exactly when the positions are.
    ///
    /// Screening's stored keys depend on them, so a later option adds nothing at its default.
    fn key(&self) -> Vec<u8> {
        let mut key = [self.position_bytes(), &self.other_bytes()].concat();
        let (own, defaults) = (self.options().raw(), Self::Options::default().raw());
        for (at, spec) in Self::Options::SPECS.iter().enumerate() {
            match spec.since {
                _ if !spec.is_a_reading() => {}
                Revision::FIRST => key.push(own[at] as u8),
                _ if own[at] != defaults[at] => key.extend([at as u8, own[at] as u8]),
                _ => {}
            }
        }
        key
    }

    /// The CRC-32 that a replay's `checks` hold.
    fn check(&self) -> u32 {
        crc32(self.position_bytes())
    }

    /// What a verdict says of a game that ends here.
    fn tally(&self) -> Tally {
        Tally { score: self.score(), empty: None, moves_left: None }
    }

    /// The position after these packed moves, if all are legal and give their `checks`, if any.
    fn after_packed(&self, mut packed: &[u8], checks: &[u32]) -> Option<Self> {
        let (mut position, mut checks) = (*self, checks.iter());
        vectorised(
            #[inline(always)]
            || {
                while let Some(next) = Self::unpack(&mut packed) {
                    position.play(next).ok()?;
                    checks.next().is_none_or(|&check| check == position.check()).then_some(())?;
                }
                Some(position)
            },
        )
    }

    /// What each list of packed moves earns from here, if all of its moves are legal.
    fn tallies_after(&self, games: &[&[u8]]) -> Vec<Option<Tally>> {
        tallies_one_by_one(self, games)
    }

    /// Like [`Rules::play`], but says why a move is illegal. Moves are numbered from 1.
    #[inline(always)]
    fn play_numbered(
        &mut self,
        next: Self::Move<'_>,
        number: usize,
    ) -> Result<(), Box<IllegalMove>> {
        self.play(next).map_err(|refusal| illegal_move(self, next, number, refusal))
    }

    /// The board and the status, for a terminal without colour.
    fn drawing(&self) -> String {
        format!("{}\n{}", board_text::draw(&self.board_text()), self.status())
    }
}

pub(crate) fn tallies_one_by_one<P: Rules>(start: &P, games: &[&[u8]]) -> Vec<Option<Tally>> {
    games.iter().map(|packed| Some(start.after_packed(packed, &[])?.tally())).collect()
}

#[cold]
fn illegal_move<P: Rules>(
    position: &P,
    refused: P::Move<'_>,
    number: usize,
    refusal: Refusal,
) -> Box<IllegalMove> {
    let (cell, cause) = position.explain(refused, refusal);
    let remedy =
        position.options().remedy(&|other| position.with_options(other).play(refused).is_ok());
    let message = about_move(number, refused, &cause);
    Box::new(IllegalMove { number, rule: refusal.rule, cell, message, remedy })
}
