//! What the players of one puzzle did, which tells an obvious move from a rare one.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use super::effects::Effect;
use super::trace::{COPY_BITS, Overlap, Trace};

/// A field is the first so many entries on its puzzle. They show what is obvious there as well as
/// a million would, and keep a comparison's cost the same in a round of any size.
pub const FIELD_SIZE: usize = 1000;
/// Only a game's first so many moves are noted, which bounds a field's memory.
const NOTED_MOVES: usize = 128;
/// Where players play alike, independent games come close. So a match loses half the bits of the
/// fifth closest that the field's lines have with each other, up to a limit.
const NEAR_MISSES: usize = 5;
const LARGEST_DISCOUNT: f32 = 20.0;

/// A game in a competition. Ids grow with arrival, and an entry without a player is nobody's own.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub id: u64,
    pub player: Option<u64>,
    pub trace: &'a Trace,
}

/// An independent game: a player's first entry, unless it is a copy. So no player counts twice,
/// and a game that many have copied does not excuse itself.
#[derive(Clone, Copy, Debug)]
struct Line {
    id: u64,
    moves: u32,
    /// What a match loses once this line has arrived.
    discount: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    entries: usize,
    lines: Vec<Line>,
    /// The number of each player's line, or `None` if their first entry was a copy.
    line_of_player: HashMap<u64, Option<u16>>,
    makers: Makers,
    /// The bits of the closest matches between lines, the lowest first.
    near_misses: [f32; NEAR_MISSES],
}

impl Field {
    /// How many entries it has taken.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// Takes the next entry to arrive, unless it is full.
    pub fn add(&mut self, &Entry { id, player, trace }: &Entry<'_>) {
        if self.entries == FIELD_SIZE {
            return;
        }
        self.entries += 1;
        if player.is_some_and(|player| self.line_of_player.contains_key(&player)) {
            return;
        }
        let closest = self.closest_match(trace);
        let is_copy = closest - self.discount(self.lines.len()) >= COPY_BITS;
        let line = (!is_copy).then_some(self.lines.len() as u16);
        self.line_of_player.extend(player.map(|player| (player, line)));
        if let Some(line) = line {
            self.near_misses[0] = self.near_misses[0].max(closest);
            self.near_misses.sort_by(f32::total_cmp);
            let discount = LARGEST_DISCOUNT.min(self.near_misses[0] / 2.0);
            self.lines.push(Line { id, moves: trace.moves(), discount });
            let effects = trace.effects().iter().take(NOTED_MOVES);
            effects.flat_map(|effect| effect.views).for_each(|view| self.makers.add(view, line));
        }
    }

    /// What a game shares with an earlier one, with each move weighed by its rarity among the other
    /// lines that had arrived before the game.
    pub fn overlap(&self, game: &Entry<'_>, earlier: &Entry<'_>) -> Overlap {
        let lines = self.lines.partition_point(|line| line.id < game.id);
        let own_lines = [self.line_of(earlier), self.line_of(game)];
        let own_lines = own_lines.into_iter().flatten().filter(|&line| usize::from(line) < lines);
        let overlap = game.trace.weighed_overlap(earlier.trace, |effect| {
            let makers = self.makers.of(effect);
            let made_it = makers.partition_point(|&line| usize::from(line) < lines);
            let own = own_lines.clone().filter(|line| makers.binary_search(line).is_ok());
            rarity(made_it - own.count(), lines - own_lines.clone().count())
        });
        let bits = overlap.bits.map(|bits| (bits - self.discount(lines)).max(0.0));
        Overlap { bits, ..overlap }
    }

    fn discount(&self, lines: usize) -> f32 {
        self.lines[..lines].last().map_or(0.0, |line| line.discount)
    }

    fn line_of(&self, entry: &Entry<'_>) -> Option<u16> {
        match entry.player {
            Some(player) => *self.line_of_player.get(&player)?,
            None => self.lines.binary_search_by_key(&entry.id, |it| it.id).ok().map(|it| it as u16),
        }
    }

    /// The most bits that a game shares with one of the lines.
    fn closest_match(&self, game: &Trace) -> f32 {
        let mut shared = vec![(0, 0.0); self.lines.len()];
        for effect in game.effects() {
            let makers = self.makers.of(effect);
            let rarity = rarity(makers.len().saturating_sub(1), self.lines.len().saturating_sub(1));
            for &line in makers {
                let (moves, bits) = &mut shared[usize::from(line)];
                *moves += u32::from(effect.moves);
                *bits += effect.bits * rarity;
            }
        }
        let matches = self.lines.iter().zip(shared).filter_map(|(line, (moves, bits))| {
            Overlap::new(moves, game.moves(), line.moves, || bits).bits
        });
        matches.fold(0.0, f32::max)
    }
}

/// 1 for a move that none of so many other lines made, falling to nearly 0 if all of them did.
fn rarity(makers: usize, lines: usize) -> f32 {
    1.0 - ((makers + 1) as f32).log2() / ((lines + 2) as f32).log2()
}

/// The lines that made each move, in order, by 32 bits of each of its views.
#[derive(Clone, Debug, Default)]
struct Makers {
    /// Most moves have no other maker, and this way they take 8 bytes each.
    first: HashMap<u32, u16>,
    all: HashMap<u32, Vec<u16>>,
}

impl Makers {
    fn add(&mut self, view: u64, line: u16) {
        match self.first.entry(view as u32) {
            Slot::Vacant(slot) => drop(slot.insert(line)),
            Slot::Occupied(first) => {
                let all = self.all.entry(view as u32).or_insert_with(|| vec![*first.get()]);
                all.extend((all.last() != Some(&line)).then_some(line));
            }
        }
    }

    /// By whichever view of the move has the most.
    fn of(&self, effect: &Effect) -> &[u16] {
        let of_view = |view: u64| match self.all.get(&(view as u32)) {
            Some(all) => Some(&all[..]),
            None => self.first.get(&(view as u32)).map(std::slice::from_ref),
        };
        effect.views.into_iter().filter_map(of_view).max_by_key(|it| it.len()).unwrap_or_default()
    }
}
