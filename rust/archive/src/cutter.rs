//! Finds the places at which a large file can be cut, so that its pieces give the same verdicts.

use plurisnake_core::replay::Replay;
use plurisnake_core::replay::stream::{Bookmark, MAX_MALFORMED_RUN, Record, Splitter};

/// Only one value in so many is decoded. A run that stops the reading holds several of them.
const SAMPLE_EVERY: u64 = MAX_MALFORMED_RUN as u64 / 4;

pub struct Cutter {
    splitter: Splitter,
    piece_bytes: u64,
    cuts: Vec<Bookmark>,
    last_sample_failed: bool,
}

impl Cutter {
    pub fn new(piece_bytes: u64) -> Self {
        Self {
            splitter: Splitter::default(),
            piece_bytes,
            cuts: Vec::new(),
            last_sample_failed: false,
        }
    }

    /// Takes the file's next chunk, and says whether more could bring another cut.
    pub fn feed(&mut self, chunk: &[u8]) -> bool {
        self.splitter.push(chunk);
        while let Some(Record { place, value }) = self.splitter.next_record() {
            if !place.index.is_multiple_of(SAMPLE_EVERY) {
                continue;
            }
            let failed = !value.is_ok_and(|(bytes, form)| Replay::read(&bytes, form).is_ok());
            let last_failed = std::mem::replace(&mut self.last_sample_failed, failed);
            // Reading may stop in this stretch, and then nothing after it is to be read.
            let may_stop = failed && last_failed;
            let Some(here) = self.splitter.bookmark().filter(|_| !may_stop) else { return false };
            let last_cut = self.cuts.last().map_or(0, |cut| cut.place.offset);
            if !failed && here.place.offset - last_cut >= self.piece_bytes {
                self.cuts.push(here);
            }
        }
        !self.splitter.is_stopped()
    }

    pub fn cuts(&self) -> &[Bookmark] {
        &self.cuts
    }
}
