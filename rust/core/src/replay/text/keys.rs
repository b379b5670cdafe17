//! Which keys the text form knows, and so reads and writes without quotes.

use crate::games::GameKind;
use crate::options::Revision;
use crate::replay::fields::Key;

/// Whether it is a key of every replay, or an option that some game has under this revision.
pub fn is_known(name: &str, revision: Revision) -> bool {
    let name = name.as_bytes();
    Key::from_name(name).is_some()
        || GameKind::all_options().any(|spec| spec.since <= revision && spec.is_named(name))
}
