//! Reads a piece of a file into segments.

use crate::segment::Segment;
use plurisnake_core::Puzzle;
use plurisnake_core::replay::stream::{Block, Bookmark, Splitter, Stream};
use plurisnake_core::replay::{Code, Expect, ReplayError};

pub struct FileScan {
    name: String,
    expect: Option<Puzzle>,
    /// The indices that are wanted.
    wanted: std::ops::Range<u64>,
    /// Passes over the values before those, and then becomes the stream.
    skipping: Option<Splitter>,
    stream: Stream,
    last: Option<(u64, Code)>,
    damage: Option<(u64, String)>,
}

impl FileScan {
    /// The file is to be fed from `start` on.
    pub fn new(
        name: String,
        expect: Option<Puzzle>,
        start: Option<Bookmark>,
        wanted: std::ops::Range<u64>,
    ) -> Self {
        let skipping = Some(start.map(Splitter::resume).unwrap_or_default());
        let stream = Stream::new(Expect::puzzle_or_any(expect.as_ref()));
        Self { name, expect, wanted, skipping, stream, last: None, damage: None }
    }

    pub fn feed(&mut self, chunk: &[u8], segment: &mut Segment) {
        let block = match &mut self.skipping {
            None => self.stream.feed(chunk),
            Some(splitter) => {
                splitter.push(chunk);
                while splitter.place().index < self.wanted.start {
                    if splitter.next_record().is_none() {
                        return;
                    }
                }
                self.stop_skipping();
                self.stream.feed(&[])
            }
        };
        self.take(&block, segment);
    }

    /// Says that the file has ended, or why the rest of it cannot be read.
    pub fn finish(&mut self, cause: Option<ReplayError>, segment: &mut Segment) {
        self.stop_skipping();
        let block = match cause {
            Some(cause) => self.stream.abort(cause),
            None => self.stream.finish(),
        };
        self.take(&block, segment);
    }

    fn stop_skipping(&mut self) {
        if let Some(splitter) = self.skipping.take() {
            self.stream = Stream::over(splitter, Expect::puzzle_or_any(self.expect.as_ref()));
        }
    }

    fn take(&mut self, block: &Block, segment: &mut Segment) {
        let wanted = || block.iter().filter(|judged| self.wanted.contains(&judged.place.index));
        segment.add_judged(&self.name, wanted());
        if let Some(last) = wanted().last() {
            self.last = Some((last.place.index, last.verdict.code()));
            if self.stream.is_stopped() && last.value.is_none() {
                self.damage = Some((last.place.offset, last.verdict.message().into()));
            }
        }
    }

    /// Whether more chunks would add nothing.
    pub fn is_done(&self) -> bool {
        self.stream.is_stopped() || self.last.is_some_and(|(index, _)| index + 1 == self.wanted.end)
    }

    /// Whether it has found no value at all.
    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    /// The index from which another scan would go on as this one will. There is none within a run
    /// of malformed values, whose length that scan would not know.
    pub fn resumable_at(&self) -> Option<u64> {
        self.last.filter(|&(_, code)| code != Code::Malformed).map(|(index, _)| index + 1)
    }

    /// The offset from which the file could not be read, and why.
    pub fn damage(&self) -> Option<&(u64, String)> {
        self.damage.as_ref()
    }
}
