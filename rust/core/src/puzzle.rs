//! A puzzle of any game.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use sha2::{Digest as _, Sha256};

use crate::board_text::BoardError;
use crate::deal::Seed;
use crate::games::{GameKind, Listed, Start};
use crate::msgpack::{Token, Writer};
use crate::options::Revision;
use crate::rules::Rules;
use crate::ruleset::Ruleset;
use crate::scalar::Scalar;
use crate::with_game;

/// A game, the revision of its rules, its options and its start board.
///
/// Two puzzles are equal when those are, whether the board came from a seed or from text.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle {
    start: Start,
    revision: Revision,
    seed: Option<Seed>,
    board_given: bool,
}

impl Puzzle {
    /// It is under the lowest revision that can express the options.
    pub fn deal<P: Listed>(seed: Seed, options: impl Into<P::Options>) -> Self {
        let options = options.into();
        Self::dealt::<P>(seed, options, Ruleset::of::<P>(options).revision())
    }

    /// Here and in `from_board`, the caller vouches that the revision can express the options.
    #[inline]
    pub(crate) fn dealt<P: Listed>(seed: Seed, options: P::Options, revision: Revision) -> Self {
        Self::of_deal(P::deal(seed, options), seed, revision)
    }

    /// The caller vouches that the seed deals this position.
    #[inline]
    pub(crate) fn of_deal<P: Listed>(start: P, seed: Seed, revision: Revision) -> Self {
        Self { start: start.into_start(), revision, seed: Some(seed), board_given: false }
    }

    /// The same, with the board of a `known` puzzle if that has been dealt alike.
    #[inline(always)]
    pub(crate) fn dealt_beside<P: Listed>(
        known: Option<&Self>,
        seed: Seed,
        options: P::Options,
        revision: Revision,
    ) -> Self {
        let same_seed = known.filter(|known| known.seed == Some(seed));
        match same_seed
            .filter(|known| P::from_start(&known.start).is_some_and(|it| it.options() == options))
        {
            Some(known) => Self { revision, board_given: false, ..*known },
            None => Self::dealt::<P>(seed, options, revision),
        }
    }

    /// A puzzle from a start board, which must be the one that `seed` deals if there is a seed.
    pub(crate) fn from_board<P: Listed>(
        board: &str,
        seed: Option<Seed>,
        options: P::Options,
        revision: Revision,
    ) -> Result<Self, BoardError> {
        let position = P::from_start_board(board, options)?;
        match seed {
            Some(seed) if P::deal(seed, options) != position => {
                Err(BoardError(format!("the board is not the one that seed {seed} deals")))
            }
            _ => Ok(Self { start: position.into_start(), revision, seed, board_given: true }),
        }
    }

    /// The puzzle that starts on the same board under other options.
    pub(crate) fn starting<P: Listed>(&self, start: P) -> Self {
        let revision = Ruleset::of::<P>(start.options()).revision();
        Self { start: start.into_start(), revision, ..*self }
    }

    /// As [`Ruleset::under`].
    pub fn under(self, revision: Option<Revision>) -> Result<Self, String> {
        self.rules().under(revision).map(|rules| Self { revision: rules.revision(), ..self })
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn kind(&self) -> GameKind {
        self.start.kind()
    }

    pub fn rules(&self) -> Ruleset {
        fn of<P: Listed>(start: &P, revision: Revision) -> Ruleset {
            Ruleset::new::<P>(start.options(), revision)
        }
        with_game!(&self.start, start => of(start, self.revision))
    }

    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    pub fn board_text(&self) -> String {
        with_game!(&self.start, position => position.board_text())
    }

    /// The replay keys that name it, in their canonical order.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, Scalar<'static>)> + use<> {
        let origin = [
            ("game", Scalar::text(Some(self.kind().name()))),
            ("rules", Scalar::Number(self.revision.get())),
            ("seed", Scalar::number(self.seed.map(Seed::get))),
            ("board", Scalar::text(self.board_given.then(|| self.board_text()))),
        ];
        let options = self.rules().entries().map(|(spec, value)| (spec.key, value));
        origin.into_iter().filter(|(_, value)| *value != Scalar::Null).chain(options)
    }

    /// The same keys as plain data.
    pub fn describe(&self) -> Value {
        self.keys().map(|(key, value)| (key.to_owned(), value.into())).collect::<Map<_, _>>().into()
    }

    /// The digest of `[game, rules, board, option, …]` in canonical msgpack. Databases keep it.
    pub fn id(&self) -> Digest {
        let mut parts = Writer::default();
        parts.token(Token::Array(3 + self.rules().entries().count()));
        parts.text(self.kind().name());
        parts.token(Token::Int(self.revision.get()));
        parts.text(&self.board_text());
        self.rules().entries().for_each(|(_, value)| parts.token((&value).into()));
        Digest::of(&[&parts.into_bytes()])
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.keys())
    }
}

impl PartialEq for Puzzle {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.revision == other.revision
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.start.hash(state);
    }
}

/// The first half of a SHA-256. It displays in hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub [u8; 16]);

impl Digest {
    pub(crate) fn of(parts: &[&[u8]]) -> Self {
        let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        Self(std::array::from_fn(|at| hash[at]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}
