//! What verification says.

use std::borrow::Cow;

use serde::ser::{Serialize, SerializeMap as _, Serializer};

use super::value::Replay;
use crate::board_text::BoardError;
use crate::games::GameKind;
use crate::refusal::Rule;
use crate::rules::Tally;
use crate::scalar::Scalar;
use crate::wording::named_enum;

named_enum! {
    /// `ok`, or the first thing that is wrong.
    pub enum Code {
        Ok = "ok",
        TooLarge = "too_large",
        Malformed = "malformed",
        Unsupported = "unsupported",
        BadBoard = "bad_board",
        WrongPuzzle = "wrong_puzzle",
        IllegalMove = "illegal_move",
        Desync = "desync",
        BadTimes = "bad_times",
        ScoreMismatch = "score_mismatch",
    }
}

named_enum! {
    /// What can be asked of a verdict. Every dict, JSON object and row of one is made from these.
    pub enum Field {
        Ok = "ok",
        Code = "code",
        Score = "score",
        Move = "move",
        Rule = "rule",
        Cell = "cell",
        Message = "message",
        Empty = "empty",
        MovesLeft = "moves_left",
    }
}

impl Code {
    /// Whether bytes with this verdict can be loaded as a replay.
    pub fn loads(self) -> bool {
        !matches!(self, Self::TooLarge | Self::Malformed | Self::Unsupported | Self::BadBoard)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rejection {
    pub code: Code,
    pub message: String,
    /// The move at fault, counted from 1.
    pub move_number: Option<usize>,
    pub rule: Option<Rule>,
    pub cell: Option<String>,
    /// Set when only the claim is wrong.
    pub tally: Option<Tally>,
}

impl Rejection {
    pub fn new(code: Code, message: String) -> Self {
        Self { code, message, move_number: None, rule: None, cell: None, tally: None }
    }
}

/// Why bytes are no replay. It is boxed, to keep the results on a good replay's path small.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct ReplayError(Box<Rejection>);

impl ReplayError {
    #[cold]
    pub fn new(code: Code, message: String) -> Self {
        Self(Box::new(Rejection::new(code, message)))
    }

    pub fn malformed(message: String) -> Self {
        Self::new(Code::Malformed, message)
    }

    pub(super) fn too_large(message: String) -> Self {
        Self::new(Code::TooLarge, message)
    }

    pub fn over_limit() -> Self {
        Self::too_large("the replay is over 1 MiB".to_owned())
    }

    pub fn code(&self) -> Code {
        self.0.code
    }
}

impl From<BoardError> for ReplayError {
    fn from(error: BoardError) -> Self {
        Self::new(Code::BadBoard, error.0)
    }
}

/// A good replay's verdict allocates nothing: its message is made only when it is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Ok { game: GameKind, tally: Tally, puzzle_checked: bool },
    Rejected(Box<Rejection>),
}

impl Verdict {
    #[inline]
    pub fn is_ok(&self) -> bool {
        matches!(self, Self::Ok { .. })
    }

    pub fn rejection(&self) -> Option<&Rejection> {
        if let Self::Rejected(rejection) = self { Some(rejection) } else { None }
    }

    pub fn code(&self) -> Code {
        self.rejection().map_or(Code::Ok, |rejection| rejection.code)
    }

    pub fn tally(&self) -> Option<Tally> {
        match self {
            Self::Ok { tally, .. } => Some(*tally),
            Self::Rejected(rejection) => rejection.tally,
        }
    }

    /// The computed score.
    pub fn score(&self) -> Option<u32> {
        self.tally().map(|tally| tally.score)
    }

    pub fn move_number(&self) -> Option<usize> {
        self.rejection()?.move_number
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rejection()?.rule
    }

    /// One sentence, without control characters.
    pub fn message(&self) -> Cow<'_, str> {
        match self {
            Self::Ok { tally, puzzle_checked, .. } => {
                let ending = if *puzzle_checked { " on the expected puzzle" } else { UNCHECKED };
                ["the moves earn ", itoa::Buffer::new().format(tally.score), ending].concat().into()
            }
            Self::Rejected(rejection) => Cow::Borrowed(&rejection.message),
        }
    }

    #[inline]
    pub fn field(&self, field: Field) -> Scalar<'_> {
        match field {
            Field::Ok => Scalar::Flag(self.is_ok()),
            Field::Code => Scalar::Text(self.code().name().into()),
            Field::Score => Scalar::number(self.score()),
            Field::Move => Scalar::number(self.move_number()),
            Field::Rule => Scalar::text(self.rule().map(Rule::name)),
            Field::Cell => Scalar::text(self.rejection().and_then(|it| it.cell.as_deref())),
            Field::Message => Scalar::Text(self.message()),
            Field::Empty => Scalar::number(self.tally().and_then(|tally| tally.empty)),
            Field::MovesLeft => Scalar::number(self.tally().and_then(|tally| tally.moves_left)),
        }
    }

    /// All that is known of it as plain data: its fields, the puzzle and the fingerprint of the
    /// replay if that loaded, and where in a file it was found.
    pub fn describe<'a>(
        &'a self,
        replay: Option<&'a Replay<'_>>,
        place: Option<Place>,
    ) -> impl Serialize {
        Description { verdict: self, replay, place }
    }
}

struct Description<'a> {
    verdict: &'a Verdict,
    replay: Option<&'a Replay<'a>>,
    place: Option<Place>,
}

impl Serialize for Description<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        for field in Field::ALL {
            map.serialize_entry(field.name(), &self.verdict.field(field))?;
        }
        map.serialize_entry("puzzle", &self.replay.map(Replay::puzzle))?;
        map.serialize_entry("fingerprint", &self.replay.map(|it| it.fingerprint().to_string()))?;
        map.serialize_entry("index", &self.place.map(|place| place.index))?;
        map.serialize_entry("offset", &self.place.map(|place| place.offset))?;
        map.end()
    }
}

/// Where a value stands in its file, after any gunzip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub index: u64,
    pub offset: u64,
}

/// Whoever writes a replay also picks its puzzle, so a score means little without this warning.
pub(super) const UNCHECKED: &str = "; the puzzle was not checked";

impl From<ReplayError> for Verdict {
    fn from(error: ReplayError) -> Self {
        Self::Rejected(error.0)
    }
}
