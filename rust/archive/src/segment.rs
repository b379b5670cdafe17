//! Gathers what an audit keeps of a stretch of the archive.

use std::collections::HashMap;

use plurisnake_core::replay::stream::Judged;
use plurisnake_core::replay::{self, Code, Expect, Form, Replay, Verdict};
use plurisnake_core::{GameKind, Puzzle, Scalar};

use crate::report::{Report, Style};

/// How many rejections a tally describes. The rows have them all.
pub const LISTED_REJECTIONS: usize = 100;

/// A replay as a leaderboard keeps it.
pub struct Entry<'a> {
    pub id: u64,
    pub player: u64,
    pub bytes: &'a [u8],
    /// The puzzle of its round.
    pub puzzle: Puzzle,
    pub stored_score: i64,
}

/// An entry has its id for an index, and no offset.
pub struct Accepted {
    /// Its number among the segment's rows.
    pub row: u32,
    pub index: u64,
    pub offset: Option<u64>,
    pub replay: Replay<'static>,
}

pub struct Rejection {
    pub source: String,
    pub index: u64,
    pub offset: Option<u64>,
    pub code: Code,
    pub message: String,
}

#[derive(Default)]
pub struct Tally {
    pub replays: u32,
    /// How many were rejected with each code.
    pub codes: HashMap<Code, u32>,
    /// For each game, how many accepted replays have each score.
    scores: [Vec<u32>; GameKind::ALL.len()],
    pub rejections: Vec<Rejection>,
}

impl Tally {
    /// A game, a score, and how many have it.
    pub fn scores(&self) -> impl Iterator<Item = (GameKind, u32, u32)> {
        GameKind::ALL.into_iter().flat_map(|kind| {
            let counts = (0..).zip(&self.scores[kind as usize]).filter(|&(_, &count)| count > 0);
            counts.map(move |(score, &count)| (kind, score, count))
        })
    }

    fn add(&mut self, source: &str, index: u64, offset: Option<u64>, verdict: &Verdict) {
        self.replays += 1;
        if let Some(replay::Rejection { code, message, .. }) = verdict.rejection() {
            *self.codes.entry(*code).or_default() += 1;
            if self.rejections.len() < LISTED_REJECTIONS {
                let (source, message) = (source.to_owned(), message.clone());
                self.rejections.push(Rejection { source, index, offset, code: *code, message });
            }
        } else if let &Verdict::Ok { game, tally, .. } = verdict {
            let (counts, score) = (&mut self.scores[game as usize], tally.score as usize);
            counts.resize(counts.len().max(score + 1), 0);
            counts[score] += 1;
        }
    }
}

#[derive(Default)]
pub struct Segment {
    style: Option<Style>,
    rows: String,
    keep_accepted: bool,
    accepted: Vec<Accepted>,
    accepted_bytes: usize,
    tally: Tally,
}

impl Segment {
    /// Without a style it writes no rows.
    pub fn new(style: Option<Style>, keep_accepted: bool) -> Self {
        Self { style, keep_accepted, ..Self::default() }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn rows(&self) -> &str {
        &self.rows
    }

    /// The bytes of the rows, and of the replays that it has kept.
    pub fn size(&self) -> usize {
        self.rows.len() + self.accepted_bytes
    }

    pub fn take_accepted(&mut self) -> Vec<Accepted> {
        std::mem::take(&mut self.accepted)
    }

    pub(super) fn add_judged<'a>(
        &mut self,
        source: &str,
        judged: impl Iterator<Item = Judged<'a>>,
    ) {
        let mut rows = self.style.map(|style| Report::new(source, style));
        let no_entry = entry_cells(None);
        for Judged { place, verdict, value } in judged {
            if let Some(rows) = &mut rows {
                rows.add_row(place.index, Some(place.offset), verdict, &no_entry);
            }
            self.keep(place.index, Some(place.offset), verdict, value);
            self.tally.add(source, place.index, Some(place.offset), verdict);
        }
        self.rows.extend(rows.as_ref().map(|rows| rows.text()));
    }

    /// Verifies an entry against its round's puzzle and its stored score.
    pub fn add_entry(&mut self, source: &str, entry: &Entry<'_>) -> Verdict {
        let verdict = match replay::verify(entry.bytes, Expect::Puzzle(&entry.puzzle)) {
            Verdict::Ok { tally, .. } if i64::from(tally.score) != entry.stored_score => {
                let (stored, earned) = (entry.stored_score, tally.score);
                let message = format!("the stored score is {stored}, but the moves earn {earned}");
                let rejection = replay::Rejection::new(Code::ScoreMismatch, message);
                Verdict::Rejected(Box::new(replay::Rejection { tally: Some(tally), ..rejection }))
            }
            verdict => verdict,
        };
        if let Some(style) = self.style {
            let mut row = Report::new(source, style);
            row.add_row(entry.id, None, &verdict, &entry_cells(Some(entry)));
            self.rows.push_str(row.text());
        }
        self.keep(entry.id, None, &verdict, Some((entry.bytes, Form::of_value(entry.bytes))));
        self.tally.add(source, entry.id, None, &verdict);
        verdict
    }

    /// Keeps the next row's replay for screening, if it was accepted.
    fn keep(
        &mut self,
        index: u64,
        offset: Option<u64>,
        verdict: &Verdict,
        value: Option<(&[u8], Form)>,
    ) {
        if let Some((bytes, form)) = value.filter(|_| self.keep_accepted && verdict.is_ok())
            && let Ok(replay) = Replay::read(bytes, form)
        {
            let (row, replay) = (self.tally.replays, replay.into_owned());
            self.accepted.push(Accepted { row, index, offset, replay });
            self.accepted_bytes += bytes.len();
        }
    }
}

/// The cells that follow a verdict's. Only a database's rows fill them.
fn entry_cells(entry: Option<&Entry<'_>>) -> [(&'static str, Scalar<'static>); 2] {
    [
        ("player", Scalar::number(entry.map(|entry| entry.player))),
        ("stored_score", Scalar::number(entry.map(|entry| entry.stored_score))),
    ]
}
