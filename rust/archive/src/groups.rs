//! Gathers linked games into groups.
//!
//! Every link points to an earlier game, so one pass in the archive's order settles each group.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use crate::compare::{Link, links};
use crate::games::{self, Game, Games};
use crate::rows::{self, RowForm};

pub struct Groups {
    segments: Vec<PathBuf>,
    comparisons: Vec<PathBuf>,
    /// For each segment, the group of each row that is in one. Groups are numbered from 1.
    members: Vec<HashMap<u32, u32>>,
    sizes: Vec<u32>,
}

pub struct Group {
    pub number: u32,
    pub size: u32,
    pub pairs: Vec<Pair>,
}

pub struct Pair {
    pub earlier: Game,
    pub game: Game,
    pub link: Link,
}

impl Groups {
    /// `comparisons` holds the folder that `compare` filled for each segment.
    pub fn gather(segments: Vec<PathBuf>, comparisons: Vec<PathBuf>) -> io::Result<Self> {
        let mut members = vec![HashMap::new(); segments.len()];
        let mut sizes = Vec::new();
        for (segment, folder) in comparisons.iter().enumerate() {
            for link in links(folder)? {
                let of_earlier = members[games::segment_of(link.earlier)].entry(link.earlier_row);
                let group = *of_earlier.or_insert_with(|| {
                    sizes.push(1);
                    sizes.len() as u32
                });
                members[segment].insert(link.row, group);
                sizes[group as usize - 1] += 1;
            }
        }
        Ok(Self { segments, comparisons, members, sizes })
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// How many games are in a group.
    pub fn grouped(&self) -> u64 {
        self.sizes.iter().map(|&size| u64::from(size)).sum()
    }

    /// The `count` largest groups, each with its first few links.
    pub fn largest(&self, count: usize, most_pairs: usize) -> io::Result<Vec<Group>> {
        let mut ranked: Vec<_> = self.sizes.iter().copied().map(Reverse).zip(1..).collect();
        ranked.sort_unstable();
        ranked.truncate(count);
        let rank_of: HashMap<u32, usize> = ranked.iter().map(|group| group.1).zip(0..).collect();
        let new_group = |(Reverse(size), number)| Group { number, size, pairs: Vec::new() };
        let mut groups: Vec<Group> = ranked.into_iter().map(new_group).collect();

        let mut games = Games::new(&self.segments);
        for (folder, members) in self.comparisons.iter().zip(&self.members) {
            for link in links(folder)? {
                let Some(&rank) = rank_of.get(&members[&link.row]) else { continue };
                if groups[rank].pairs.len() < most_pairs {
                    let (earlier, game) = (games.get(link.earlier)?, games.get(link.game)?);
                    groups[rank].pairs.push(Pair { earlier, game, link });
                }
            }
        }
        Ok(groups)
    }

    /// A segment's rows, with what screening found added to them.
    pub fn mark(&self, segment: usize, plain: &[u8], form: RowForm) -> io::Result<Vec<u8>> {
        let mut members: Vec<(u32, u32)> = self.members[segment].clone().into_iter().collect();
        members.sort_unstable();
        let mut links = links(&self.comparisons[segment])?.into_iter().peekable();
        let marks = members.into_iter().map(|(row, group)| rows::Mark {
            row,
            group,
            link: links.next_if(|link| link.row == row),
        });
        form.marked(plain, marks)
    }
}
