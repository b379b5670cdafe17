//! Playing a replay through, and trusting none of it.

use super::verdict::UNCHECKED;
use super::{Code, Form, Rejection, Replay, Tally, Verdict};
use crate::cpu::vectorised;
use crate::rules::about_move;
use crate::wording::quoted;
use crate::{Puzzle, REVISION, Rules, with_start};

/// How many ignored keys a message names.
const MOST_KEYS_NAMED: usize = 8;

/// Judges msgpack or JSON. Without a puzzle to `expect`, a score is good only on the replay's own.
#[inline]
pub fn verify(bytes: &[u8], expect: Option<&Puzzle>) -> Verdict {
    verify_as(bytes, Form::of_value(bytes), expect)
}

pub fn verify_as(bytes: &[u8], form: Form, expect: Option<&Puzzle>) -> Verdict {
    match Replay::read(bytes, form) {
        Ok(ref replay) => replay.verify(expect),
        Err(error) => error.into(),
    }
}

impl Replay<'_> {
    #[inline]
    pub fn verify(&self, expect: Option<&Puzzle>) -> Verdict {
        let outcome = match expect {
            Some(expected) if *expected != self.puzzle => Err(self.wrong_puzzle(expected)),
            _ => with_start!(self.puzzle.start(), start => self.play_through(start)),
        };
        match outcome {
            Ok(tally) => Verdict::Ok { tally, puzzle_checked: expect.is_some() },
            Err(mut rejection) => {
                rejection.message.extend(expect.is_none().then_some(UNCHECKED));
                Verdict::Rejected(rejection)
            }
        }
    }

    #[inline]
    fn play_through<P: Rules>(&self, start: &P) -> Result<Tally, Box<Rejection>> {
        let needs_only_the_end = self.checks.is_empty() && self.times.is_sorted();
        let tally = match needs_only_the_end.then(|| start.after(&self.moves)).flatten() {
            Some(end) => end.tally(),
            None => vectorised(
                #[inline(always)]
                || self.play_move_by_move(*start),
            )?,
        };
        match self.score {
            Some(claim) if claim != u64::from(tally.score) => Err(self.false_claim(claim, tally)),
            _ => Ok(tally),
        }
    }

    #[inline(always)]
    fn play_move_by_move<P: Rules>(&self, mut position: P) -> Result<Tally, Box<Rejection>> {
        let mut earlier = 0;
        for (at, next) in self.moves.iter::<P>().enumerate() {
            let number = at + 1;
            let fault = |code, cause: String| {
                let rejection = Rejection::new(code, about_move(number, next, &cause));
                Box::new(Rejection { move_number: Some(number), ..rejection })
            };
            position.play_numbered(next, number).map_err(|illegal| Rejection {
                move_number: Some(number),
                rule: Some(illegal.rule),
                cell: illegal.cell,
                ..Rejection::new(Code::IllegalMove, illegal.message + &self.notes_on(illegal.rule))
            })?;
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
        Ok(position.tally())
    }

    #[cold]
    fn false_claim(&self, claim: u64, tally: Tally) -> Box<Rejection> {
        let (score, notes) = (tally.score, self.notes());
        let message = format!("the replay claims {claim}, but its moves earn {score}{notes}");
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
            let ((key, value), (_, wanted)) = (found.option(), expected.option());
            format!("has {key} {value}, but the expected puzzle has {wanted}")
        };
        let message = format!("the replay {difference}{}", self.notes());
        Box::new(Rejection::new(Code::WrongPuzzle, message))
    }

    /// The notes, for the rules that depend on the game's option.
    fn notes_on(&self, rule: crate::Rule) -> String {
        let is_optional = matches!(rule, crate::Rule::OutOfMoves | crate::Rule::CrossesSnake);
        if is_optional { self.notes() } else { String::new() }
    }

    /// What was assumed and what was ignored, in brackets: the usual causes of an honest mismatch.
    fn notes(&self) -> String {
        let (key, value) = self.puzzle.option();
        let notes = [
            self.reading.assumed_rules.then(|| format!("rules {REVISION} was assumed")),
            self.reading.assumed_option.then(|| format!("{key} {value} was assumed")),
            ignored_keys(&self.unknown),
        ];
        match notes.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            notes if notes.is_empty() => notes,
            notes => format!(" ({notes})"),
        }
    }
}

pub(super) fn ignored_keys(unknown: &[(String, Vec<u8>)]) -> Option<String> {
    let mut names: Vec<String> =
        unknown.iter().take(MOST_KEYS_NAMED).map(|(name, _)| quoted(name)).collect();
    if unknown.len() > names.len() {
        names.push(format!("{} more", unknown.len() - names.len()));
    }
    match &names[..] {
        [] => None,
        [name] => Some(format!("the key {name} was ignored")),
        [others @ .., last] => {
            Some(format!("the keys {} and {last} were ignored", others.join(", ")))
        }
    }
}
