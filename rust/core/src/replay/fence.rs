//! The Markdown code fences in which replays are copied from chats and forums.

const SHORTEST: usize = 3;

/// How many of the symbols make the fence that they begin with, such as `` ```json ``, if any.
pub(super) fn length(symbols: impl Iterator<Item = u8> + Clone) -> Option<usize> {
    let mark = symbols.clone().next().filter(|first| b"`~".contains(first))?;
    let marks = symbols.clone().take_while(|&symbol| symbol == mark).count();
    let language = symbols.skip(marks).take_while(u8::is_ascii_alphanumeric).count();
    (marks >= SHORTEST).then_some(marks + language)
}

/// Whether the line is a fence and nothing else.
pub(super) fn is_line(line: &str) -> bool {
    length(line.bytes()) == Some(line.len())
}
