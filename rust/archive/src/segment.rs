//! Gathers what an audit keeps of a stretch of the archive.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use plurisnake_core::replay::stream::Judged;
use plurisnake_core::replay::{self, Code, Form, Place, Replay, Verdict};
use plurisnake_core::{GameKind, Puzzle};

use crate::games::{self, Origin};
use crate::join;
use crate::report::Report;
use crate::rows::{ROWS_FILE, RowForm, further_cells};
use crate::sketch::outline;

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
        if let Some(replay::Rejection { code, message, .. }) = verdict.rejection() {
            *self.codes.entry(*code).or_default() += 1;
            if self.rejections.len() < LISTED_REJECTIONS {
                let (source, message) = (source.to_owned(), message.clone());
                self.rejections.push(Rejection { source, origin, code: *code, message });
            }
        } else if let &Verdict::Ok { game, tally, .. } = verdict {
            let (counts, score) = (&mut self.scores[game as usize], tally.score as usize);
            counts.resize(counts.len().max(score + 1), 0);
            counts[score] += 1;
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
        let mut rows = self.row_form.map(|form| Report::new(source, form.style()));
        let further = further_cells(None, None);
        for Judged { place, verdict, value } in judged {
            if let Some(rows) = &mut rows {
                rows.add_row(place.index, Some(place.offset), verdict, &further);
            }
            self.add(source, origin_of(place), verdict, value);
        }
        self.rows.extend(rows.as_ref().map(|rows| rows.text()));
    }

    /// Judges an entry against its day's puzzle and its stored score.
    pub fn add_entry(&mut self, source: &str, database: u32, entry: &Entry<'_>) -> Verdict {
        let verdict = match replay::verify(entry.bytes, Some(&entry.puzzle)) {
            Verdict::Ok { tally, .. } if i64::from(tally.score) != entry.stored_score => {
                let (stored, earned) = (entry.stored_score, tally.score);
                let message = format!("the stored score is {stored}, but the moves earn {earned}");
                let rejection = replay::Rejection::new(Code::ScoreMismatch, message);
                Verdict::Rejected(Box::new(replay::Rejection { tally: Some(tally), ..rejection }))
            }
            verdict => verdict,
        };
        if let Some(form) = self.row_form {
            let mut row = Report::new(source, form.style());
            let further = further_cells(Some(entry.player), Some(entry.stored_score));
            row.add_row(entry.id, None, &verdict, &further);
            self.rows.push_str(row.text());
        }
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
