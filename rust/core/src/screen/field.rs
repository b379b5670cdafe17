//! What the players of one puzzle did, which tells an obvious move from a telling one.

use std::collections::HashMap;

use super::effects::Effect;
use super::manner;
use super::trace::{Overlap, Trace};

/// A field is the first so many entries on its puzzle. They show what is obvious there as well as
/// a million would, and keep a comparison's cost the same in a round of any size.
pub const FIELD_SIZE: usize = 1000;

/// What is assumed of a move without a field counts as much as this many members.
const DOUBT: f32 = 2.0;
/// A member counts this much less for each of a game's moves that they did not make.
const LAPSE: f32 = 0.5;
/// A field can make a move only this much more telling, since it may not have met every style.
const MOST_BITS_ADDED: f32 = 2.0;
/// The more members, the more pairs could agree by chance. The thresholds allow for this many, and
/// a field is full after so many doublings. It then takes bits off, for its million pairs.
const SMALL_FIELD: f32 = 16.0;
const DOUBLINGS: f32 = 6.0;
const BITS_FOR_FULL_FIELD: f32 = 20.0;

/// A game in a competition. Ids grow with arrival, and an entry without a player is nobody's own.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub id: u64,
    pub player: Option<u64>,
    pub trace: &'a Trace,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    entries: usize,
    /// The id of each player's first entry. Their others are left out, so nobody counts twice.
    members: Vec<u64>,
    scores: Vec<u32>,
    member_of_player: HashMap<u64, usize>,
    /// The members who made each move, by each of its views.
    makers: HashMap<u64, Vec<u16>>,
}

impl Field {
    /// How many entries it has taken.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// Takes the next entry to arrive, unless it is full.
    pub fn add(&mut self, entry: &Entry<'_>) {
        if self.entries == FIELD_SIZE {
            return;
        }
        self.entries += 1;
        let member = self.members.len();
        if entry
            .player
            .is_some_and(|it| *self.member_of_player.entry(it).or_insert(member) != member)
        {
            return;
        }
        self.members.push(entry.id);
        self.scores.push(entry.trace.score());
        for view in entry.trace.effects().iter().flat_map(|effect| effect.views) {
            self.makers.entry(view).or_default().push(member as u16);
        }
    }

    /// What two entries share, weighed by what others had played before the earlier one arrived.
    /// Later entries do not count, or a line that many copied would excuse itself.
    pub fn overlap(&self, game: &Entry<'_>, earlier: &Entry<'_>) -> Overlap {
        let source = earlier.trace;
        let mut overlap = game.trace.weighed_overlap(source, || {
            let own = earlier.player.and_then(|player| self.member_of_player.get(&player));
            let mut heed = vec![1.0; self.members_before(earlier.id)];
            own.and_then(|&own| heed.get_mut(own)).into_iter().for_each(|own| *own = 0.0);
            source.effects().iter().map(|effect| self.surprise(effect, &mut heed)).collect()
        });
        let scores = &self.scores[..self.members_before(game.id)];
        let fullness = (scores.len() as f32 / SMALL_FIELD).log2() / DOUBLINGS;
        if overlap.bits.is_finite() && fullness > 0.0 {
            let better = scores.iter().filter(|&&score| score > source.score()).count();
            let beaten = better as f32 / scores.len() as f32;
            let manner = manner::bits(game.trace.steps(), source.steps(), overlap.shared, beaten);
            overlap.bits += fullness * (manner - BITS_FOR_FULL_FIELD);
        }
        overlap
    }

    fn members_before(&self, id: u64) -> usize {
        self.members.partition_point(|&member| member < id)
    }

    /// How rare a game's next move was, in bits. `heed` is how much each member counts: those who
    /// have played alike so far say most about what comes next.
    fn surprise(&self, effect: &Effect, heed: &mut [f32]) -> f32 {
        let all: f32 = heed.iter().sum();
        let makers = effect.views.iter().filter_map(|view| self.makers.get(view)).flatten();
        let mut made_it = vec![false; heed.len()];
        for &member in makers {
            made_it.get_mut(usize::from(member)).into_iter().for_each(|made| *made = true);
        }
        let mut alike = 0.0;
        for (heed, made_it) in heed.iter_mut().zip(made_it) {
            if made_it { alike += *heed } else { *heed *= LAPSE }
        }
        let chance = (alike + DOUBT * (-effect.bits).exp2()) / (all + DOUBT);
        (-chance.log2()).min(effect.bits + MOST_BITS_ADDED)
    }
}
