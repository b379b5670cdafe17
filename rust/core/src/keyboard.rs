//! What word processors and input methods put in place of the keys that were pressed.

use std::borrow::Cow;

/// How far the full-width forms of ASCII's letters, digits and signs lie from them.
const FULL_WIDTH: u32 = 0xfee0;

/// The ASCII character that this one stands for, or else itself.
pub(crate) fn plain(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(u32::from(symbol) - FULL_WIDTH).unwrap_or(symbol),
        // A Japanese input method gives the last two for the hyphen's key.
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | 'ー' | 'ｰ' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '“' | '”' | '„' => '"',
        '「' | '【' => '[',
        '」' | '】' => ']',
        '、' => ',',
        '。' => '.',
        '・' => '/',
        _ => symbol,
    }
}

#[inline]
pub(crate) fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}
