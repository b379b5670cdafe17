//! Gathers what an audit keeps of a stretch of the archive.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use plurisnake_core::replay::stream::Judged;
use plurisnake_core::replay::{self, Code, Expect, Form, Place, Replay, Verdict};
use plurisnake_core::{GameKind, Puzzle, screen};

use crate::fields::FirstGames;
use crate::games::{self, Origin};
use crate::join;
use crate::report::Report;
use crate::rows::{ROWS_FILE, RowForm, further_cells};
use crate::signals::Thresholds;

/// How many rejections, and how many suspects, a tally describes. The rows have them all.
pub const LISTED_REJECTIONS: usize = 100;

/// A replay as a leaderboard keeps it.
pub struct Entry<'a> {
    pub id: u64,
    pub player: u64,
    pub bytes: &'a [u8],
    /// The puzzle of its day.
    pub puzzle: Puzzle,
    pub stored_score: i64,
    /// The kinds of its flags. The caller finds them, since some take the rest of the database.
    pub flags: Vec<&'a str>,
}

pub struct Rejection {
    pub source: String,
    pub origin: Origin,
    pub code: Code,
    pub message: String,
}

/// A replay with a flag that says more than that it has no times.
pub struct Suspect {
    pub source: String,
    pub origin: Origin,
    pub flags: String,
}

#[derive(Default)]
pub struct Tally {
    pub replays: u32,
    /// How many were rejected with each code.
    pub codes: HashMap<Code, u32>,
    /// For each game, how many accepted replays have each score.
    scores: [Vec<u32>; GameKind::ALL.len()],
    pub rejections: Vec<Rejection>,
    /// How many have each kind of flag.
    pub flags: HashMap<String, u32>,
    pub suspects: Vec<Suspect>,
}

impl Tally {
    /// A game, a score, and how many have it.
    pub fn scores(&self) -> impl Iterator<Item = (GameKind, u32, u32)> {
        GameKind::ALL.into_iter().flat_map(|kind| {
            let counts = (0..).zip(&self.scores[kind as usize]).filter(|&(_, &count)| count > 0);
            counts.map(move |(score, &count)| (kind, score, count))
        })
    }

    fn add(&mut self, source: &str, origin: Origin, verdict: &Verdict, flags: &[&str]) {
        self.replays += 1;
        flags.iter().for_each(|&kind| *self.flags.entry(kind.into()).or_default() += 1);
        if self.suspects.len() < LISTED_REJECTIONS && flags.iter().any(|&kind| kind != "no_times") {
            self.suspects.push(Suspect { source: source.into(), origin, flags: flags.join(", ") });
        }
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
    /// For each game, unless the replays are only verified.
    thresholds: Option<[Thresholds; GameKind::ALL.len()]>,
    rows: String,
    games: Vec<u8>,
    /// A key, and where its game begins in `games`.
    postings: Vec<[u64; 2]>,
    first_games: FirstGames,
    tally: Tally,
}

impl Segment {
    pub fn new(
        row_form: Option<RowForm>,
        thresholds: Option<[Thresholds; GameKind::ALL.len()]>,
    ) -> Self {
        let (rows, games, postings, first_games, tally) = Default::default();
        Self { row_form, thresholds, rows, games, postings, first_games, tally }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn keys(&self) -> usize {
        self.postings.len() + self.first_games.len()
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
        let unflagged = further_cells(None, None, &[]);
        for Judged { place, verdict, value } in judged {
            let replay = self.keep(origin_of(place), verdict, value);
            let flags =
                replay.zip(self.thresholds).map_or_else(Vec::new, |(replay, thresholds)| {
                    thresholds[replay.puzzle().kind() as usize].flags(&replay)
                });
            if let Some(rows) = &mut rows {
                let flagged = (!flags.is_empty()).then(|| further_cells(None, None, &flags));
                let further = flagged.as_ref().unwrap_or(&unflagged);
                rows.add_row(place.index, Some(place.offset), verdict, further);
            }
            self.tally.add(source, origin_of(place), verdict, &flags);
        }
        self.rows.extend(rows.as_ref().map(|rows| rows.text()));
    }

    /// Judges an entry against its day's puzzle and its stored score.
    pub fn add_entry(&mut self, source: &str, database: u32, entry: &Entry<'_>) -> Verdict {
        let verdict = match replay::verify(entry.bytes, Expect::Puzzle(&entry.puzzle)) {
            Verdict::Ok { tally, .. } if i64::from(tally.score) != entry.stored_score => {
                let (stored, earned) = (entry.stored_score, tally.score);
                let message = format!("the stored score is {stored}, but the moves earn {earned}");
                let rejection = replay::Rejection::new(Code::ScoreMismatch, message);
                Verdict::Rejected(Box::new(replay::Rejection { tally: Some(tally), ..rejection }))
            }
            verdict => verdict,
        };
        let flags = if verdict.is_ok() { &entry.flags[..] } else { &[] };
        if let Some(form) = self.row_form {
            let mut row = Report::new(source, form.style());
            let further = further_cells(Some(entry.player), Some(entry.stored_score), flags);
            row.add_row(entry.id, None, &verdict, &further);
            self.rows.push_str(row.text());
        }
        let origin = Origin::Database { database, entry: entry.id, player: entry.player };
        self.keep(origin, &verdict, Some((entry.bytes, Form::of_value(entry.bytes))));
        self.tally.add(source, origin, &verdict, flags);
        verdict
    }

    /// Keeps the next row's game, and gives it, if it was accepted and is to be screened.
    fn keep<'a>(
        &mut self,
        origin: Origin,
        verdict: &Verdict,
        value: Option<(&'a [u8], Form)>,
    ) -> Option<Replay<'a>> {
        let (bytes, form) = value.filter(|_| self.thresholds.is_some() && verdict.is_ok())?;
        let replay = Replay::read(bytes, form).ok()?;
        let (position, reading) = (self.games.len() as u64, screen::read(&replay));
        self.postings.extend(reading.keys.iter().map(|&key| [key, position]));
        self.first_games.add(reading.puzzle_key, position);
        let converted = (form != Form::Msgpack).then(|| replay.canonical());
        let msgpack = converted.as_deref().unwrap_or(bytes);
        games::append(&mut self.games, self.tally.replays, origin, &reading, msgpack);
        Some(replay)
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if self.thresholds.is_some() {
            games::write(folder, &self.games)?;
            join::write_keys(folder, &self.postings)?;
            self.first_games.write(folder)?;
        }
        fs::write(folder.join(ROWS_FILE), &self.rows)
    }
}
