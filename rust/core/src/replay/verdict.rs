//! What verification says.

use std::fmt;

use crate::{BoardError, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Ok,
    TooLarge,
    Malformed,
    Unsupported,
    BadBoard,
    WrongPuzzle,
    IllegalMove,
    Desync,
    BadTimes,
    ScoreMismatch,
}

impl Code {
    pub const ALL: [Self; 10] = [
        Self::Ok,
        Self::TooLarge,
        Self::Malformed,
        Self::Unsupported,
        Self::BadBoard,
        Self::WrongPuzzle,
        Self::IllegalMove,
        Self::Desync,
        Self::BadTimes,
        Self::ScoreMismatch,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::TooLarge => "too_large",
            Self::Malformed => "malformed",
            Self::Unsupported => "unsupported",
            Self::BadBoard => "bad_board",
            Self::WrongPuzzle => "wrong_puzzle",
            Self::IllegalMove => "illegal_move",
            Self::Desync => "desync",
            Self::BadTimes => "bad_times",
            Self::ScoreMismatch => "score_mismatch",
        }
    }

    /// Whether bytes with this verdict can be loaded as a replay.
    pub fn loads(self) -> bool {
        !matches!(self, Self::TooLarge | Self::Malformed | Self::Unsupported | Self::BadBoard)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a game ended. The other two figures are Tile Wipeout's alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub score: u32,
    pub empty: Option<u8>,
    pub moves_left: Option<u16>,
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
    pub(super) fn new(code: Code, message: String) -> Self {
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
    Ok { tally: Tally, puzzle_checked: bool },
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
    pub fn message(&self) -> String {
        let mut message = String::new();
        self.write_message(&mut message);
        message
    }

    pub fn write_message(&self, out: &mut String) {
        match self {
            Self::Ok { tally, puzzle_checked } => out.extend([
                "the moves earn ",
                itoa::Buffer::new().format(tally.score),
                if *puzzle_checked { " on the expected puzzle" } else { UNCHECKED },
            ]),
            Self::Rejected(rejection) => out.push_str(&rejection.message),
        }
    }
}

/// Whoever writes a replay also picks its puzzle, so a score means little without this warning.
pub(super) const UNCHECKED: &str = "; the puzzle was not checked";

impl From<ReplayError> for Verdict {
    fn from(error: ReplayError) -> Self {
        Self::Rejected(error.0)
    }
}
