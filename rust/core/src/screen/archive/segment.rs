//! Gathers what an audit keeps of a stretch of the archive.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use super::games::{self, Origin};
use super::join;
use super::rows::{ROWS_FILE, RowForm};
use crate::replay::stream::{Judged, Place};
use crate::replay::{self, Code, Form, Replay, Verdict};
use crate::screen::sketch::outline;
use crate::{GameKind, Puzzle};

/// How many rejections a tally describes. The rows have them all.
pub const LISTED_REJECTIONS: usize = 100;

/// A replay as a leaderboard keeps it.
pub struct Entry<'a> {
    pub id: u64,
    pub player: u64,
    pub bytes: &'a [u8],
    /// The puzzle of its day.
    pub puzzle: Puzzle,
    pub stored_score: i64,
}

pub struct Rejection {
    pub source: String,
    pub origin: Origin,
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

    fn add(&mut self, source: &str, origin: Origin, verdict: &Verdict) {
        self.replays += 1;
        match verdict {
            Verdict::Ok { tally, .. } => {
                let kind = if tally.empty.is_some() { GameKind::Wipeout } else { GameKind::Snake };
                let (counts, score) = (&mut self.scores[kind as usize], tally.score as usize);
                counts.resize(counts.len().max(score + 1), 0);
                counts[score] += 1;
            }
            Verdict::Rejected(rejection) => {
                *self.codes.entry(rejection.code).or_default() += 1;
                if self.rejections.len() < LISTED_REJECTIONS {
                    let (code, message) = (rejection.code, rejection.message.clone());
                    self.rejections.push(Rejection {
                        source: source.to_owned(),
                        origin,
                        code,
                        message,
                    });
                }
            }
        }
    }
}

pub struct Segment {
    row_form: Option<RowForm>,
    is_screened: bool,
    rows: String,
    games: Vec<u8>,
    /// A key, and where its game begins in `games`.
    postings: Vec<[u64; 2]>,
    tally: Tally,
}

impl Segment {
    pub fn new(row_form: Option<RowForm>, is_screened: bool) -> Self {
        let (rows, games, postings, tally) = Default::default();
        Self { row_form, is_screened, rows, games, postings, tally }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn keys(&self) -> usize {
        self.postings.len()
    }

    /// Roughly the bytes that it holds.
    pub fn size(&self) -> usize {
        self.rows.len() + self.games.len() + size_of_val(&self.postings[..])
    }

    pub(super) fn add_judged<'a>(
        &mut self,
        source: &str,
        judged: impl Iterator<Item = Judged<'a>>,
        origin_of: impl Fn(Place) -> Origin,
    ) {
        let mut rows = self.row_form.map(|form| form.for_file(source));
        for Judged { place, verdict, value } in judged {
            rows.iter_mut().for_each(|rows| rows.add(place, verdict));
            self.add(source, origin_of(place), verdict, value);
        }
        self.rows.extend(rows.as_ref().map(|rows| rows.text()));
    }

    /// Judges an entry against its day's puzzle and its stored score.
    pub fn add_entry(&mut self, source: &str, database: u32, entry: &Entry<'_>) -> Verdict {
        let verdict = match replay::verify(entry.bytes, Some(&entry.puzzle)) {
            Verdict::Ok { tally, .. } if i64::from(tally.score) != entry.stored_score => {
                let (stored, earned) = (entry.stored_score, tally.score);
                Verdict::Rejected(Box::new(replay::Rejection {
                    code: Code::ScoreMismatch,
                    message: format!("the stored score is {stored}, but the moves earn {earned}"),
                    move_number: None,
                    rule: None,
                    cell: None,
                    tally: Some(tally),
                }))
            }
            verdict => verdict,
        };
        self.rows.extend(self.row_form.map(|form| form.of_entry(source, entry, &verdict)));
        let origin = Origin::Database { database, entry: entry.id, player: entry.player };
        self.add(source, origin, &verdict, Some((entry.bytes, Form::of_value(entry.bytes))));
        verdict
    }

    fn add(
        &mut self,
        source: &str,
        origin: Origin,
        verdict: &Verdict,
        value: Option<(&[u8], Form)>,
    ) {
        let row = self.tally.replays;
        self.tally.add(source, origin, verdict);
        if let Some((bytes, form)) = value.filter(|_| self.is_screened && verdict.is_ok())
            && let Ok(replay) = Replay::read(bytes, form)
        {
            let position = self.games.len() as u64;
            let (keys, sketch) = outline(&replay);
            self.postings.extend(keys.into_iter().map(|key| [key, position]));
            let converted = (form != Form::Msgpack).then(|| replay.canonical());
            games::append(
                &mut self.games,
                row,
                origin,
                &sketch,
                converted.as_deref().unwrap_or(bytes),
            );
        }
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if self.is_screened {
            games::write(folder, &self.games)?;
            join::write_keys(folder, &self.postings)?;
        }
        fs::write(folder.join(ROWS_FILE), &self.rows)
    }
}
