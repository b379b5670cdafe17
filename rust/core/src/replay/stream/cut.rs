//! Where the next value of a file ends.

/// What the unread bytes begin with.
pub(super) enum Cut {
    /// So many bytes that are no value.
    Gap(usize),
    Value(usize),
    /// White space, and nothing after it yet.
    Blank,
    /// A value that goes on past these bytes.
    Unfinished,
    /// A value whose end cannot be found, for a cause within so many bytes.
    Lost(usize),
}
