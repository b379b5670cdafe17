//! Finding where the values of a JSON file end: in an array, or one after another.

use super::cut::Cut;
use crate::msgpack::MAX_DEPTH;
use crate::replay::encoding::{Encoding, is_space};
use crate::replay::fence;

/// `is_final` says that the window will not grow.
pub(super) fn cut(window: &[u8], encoding: Encoding, in_array: &mut bool, is_final: bool) -> Cut {
    let width = encoding.width();
    let symbols = encoding.symbols(window);
    // Joining files leaves their byte order marks between the values.
    if let (marked, mark @ 1..) = Encoding::detect(window)
        && marked == encoding
    {
        return Cut::Gap(mark);
    }
    let Some((spaces, first)) = symbols.clone().enumerate().find(|&(_, at)| !is_space(at)) else {
        return if window.len().is_multiple_of(width) { Cut::Blank } else { Cut::Unfinished };
    };
    if let Some(fence) = fence::length(symbols.clone()).filter(|_| !*in_array) {
        let is_whole = is_final || (fence + 1) * width <= window.len();
        return if is_whole { Cut::Gap(fence * width) } else { Cut::Unfinished };
    }
    let length = match (first, *in_array) {
        _ if spaces > 0 => return Cut::Gap(spaces * width),
        (b',', true) => return Cut::Gap(width),
        (b'[', false) | (b']', true) => {
            *in_array = !*in_array;
            return Cut::Gap(width);
        }
        (b'{' | b'[' | b'"', _) => enclosed_length(symbols, !*in_array, is_final),
        // Anything else is no replay. It runs to the end of its line, or of its item.
        _ => {
            let ends = |symbol| is_line_break(symbol) || *in_array && matches!(symbol, b',' | b']');
            symbols.clone().position(ends).or(is_final.then(|| symbols.count()))
        }
    };
    length.map_or(Cut::Unfinished, |length| Cut::Value(length * width))
}

fn is_line_break(symbol: u8) -> bool {
    matches!(symbol, b'\n' | b'\r')
}

/// The length of a value in brackets or quotes.
///
/// In a file of one replay to a line, a line that was cut short must not swallow the next. So when
/// a value cannot be valid, and its second line opens with `{`, it is taken to be its first line.
fn enclosed_length(
    symbols: impl Iterator<Item = u8>,
    may_be_a_line: bool,
    is_final: bool,
) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    let (mut first_break, mut line_length) = (None, None);
    let mut second_line_seen = !may_be_a_line;
    let (mut last_mark, mut is_invalid) = (0, false);
    for (at, symbol) in symbols.enumerate() {
        if is_line_break(symbol) {
            first_break.get_or_insert(at);
        } else if first_break.is_some() && !second_line_seen {
            second_line_seen = true;
            line_length = first_break.filter(|_| symbol == b'{');
        }
        let is_misplaced = !matches!(last_mark, b':' | b',' | b'[') || depth > MAX_DEPTH;
        is_invalid |= match in_string {
            true => is_line_break(symbol),
            false => at > 0 && symbol == b'{' && is_misplaced,
        };
        if is_invalid && line_length.is_some() {
            return line_length;
        }

        match symbol {
            b'"' if !escaped => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
        escaped = in_string && symbol == b'\\' && !escaped;
        last_mark = if is_space(symbol) { last_mark } else { symbol };
        if depth == 0 && !in_string {
            return Some(at + 1);
        }
    }
    line_length.filter(|_| is_final)
}
