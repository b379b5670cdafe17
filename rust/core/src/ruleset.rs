//! The rules as a value: a game, a revision and the options.

use serde_json::{Value, json};

use crate::games::{GameKind, Listed};
use crate::options::{OptionSet, OptionSpec, Raw, Revision};
use crate::rules::Rules;
use crate::scalar::Scalar;
use crate::with_rules;

/// The options that its revision lacks are at their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ruleset {
    game: GameKind,
    revision: Revision,
    raw: Raw,
}

impl Ruleset {
    /// These options under the lowest revision that can express them.
    pub fn of<P: Listed>(options: P::Options) -> Self {
        let changes = P::Options::default().changes(options);
        let revision = changes.iter().map(|(spec, _)| spec.since).max();
        Self::new::<P>(options, revision.unwrap_or(Revision::FIRST))
    }

    /// The caller vouches that the revision can express the options.
    #[inline]
    pub(crate) fn new<P: Listed>(options: P::Options, revision: Revision) -> Self {
        Self { game: P::KIND, revision, raw: options.raw() }
    }

    pub fn standard(game: GameKind) -> Self {
        with_rules!(game, P => Self::of::<P>(Default::default()))
    }

    /// The same options under another revision, or under the lowest that can express them.
    pub fn under(self, revision: Option<Revision>) -> Result<Self, String> {
        let newest = self.departures().max_by_key(|(spec, _)| spec.since);
        let lowest = newest.as_ref().map_or(Revision::FIRST, |(spec, _)| spec.since);
        match (revision.unwrap_or(lowest), newest) {
            (revision, Some((spec, value))) if revision < lowest => {
                Err(format!("{} {value} needs rules {lowest}, not rules {revision}", spec.key))
            }
            (revision, _) => Ok(Self { revision, ..self }),
        }
    }

    pub fn game(self) -> GameKind {
        self.game
    }

    pub fn revision(self) -> Revision {
        self.revision
    }

    /// The options, if they are those of `P`.
    pub fn options<P: Listed>(self) -> Option<P::Options> {
        (self.game == P::KIND).then(|| P::Options::from_raw(self.raw))
    }

    /// Every option of the game, with its value.
    pub fn values(self) -> impl Iterator<Item = (&'static OptionSpec, Scalar<'static>)> {
        self.game.options().iter().zip(self.raw).map(|(spec, raw)| (spec, spec.domain.value(raw)))
    }

    /// The options that its revision has: those that a replay names.
    pub fn entries(self) -> impl Iterator<Item = (&'static OptionSpec, Scalar<'static>)> {
        self.values().filter(move |(spec, _)| spec.since <= self.revision)
    }

    /// The options that are a reading of the rules, and do not merely set a puzzle up.
    pub fn reading(self) -> impl Iterator<Item = (&'static OptionSpec, Scalar<'static>)> {
        self.values().filter(|(spec, _)| spec.is_a_reading())
    }

    /// The options that are not at their defaults.
    pub fn departures(self) -> impl Iterator<Item = (&'static OptionSpec, Scalar<'static>)> {
        let changes = with_rules!(self.game, P => {
            <P as Rules>::Options::default().changes(OptionSet::from_raw(self.raw))
        });
        changes.into_iter()
    }

    /// Each game with its options, from which a host makes its constructors, flags and schemas.
    pub fn describe_games() -> Value {
        let option = |(spec, default): (&OptionSpec, Scalar<'_>)| {
            json!({
                "key": spec.key,
                "since": spec.since.get(),
                "default": Value::from(default),
                "help": spec.help,
                "schema": spec.domain.schema(),
            })
        };
        let game = |game: GameKind| {
            json!({
                "name": game.name(),
                "title": game.title(),
                "width": with_rules!(game, P => P::WIDTH),
                "options": Self::standard(game).values().map(option).collect::<Value>(),
            })
        };
        GameKind::ALL.into_iter().map(game).collect()
    }
}
