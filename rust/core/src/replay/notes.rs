//! What a refusal adds about the keys of a replay: the usual causes of an honest mismatch.

use super::value::Replay;
use super::verdict::ReplayError;
use crate::options::{OptionSpec, Revision};
use crate::puzzle::Puzzle;
use crate::wording::{listed, quoted};

/// How many ignored keys a message names.
const MOST_KEYS_NAMED: usize = 8;

impl Replay<'_> {
    /// The puzzle, for other replays to be checked against. An ignored key is refused here: it may
    /// be a misspelt option, and the default rules would then be expected in silence.
    pub fn expected_puzzle(&self) -> Result<&Puzzle, ReplayError> {
        let unknown = self.unknown.iter().map(|(name, _)| name.as_str());
        let Some(ignored) = ignored_keys(unknown) else { return Ok(&self.puzzle) };
        let remedy = self.revision_note().unwrap_or_else(|| {
            let (game, options) = (self.puzzle.kind().title(), self.puzzle.kind().options());
            let options = listed(options.iter().map(|spec| spec.key.to_owned()), "and");
            format!("; {ignored}, and the options of {game} are {options}")
        });
        Err(ReplayError::malformed(format!("an expected puzzle can have no ignored key{remedy}")))
    }

    /// What was assumed and what was ignored, in brackets.
    pub(super) fn notes(&self) -> String {
        let rules = self.puzzle.rules();
        let options = rules.values().enumerate().filter(|(at, (spec, _))| {
            spec.since <= rules.revision() && self.reading.assumed_options >> at & 1 != 0
        });
        let options = options.map(|(_, (spec, value))| format!("{} {value} was assumed", spec.key));
        let assumed =
            self.reading.assumed_rules.then(|| format!("rules {} was assumed", Revision::FIRST));
        let unknown = self.unknown.iter().map(|(name, _)| name.as_str());
        let ignored = ignored_keys(unknown.filter(|name| self.later_option(name).is_none()));
        bracketed(assumed.into_iter().chain(options).chain(ignored))
    }

    /// Names the options that were ignored because the replay's revision lacks them, and the remedy.
    pub(super) fn revision_note(&self) -> Option<String> {
        let names = || self.unknown.iter().map(|(name, _)| name.as_str());
        let needed = names().filter_map(|name| self.later_option(name)).map(|it| it.since).max()?;
        let ignored = ignored_keys(names().filter(|name| self.later_option(name).is_some()))?;
        let own = self.puzzle.rules().revision();
        Some(format!("; {ignored} under rules {own}: the replay has to say rules: {needed}"))
    }

    /// The game's option that an unknown key would be under a later revision.
    fn later_option(&self, name: &str) -> Option<&'static OptionSpec> {
        self.puzzle.kind().options().iter().find(|spec| spec.is_named(name.as_bytes()))
    }
}

pub(super) fn bracketed(notes: impl IntoIterator<Item = String>) -> String {
    match notes.into_iter().collect::<Vec<_>>().join(", ") {
        notes if notes.is_empty() => notes,
        notes => format!(" ({notes})"),
    }
}

pub(super) fn ignored_keys<'a>(mut unknown: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut names: Vec<String> = unknown.by_ref().take(MOST_KEYS_NAMED).map(quoted).collect();
    names.extend(Some(unknown.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match &names[..] {
        [] => None,
        [name] => Some(format!("the key {name} was ignored")),
        _ => Some(format!("the keys {} were ignored", listed(names, "and"))),
    }
}
