//! A verdict for each value of a file.

use std::ops::Range;

use super::opening::Opening;
use super::split::{self, Record, Splitter};
use crate::puzzle::Puzzle;
use crate::replay::form::Form;
use crate::replay::verdict::{Code, Place, ReplayError, Verdict};
use crate::replay::verify::{Expect, verify_as};

/// After this many `malformed` values in a row, the file is taken to be something else.
pub const MAX_MALFORMED_RUN: usize = 1000;

/// Gives each top-level value of a file its verdict.
pub struct Stream {
    splitter: Splitter,
    expect: Option<Puzzle>,
    malformed_run: usize,
    /// With the verdicts that are held back, until this is known to be a file of replays.
    opening: Option<(Opening, Block)>,
}

/// The verdicts that one chunk has settled.
#[derive(Default)]
pub struct Block {
    values: Vec<u8>,
    entries: Vec<Entry>,
}

struct Entry {
    place: Place,
    verdict: Verdict,
    value: Option<(Range<usize>, Form)>,
}

/// A verdict, where it was found, and the value that got it if that could be cut out.
pub struct Judged<'a> {
    pub place: Place,
    pub verdict: &'a Verdict,
    pub value: Option<(&'a [u8], Form)>,
}

impl Block {
    fn of_file(verdict: Verdict) -> Self {
        let entry = Entry { place: Place::default(), verdict, value: None };
        Self { values: Vec::new(), entries: vec![entry] }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Judged<'_>> {
        self.entries.iter().map(|entry| Judged {
            place: entry.place,
            verdict: &entry.verdict,
            value: entry.value.clone().map(|(range, form)| (&self.values[range], form)),
        })
    }
}

impl Stream {
    pub fn new(expect: Expect<'_>) -> Self {
        Self::over(Splitter::default(), expect)
    }

    pub fn over(splitter: Splitter, expect: Expect<'_>) -> Self {
        let opening = (splitter.place().index == 0).then(Default::default);
        Self { splitter, expect: expect.puzzle().copied(), malformed_run: 0, opening }
    }

    pub fn feed(&mut self, chunk: &[u8]) -> Block {
        self.splitter.push(chunk);
        self.judge()
    }

    /// Says that the file has ended.
    pub fn finish(&mut self) -> Block {
        self.splitter.close();
        self.judge()
    }

    /// Says that the rest of the file cannot be read, and why.
    pub fn abort(&mut self, cause: ReplayError) -> Block {
        self.splitter.break_off(cause);
        self.judge()
    }

    /// Whether reading has ended, so that more chunks would be ignored.
    pub fn is_stopped(&self) -> bool {
        self.splitter.is_stopped()
    }

    fn judge(&mut self) -> Block {
        let (mut opening, mut block) = match self.opening.take() {
            Some((opening, held)) => (Some(opening), held),
            None => (None, Block::default()),
        };
        let expect = Expect::puzzle_or_any(self.expect.as_ref());
        while let Some(Record { place, value }) = self.splitter.next_record() {
            let value = match self.malformed_run {
                MAX_MALFORMED_RUN => Err(split::stopped_at(place, &too_many_malformed())),
                _ => value,
            };
            let verdict = match &value {
                Ok((bytes, form)) => verify_as(bytes, *form, expect),
                Err(error) => error.clone().into(),
            };
            let value = value.as_ref().ok().map(|(bytes, form)| (&bytes[..], *form));
            opening.take_if(|opening| opening.is_ended_by(value, &verdict));
            // What is held back must not grow with the file.
            let is_spare = opening.is_some() && !verdict.code().loads();
            let is_malformed = is_spare || verdict.code() == Code::Malformed;
            let value = value.map(|(bytes, form)| {
                let start = block.values.len();
                block.values.extend_from_slice(if is_spare { &[] } else { bytes });
                (start..block.values.len(), form)
            });
            block.entries.push(Entry { place, verdict, value });
            if self.malformed_run == MAX_MALFORMED_RUN {
                self.splitter.stop();
            }
            self.malformed_run = if is_malformed { self.malformed_run + 1 } else { 0 };
        }
        match opening {
            None => block,
            Some(opening) if self.is_stopped() => opening.verdict().map_or(block, Block::of_file),
            Some(opening) => {
                self.opening = Some((opening, block));
                Block::default()
            }
        }
    }
}

#[cold]
fn too_many_malformed() -> ReplayError {
    ReplayError::malformed(format!("the last {MAX_MALFORMED_RUN} values were all malformed"))
}
