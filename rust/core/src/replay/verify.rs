//! Playing a replay through, and trusting none of it.

use super::form::Form;
use super::value::Replay;
use super::verdict::{Code, Rejection, UNCHECKED, Verdict};
use crate::games::Listed;
use crate::options::OptionSet;
use crate::puzzle::Puzzle;
use crate::refusal::{IllegalMove, Rule, about_move};
use crate::rules::Tally;
use crate::with_game;
use crate::wording::listed;

/// The puzzle that a replay must be on.
///
/// It is no `Option`, so that a look-up that found no puzzle cannot turn the check off.
#[derive(Clone, Copy, Debug)]
pub enum Expect<'a> {
    Puzzle(&'a Puzzle),
    /// Accepts the board and the rules that the replay's author chose, however easy they are.
    AnyPuzzle,
}

impl<'a> Expect<'a> {
    #[inline]
    pub fn puzzle_or_any(puzzle: Option<&'a Puzzle>) -> Self {
        puzzle.map_or(Self::AnyPuzzle, Self::Puzzle)
    }

    #[inline]
    pub fn puzzle(self) -> Option<&'a Puzzle> {
        match self {
            Self::Puzzle(puzzle) => Some(puzzle),
            Self::AnyPuzzle => None,
        }
    }
}

/// Verifies msgpack or JSON.
#[inline]
pub fn verify(bytes: &[u8], expect: Expect<'_>) -> Verdict {
    verify_as(bytes, Form::of_value(bytes), expect)
}

pub fn verify_as(bytes: &[u8], form: Form, expect: Expect<'_>) -> Verdict {
    match Replay::read_beside(bytes, form, expect.puzzle()) {
        Ok(ref replay) => replay.verify(expect),
        Err(error) => error.into(),
    }
}

impl Replay<'_> {
    #[inline]
    pub fn verify(&self, expect: Expect<'_>) -> Verdict {
        let expect = expect.puzzle();
        let outcome = match expect {
            Some(expected) if *expected != self.puzzle => Err(self.wrong_puzzle(expected)),
            _ => with_game!(self.puzzle.start(), start => self.play_through(start)),
        };
        match outcome {
            Ok(tally) => {
                Verdict::Ok { game: self.puzzle.kind(), tally, puzzle_checked: expect.is_some() }
            }
            Err(mut rejection) => {
                rejection.message.extend(self.revision_note());
                rejection.message.extend(expect.is_none().then_some(UNCHECKED));
                Verdict::Rejected(rejection)
            }
        }
    }

    #[inline]
    fn play_through<P: Listed>(&self, start: &P) -> Result<Tally, Box<Rejection>> {
        // The quick way only says whether all is well.
        let end =
            self.times.is_sorted().then(|| start.after_packed(self.moves.packed(), &self.checks));
        let end = end.flatten().map_or_else(|| self.play_move_by_move(*start), Ok)?;
        let tally = end.tally();
        match self.score {
            Some(claim) if claim != u64::from(tally.score) => Err(self.false_claim(claim, &end)),
            _ => Ok(tally),
        }
    }

    #[cold]
    fn play_move_by_move<P: Listed>(&self, mut position: P) -> Result<P, Box<Rejection>> {
        let mut earlier = 0;
        for (at, next) in self.moves.iter::<P>().enumerate() {
            let number = at + 1;
            let fault = |code, cause: String| {
                let rejection = Rejection::new(code, about_move(number, next, &cause));
                Box::new(Rejection { move_number: Some(number), ..rejection })
            };
            position.play_numbered(next, number).map_err(|illegal| self.illegal(*illegal))?;
            if let Some(&check) = self.checks.get(at)
                && check != position.check()
            {
                let ours = position.check();
                let cause = format!("its check is {check}, but the position after it gives {ours}");
                return Err(fault(Code::Desync, cause));
            }
            let time = self.times.get(at).copied().unwrap_or(0);
            if time < earlier {
                let cause =
                    format!("it is timed at {time} ms, before the last move's {earlier} ms");
                return Err(fault(Code::BadTimes, cause));
            }
            earlier = time;
        }
        Ok(position)
    }

    #[cold]
    fn illegal(&self, illegal: IllegalMove) -> Box<Rejection> {
        let is_optional = illegal.remedy.is_some() || illegal.rule == Rule::OutOfMoves;
        let notes = if is_optional { self.notes() } else { String::new() };
        let rejection = Rejection::new(Code::IllegalMove, format!("{illegal}{notes}"));
        let IllegalMove { number, rule, cell, .. } = illegal;
        Box::new(Rejection { move_number: Some(number), rule: Some(rule), cell, ..rejection })
    }

    #[cold]
    fn false_claim<P: Listed>(&self, claim: u64, end: &P) -> Box<Rejection> {
        let (tally, notes) = (end.tally(), self.notes());
        let remedy =
            end.options().remedy(&|other| u64::from(end.with_options(other).score()) == claim);
        let remedy =
            remedy.map(|it| format!("; they would earn that with {it}")).unwrap_or_default();
        let message =
            format!("the replay claims {claim}, but its moves earn {}{remedy}{notes}", tally.score);
        Box::new(Rejection { tally: Some(tally), ..Rejection::new(Code::ScoreMismatch, message) })
    }

    #[cold]
    fn wrong_puzzle(&self, expected: &Puzzle) -> Box<Rejection> {
        let found = &self.puzzle;
        let difference = if found.kind() != expected.kind() {
            format!("is of {}, not {}", found.kind().title(), expected.kind().title())
        } else if found.board_text() != expected.board_text() {
            // The expected seed stays out of it: a server may be keeping that secret.
            "starts from another board than the expected puzzle".to_owned()
        } else {
            let settings = |puzzle: &Puzzle| {
                let options =
                    puzzle.rules().values().map(|(it, value)| format!("{} {value}", it.key));
                [format!("rules {}", puzzle.rules().revision())].into_iter().chain(options)
            };
            let (own, wanted): (Vec<_>, Vec<_>) = settings(found)
                .zip(settings(expected))
                .filter(|(own, wanted)| own != wanted)
                .unzip();
            format!(
                "has {}, but the expected puzzle has {}",
                listed(own, "and"),
                listed(wanted, "and")
            )
        };
        let message = format!("the replay {difference}{}", self.notes());
        Box::new(Rejection::new(Code::WrongPuzzle, message))
    }
}
