//! Work files: little-endian words, read by position.

use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::{HashMap, HashMapExt};

pub const WORD: usize = size_of::<u64>();
/// How many files all threads together keep open beyond one each. macOS allows 256 in all.
const MOST_SPARE: usize = 96;
static SPARE: AtomicUsize = AtomicUsize::new(0);

/// The whole rows of `WIDTH` words in these bytes.
pub fn rows_of<const WIDTH: usize>(bytes: &[u8]) -> impl Iterator<Item = [u64; WIDTH]> {
    let rows = bytes.as_chunks::<WORD>().0.as_chunks::<WIDTH>().0;
    rows.iter().map(|row| row.map(u64::from_le_bytes))
}

pub fn put(out: &mut impl Write, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
    words.into_iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

pub fn damaged() -> io::Error {
    io::Error::other("the work folder is damaged; audit again with --restart")
}

/// Writes numbered slices of words, so that a reader can fetch just its own.
pub struct SliceWriter {
    file: BufWriter<File>,
    /// Where each slice begins, in bytes. This table heads the file.
    starts: Vec<u64>,
    position: u64,
}

impl SliceWriter {
    pub fn create(path: &Path, slices: usize) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 18, File::create(path)?);
        let position = file.seek(SeekFrom::Start(((slices + 1) * WORD) as u64))?;
        Ok(Self { file, starts: vec![position], position })
    }

    pub fn push<const WIDTH: usize>(&mut self, row: [u64; WIDTH]) -> io::Result<()> {
        self.position += (WIDTH * WORD) as u64;
        put(&mut self.file, row)
    }

    pub fn end_slice(&mut self) {
        self.starts.push(self.position);
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.rewind()?;
        put(&mut self.file, self.starts)?;
        self.file.flush()
    }
}

/// The bytes of some neighbouring slices of a [`SliceWriter`]'s file.
pub fn read_slices(path: &Path, slices: Range<usize>) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut start_of = |slice: usize| {
        let mut word = [0; WORD];
        read_at(&mut file, (slice * WORD) as u64, &mut word).map(|()| u64::from_le_bytes(word))
    };
    let (start, end) = (start_of(slices.start)?, start_of(slices.end)?);
    if start > end || end > file.metadata()?.len() {
        return Err(damaged());
    }
    let mut bytes = vec![0; (end - start) as usize];
    read_at(&mut file, start, &mut bytes)?;
    Ok(bytes)
}

#[cfg(unix)]
pub fn read_at(file: &mut File, position: u64, into: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, into, position)
}

#[cfg(not(unix))]
pub fn read_at(file: &mut File, position: u64, into: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(position))?;
    io::Read::read_exact(file, into)
}

/// The files of one name in many folders, opened as they are needed.
pub struct LazyFiles<'a> {
    folders: &'a [PathBuf],
    name: &'static str,
    open: HashMap<usize, File>,
    /// Its share of [`SPARE`].
    spare: usize,
}

impl<'a> LazyFiles<'a> {
    pub fn new(folders: &'a [PathBuf], name: &'static str) -> Self {
        Self { folders, name, open: HashMap::new(), spare: 0 }
    }

    pub fn file(&mut self, folder: usize) -> io::Result<&mut File> {
        if self.open.len() > self.spare && !self.open.contains_key(&folder) {
            let take_one = |taken| (taken < MOST_SPARE).then_some(taken + 1);
            if SPARE.fetch_update(Relaxed, Relaxed, take_one).is_ok() {
                self.spare += 1;
            } else {
                let any = *self.open.keys().next().expect("one is open");
                self.open.remove(&any);
            }
        }
        Ok(match self.open.entry(folder) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(closed) => {
                let folder = self.folders.get(folder).ok_or_else(damaged)?;
                closed.insert(File::open(folder.join(self.name))?)
            }
        })
    }
}

impl Drop for LazyFiles<'_> {
    fn drop(&mut self) {
        self.open.clear();
        SPARE.fetch_sub(self.spare, Relaxed);
    }
}
