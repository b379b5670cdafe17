//! Cutting a file into its top-level values, without judging them.

use std::borrow::Cow;

use super::cut::Cut;
use super::json;
use crate::msgpack::{Damage, Reader};
use crate::replay::encoding::{Encoding, is_space};
use crate::replay::form::{Form, TELLING_BYTES};
use crate::replay::value::{MAX_BYTES, Replay};
use crate::replay::verdict::{Place, ReplayError};

/// A point between two values, from which another process can read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub place: Place,
    pub is_json: bool,
    pub in_json_array: bool,
}

pub struct Record<'a> {
    pub place: Place,
    /// The value's bytes, with JSON in UTF-8; or why they cannot be had.
    pub value: Result<(Cow<'a, [u8]>, Form), ReplayError>,
}

#[derive(Default)]
enum Input {
    #[default]
    Open,
    Closed,
    Broken(ReplayError),
    Stopped,
}

#[derive(Default)]
pub struct Splitter {
    buffer: Vec<u8>,
    /// How much of the buffer has been dealt with.
    consumed: usize,
    /// The place of the first unread byte.
    next: Place,
    /// Unknown until enough of the file has come.
    form: Option<Form>,
    encoding: Encoding,
    in_json_array: bool,
    /// How many bytes that are no value have come since the last one.
    gap: usize,
    input: Input,
}

impl Splitter {
    /// A splitter to be pushed the file from the bookmark's offset on.
    pub fn resume(from: Bookmark) -> Self {
        let form = Some(if from.is_json { Form::Json } else { Form::Msgpack });
        Self { next: from.place, form, in_json_array: from.in_json_array, ..Self::default() }
    }

    /// Where to go on from, or `None` in a file that can only be read from its start.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let form =
            self.form.filter(|&form| form != Form::Text && self.encoding == Encoding::Utf8)?;
        let is_json = form == Form::Json;
        Some(Bookmark { place: self.next, is_json, in_json_array: self.in_json_array })
    }

    /// The index of the next value, and the offset of the first unread byte.
    pub fn place(&self) -> Place {
        self.next
    }

    pub fn form(&self) -> Option<Form> {
        self.form
    }

    pub fn push(&mut self, chunk: &[u8]) {
        if matches!(self.input, Input::Open) {
            self.buffer.drain(..std::mem::take(&mut self.consumed));
            self.buffer.extend_from_slice(chunk);
        }
    }

    pub fn close(&mut self) {
        self.end_input(Input::Closed);
    }

    /// Ends the input early. The last record gives the cause.
    pub fn break_off(&mut self, cause: ReplayError) {
        self.end_input(Input::Broken(cause));
    }

    fn end_input(&mut self, input: Input) {
        if matches!(self.input, Input::Open) {
            self.input = input;
        }
    }

    pub fn stop(&mut self) {
        self.input = Input::Stopped;
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.input, Input::Stopped)
    }

    /// The next value, or `None` if that takes more input or there is none.
    pub fn next_record(&mut self) -> Option<Record<'_>> {
        let form = self.settle_form().filter(|_| !self.is_stopped())?;
        let is_open = matches!(self.input, Input::Open);
        let length = loop {
            let unread = &self.buffer[self.consumed..];
            // Looking no further than the limit makes the result the same for any size of chunk.
            let window = &unread[..unread.len().min(MAX_BYTES + self.encoding.width())];
            let is_over = window.len() > MAX_BYTES;
            let is_all = matches!(self.input, Input::Closed) && !is_over;
            let cut = match form {
                _ if window.is_empty() => Cut::Blank,
                Form::Msgpack => cut_msgpack(window),
                Form::Json => {
                    json::cut(window, self.encoding, &mut self.in_json_array, is_all || is_over)
                }
                Form::Text if is_all => Cut::Value(window.len()),
                Form::Text => Cut::Unfinished,
            };
            match cut {
                Cut::Gap(length) if self.gap + length <= MAX_BYTES => {
                    self.gap += length;
                    self.advance(length);
                }
                Cut::Value(length) if length <= MAX_BYTES => break length,
                Cut::Blank | Cut::Unfinished if is_open && !is_over => return None,
                last => return self.last_record(&last, form, is_over),
            }
        };

        let (place, start) = (self.next, self.consumed);
        self.advance(length);
        (self.next.index, self.gap) = (self.next.index + 1, 0);
        let bytes = &self.buffer[start..self.consumed];
        Some(Record { place, value: self.encoding.to_utf8(bytes).map(|bytes| (bytes, form)) })
    }

    /// Stops reading, with a record that says why unless the file has ended well.
    #[cold]
    fn last_record(&mut self, cut: &Cut, form: Form, is_over: bool) -> Option<Record<'static>> {
        let unread = &self.buffer[self.consumed..];
        let fault_in = |bytes: &[u8]| {
            let fault = self.encoding.to_utf8(bytes).and_then(|b| Replay::read(&b, form).map(drop));
            fault
                .err()
                .unwrap_or_else(|| ReplayError::malformed("the file is cut short".to_owned()))
        };
        let error = match (cut, std::mem::replace(&mut self.input, Input::Stopped)) {
            (&Cut::Lost(length), _) => fault_in(&unread[..length]),
            (Cut::Gap(_), _) => {
                ReplayError::too_large("over 1 MiB of the file holds no value".to_owned())
            }
            (Cut::Blank, _) if is_over => {
                ReplayError::too_large("a run of white space is over 1 MiB".to_owned())
            }
            _ if is_over => ReplayError::over_limit(),
            (_, Input::Broken(cause)) => cause,
            (Cut::Blank, _) if self.in_json_array => {
                ReplayError::malformed("the file ends before its JSON array does".to_owned())
            }
            (Cut::Blank, _) => return None,
            _ => fault_in(unread),
        };
        Some(Record { place: self.next, value: Err(stopped_at(self.next, &error)) })
    }

    fn advance(&mut self, length: usize) {
        self.consumed += length;
        self.next.offset += length as u64;
    }

    #[inline]
    fn settle_form(&mut self) -> Option<Form> {
        if self.form.is_none() {
            let (encoding, mark) = Encoding::detect(&self.buffer);
            let symbols = encoding.symbols(&self.buffer[mark..]);
            let telling =
                symbols.skip_while(|&symbol| is_space(symbol)).take(TELLING_BYTES).count();
            let may_wait = matches!(self.input, Input::Open) && self.buffer.len() <= MAX_BYTES;
            // A replay that is piped in alone gets its verdict without waiting for more.
            let is_plain = matches!(self.buffer[..], [0x80..=0x8f, ..] | [b'{', b'"', ..]);
            if may_wait && !is_plain && telling < TELLING_BYTES {
                return None;
            }
            // A file of white space holds no replay, in whichever form it is read.
            let form = if telling == 0 { Form::Json } else { Form::of_file(&self.buffer) };
            if form == Form::Json {
                self.encoding = encoding;
                self.advance(mark);
            }
            self.form = Some(form);
        }
        self.form
    }
}

#[inline]
fn cut_msgpack(window: &[u8]) -> Cut {
    // A space is a value too, unless only spaces follow it.
    if window.iter().all(|&byte| is_space(byte)) {
        return Cut::Blank;
    }
    let mut reader = Reader::new(window);
    let outcome = reader.skip_unlimited();
    let length = window.len() - reader.rest().len();
    match outcome {
        Ok(()) => Cut::Value(length),
        Err(Damage::InvalidByte) => Cut::Lost(length),
        Err(Damage::CutShort | Damage::TooDeep) => Cut::Unfinished,
    }
}

pub(super) fn stopped_at(place: Place, cause: &ReplayError) -> ReplayError {
    ReplayError::new(cause.code(), format!("{cause}; reading stopped at offset {}", place.offset))
}
