//! A verdict for each value of a file.

use std::ops::Range;

use super::split::{self, Record, Splitter};
use crate::puzzle::Puzzle;
use crate::replay::form::Form;
use crate::replay::verdict::{Code, Place, ReplayError, Verdict};
use crate::replay::verify::verify_as;

/// After this many `malformed` values in a row, the file is taken to be something else.
pub const MAX_MALFORMED_RUN: usize = 1000;

/// Gives each top-level value of a file its verdict.
pub struct Stream {
    splitter: Splitter,
    expect: Option<Puzzle>,
    malformed_run: usize,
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
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Judged<'_>> {
        self.entries.iter().map(|entry| Judged {
            place: entry.place,
            verdict: &entry.verdict,
            value: entry.value.clone().map(|(range, form)| (&self.values[range], form)),
        })
    }
}

impl Stream {
    pub fn new(expect: Option<Puzzle>) -> Self {
        Self::over(Splitter::default(), expect)
    }

    pub fn over(splitter: Splitter, expect: Option<Puzzle>) -> Self {
        Self { splitter, expect, malformed_run: 0 }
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
    pub fn abort(&mut self, cause: &str) -> Block {
        self.splitter.break_off(cause);
        self.judge()
    }

    /// Whether reading has ended, so that more chunks would be ignored.
    pub fn is_stopped(&self) -> bool {
        self.splitter.is_stopped()
    }

    fn judge(&mut self) -> Block {
        let mut block = Block::default();
        while let Some(Record { place, value }) = self.splitter.next_record() {
            if self.malformed_run == MAX_MALFORMED_RUN {
                let cause = format!("the last {MAX_MALFORMED_RUN} values were all malformed");
                let verdict = split::stopped_at(place, &ReplayError::malformed(cause)).into();
                block.entries.push(Entry { place, verdict, value: None });
                self.splitter.stop();
                break;
            }
            let (verdict, value) = match value {
                Ok((bytes, form)) => {
                    let start = block.values.len();
                    block.values.extend_from_slice(&bytes);
                    let verdict = verify_as(&bytes, form, self.expect.as_ref());
                    (verdict, Some((start..block.values.len(), form)))
                }
                Err(error) => (error.into(), None),
            };
            let is_malformed = verdict.code() == Code::Malformed;
            self.malformed_run = if is_malformed { self.malformed_run + 1 } else { 0 };
            block.entries.push(Entry { place, verdict, value });
        }
        block
    }
}
