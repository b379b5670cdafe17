//! Compares a segment's games with the earlier ones that share their keys.

use std::fs;
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};

use crate::fields;
use crate::files::{self, LazyFiles};
use crate::games::{Games, Head, Id};
use crate::join::{HITS_FILE, LISTS_FILE, List};
use crate::sketch::Sieve;
use plurisnake_core::GameKind;
use plurisnake_core::screen::{Entry, Field, Overlap, Trace, find_source, shortlist};

const FILE: &str = "links";
const CACHE_BYTES: usize = 8 << 20;
const TRACE_BYTES_A_MOVE: usize = 64;

/// A game, and the earlier one that it copies.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub(super) game: Id,
    pub(super) earlier: Id,
    pub(super) row: u32,
    pub(super) earlier_row: u32,
    pub overlap: Overlap,
    /// The ids of the game and of the earlier one, when one database holds both.
    pub entries: Option<(u64, u64)>,
}

impl Link {
    const NO_ENTRY: u64 = u64::MAX;

    fn to_words(self) -> [u64; 10] {
        let (entry, earlier_entry) = self.entries.unwrap_or((Self::NO_ENTRY, Self::NO_ENTRY));
        let Overlap { shared, moves, earlier_moves, bits } = self.overlap;
        let [row, earlier_row, shared, moves, earlier_moves, bits] =
            [self.row, self.earlier_row, shared, moves, earlier_moves, bits.to_bits()]
                .map(u64::from);
        let (game, earlier) = (self.game, self.earlier);
        [game, earlier, entry, earlier_entry, row, earlier_row, shared, moves, earlier_moves, bits]
    }

    fn from_words([game, earlier, entry, earlier_entry, counts @ ..]: [u64; 10]) -> Self {
        let [row, earlier_row, shared, moves, earlier_moves, bits] = counts.map(|it| it as u32);
        let overlap = Overlap { shared, moves, earlier_moves, bits: f32::from_bits(bits) };
        let entries = (entry != Self::NO_ENTRY).then_some((entry, earlier_entry));
        Self { game, earlier, row, earlier_row, overlap, entries }
    }
}

/// The links that [`compare`] left in a folder, in the order of their games.
pub fn links(folder: &Path) -> io::Result<Vec<Link>> {
    Ok(files::rows_of(&fs::read(folder.join(FILE))?).map(Link::from_words).collect())
}

/// Finds the source of each copy in one segment. `joins` are the folders of `join_keys`.
pub fn compare(
    segments: &[PathBuf],
    joins: &[PathBuf],
    segment: usize,
    least_bits: [f32; GameKind::ALL.len()],
    out: &Path,
) -> io::Result<usize> {
    let mut hits: Vec<(Id, ListPlace)> = Vec::new();
    for (join, folder) in joins.iter().enumerate() {
        let bytes = files::read_slices(&folder.join(HITS_FILE), segment..segment + 1)?;
        hits.extend(files::rows_of(&bytes).map(|[game, list]| (game, (join as u32, list as u32))));
    }
    hits.sort_unstable();

    let mut finder = Finder {
        least_bits,
        games: Games::new(segments),
        lists: LazyFiles::new(joins, LISTS_FILE),
        heads: Cache::default(),
        traces: Cache::default(),
        listed: Cache::default(),
    };
    let mut suspects = Vec::new();
    for hits in hits.chunk_by(|one, other| one.0 == other.0) {
        let (id, candidates) = (hits[0].0, finder.candidates(hits)?);
        if !candidates.is_empty() {
            suspects.push((finder.head(id)?.puzzle_key, id, candidates));
        }
    }
    // A puzzle at a time, since its field takes a thousand games to make.
    suspects.sort_unstable();
    let mut links = Vec::new();
    for suspects in suspects.chunk_by(|one, other| one.0 == other.0) {
        let mut field = Field::default();
        for member in fields::members(joins, suspects[0].0)? {
            field.add(&finder.entry(member)?);
        }
        for (_, id, candidates) in suspects {
            links.extend(finder.link(&field, *id, candidates)?);
        }
    }
    links.sort_unstable_by_key(|link| link.game);
    let mut bytes = Vec::new();
    files::put(&mut bytes, links.iter().flat_map(|link| link.to_words()))?;
    fs::write(out.join(FILE), bytes).map(|()| links.len())
}

/// Which join's folder, and which list in it.
type ListPlace = (u32, u32);

struct Finder<'a> {
    least_bits: [f32; GameKind::ALL.len()],
    games: Games<'a>,
    lists: LazyFiles<'a>,
    heads: Cache<Id, Rc<Head>>,
    traces: Cache<Id, Rc<Trace>>,
    listed: Cache<ListPlace, List>,
}

impl Finder<'_> {
    fn link(&mut self, field: &Field, id: Id, candidates: &[Id]) -> io::Result<Option<Link>> {
        // Tracing is the costly part, and the search may not need them all.
        let Entry { player, trace, .. } = self.entry(id)?;
        let least_bits = self.least_bits[trace.puzzle().kind() as usize];
        let mut failure = Ok(());
        let entries = (candidates.iter())
            .map_while(|&other| self.entry(other).map_err(|error| failure = Err(error)).ok());
        let found = find_source(field, &Entry { id, player, trace: &trace }, entries, least_bits);
        failure?;

        let Some((earlier, overlap)) = found else { return Ok(None) };
        let (game, source) = (self.head(id)?, self.head(earlier)?);
        let is_witnessed = game.origin.is_witnessed_with(source.origin);
        let entries = game.origin.entry().zip(source.origin.entry()).filter(|_| is_witnessed);
        Ok(Some(Link {
            game: id,
            earlier,
            row: game.row,
            earlier_row: source.row,
            overlap,
            entries,
        }))
    }

    /// The shortlist for one game's hits, less those that cannot be its source. The player's own
    /// are on it only if another's is.
    fn candidates(&mut self, hits: &[(Id, ListPlace)]) -> io::Result<Vec<Id>> {
        let id = hits[0].0;
        let lists: Vec<List> = hits.iter().map(|hit| self.list(hit.1)).collect::<Result<_, _>>()?;
        let postings = lists.iter().map(|list| &list[..list.partition_point(|&other| other < id)]);
        let mut failure = Ok(());
        let chosen = shortlist(postings, |other| {
            self.have_one_owner(id, other).map_err(|error| failure = Err(error)).unwrap_or(false)
        });
        failure?;
        if chosen.is_empty() {
            return Ok(Vec::new());
        }

        let game = self.head(id)?;
        let sieve = Sieve::new(&game.sketch);
        let (mut candidates, mut has_source) = (Vec::new(), false);
        for other in chosen {
            let head = self.head(other)?;
            let is_own = head.origin.has_same_owner(game.origin);
            if is_own || sieve.may_copy(&head.sketch) {
                candidates.push(other);
                has_source |= !is_own;
            }
        }
        Ok(if has_source { candidates } else { Vec::new() })
    }

    fn have_one_owner(&mut self, id: Id, other: Id) -> io::Result<bool> {
        let origin = self.head(id)?.origin;
        Ok(origin.owner().is_some() && self.head(other)?.origin.has_same_owner(origin))
    }

    fn entry(&mut self, id: Id) -> io::Result<Entry<Rc<Trace>>> {
        Ok(Entry { id, player: self.head(id)?.origin.owner(), trace: self.trace(id)? })
    }

    fn list(&mut self, place: ListPlace) -> io::Result<List> {
        self.listed.get_or_load(place, || {
            let mut bytes = [0; size_of::<List>()];
            let position = u64::from(place.1) * bytes.len() as u64;
            files::read_at(self.lists.file(place.0 as usize)?, position, &mut bytes)?;
            Ok((files::rows_of(&bytes).next().ok_or_else(files::damaged)?, 2 * bytes.len()))
        })
    }

    fn head(&mut self, id: Id) -> io::Result<Rc<Head>> {
        self.heads.get_or_load(id, || {
            let head = self.games.head(id)?;
            let bytes = 2 * size_of::<Head>() + size_of_val(&*head.sketch);
            Ok((Rc::new(head), bytes))
        })
    }

    fn trace(&mut self, id: Id) -> io::Result<Rc<Trace>> {
        self.traces.get_or_load(id, || {
            let replay = self.games.get(id)?.replay;
            let bytes = 2 * size_of::<Trace>() + replay.moves().len() * TRACE_BYTES_A_MOVE;
            Ok((Rc::new(Trace::new(&replay)), bytes))
        })
    }
}

/// Popular keys lead to the same few games again and again. When full, it starts afresh.
struct Cache<K, V> {
    values: HashMap<K, V>,
    bytes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { values: HashMap::new(), bytes: 0 }
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn get_or_load(
        &mut self,
        key: K,
        load: impl FnOnce() -> io::Result<(V, usize)>,
    ) -> io::Result<V> {
        if let Some(value) = self.values.get(&key) {
            return Ok(value.clone());
        }
        let (value, bytes) = load()?;
        if self.bytes > CACHE_BYTES {
            self.values.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.values.insert(key, value.clone());
        Ok(value)
    }
}
