//! Imports point one way.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The top-level modules that the code of this file or folder names after `crate::`.
fn imported(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|it| imported(&it.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap().replace("$crate::", "");
    let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let names = source.split("crate::").skip(1).flat_map(|rest| {
        let listed = rest.strip_prefix('{').map(|list| list.split('}').next().unwrap());
        listed
            .unwrap_or(rest.split(|it| !is_in_name(it)).next().unwrap())
            .split(|it| !is_in_name(it))
    });
    // The macros are exported from the root, but belong to the list of games.
    let home =
        |name| if ["per_game", "with_game", "with_rules"].contains(&name) { "games" } else { name };
    names.filter(|name| !name.is_empty()).map(home).map(str::to_owned).collect()
}

#[test]
fn the_cores_modules_form_no_cycle() {
    assert_no_cycle("src");
}

/// The bindings link against Python, so they have no Rust tests of their own.
#[test]
fn the_bindings_modules_form_no_cycle() {
    assert_no_cycle("../bindings/src");
}

fn assert_no_cycle(folder: &str) {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut left: Vec<_> = (files.map(|it| it.unwrap().path()))
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), imported(&path)))
        .collect();
    let mut below = BTreeSet::new();
    while let Some(at) =
        left.iter().position(|(own, uses)| uses.iter().all(|it| it == own || below.contains(it)))
    {
        below.insert(left.swap_remove(at).0);
    }
    assert!(left.is_empty(), "these import each other, or import through lib.rs: {left:#?}");
}
