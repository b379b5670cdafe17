//! Tells a copier from a careful player who came upon the same line.
//!
//! In Tile Wipeout good lines are few, so in a large field careful players meet, for dozens of
//! moves that nobody made before. But each has their own order and their own detours, and where
//! they part, each goes on as carefully as before. A copier keeps the source's very spelling and
//! its slips, or adds moves that they do not care about.
//!
//! The weights are bits in a full field, and were fitted on the benchmark's tuning fields.

use std::collections::HashMap;

/// A move as it was made, even if it was undone later.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub hash: u64,
    /// How many other moves look better by a rule of thumb.
    pub better: u8,
}

/// A move's *oddness* is log₂ of its place by the rule of thumb. Careful players stay below this,
/// and moves made at random have about 3.3.
const USUAL_ODDNESS: f32 = 1.3;
/// The usual oddness counts as so many of a player's own moves, since a few say little.
const DOUBT: f32 = 4.0;
/// Anyone can finish a copy by the rule of thumb, so less oddness than this excuses no more.
const LEAST_ODDNESS: f32 = 0.9;
const BITS_FOR_ODDNESS: f32 = 110.0;
/// For the part of the source that a game follows move for move, beyond what careful players do.
const BITS_FOR_SPELLING: f32 = 280.0;
const USUAL_SPELLING: f32 = 0.45;
/// Anyone may share a short line, so spelling and oddness count in full only from the second number
/// of shared moves, and not at all up to the first.
const SHORT_LINE: [f32; 2] = [15.0, 35.0];
/// A move is a slip when half of all moves look better.
const SLIP: u8 = 12;
const BITS_FOR_A_SLIP: f32 = 8.0;
/// A source is worth copying while no more than this part of the field has beaten it.
const TOP: f32 = 0.125;
const BITS_FOR_LOW_RANK: f32 = 60.0;
const MOST_DOUBLINGS_OF_RANK: f32 = 2.0;
/// What it takes off that careful players can meet at all.
const BITS_FOR_MEETING: f32 = 12.0;

/// The bits to add for how a game shares so many moves with a source, which the part `beaten` of
/// the field has beaten.
pub(super) fn bits(game: &[Step], source: &[Step], shared: u32, beaten: f32) -> f32 {
    if source.is_empty() {
        return 0.0;
    }
    let (own, slips) = own_moves_and_shared_slips(game, source);
    let sum: f32 = own.iter().map(|step| f32::from(step.better + 1).log2()).sum();
    let mean = (sum + DOUBT * USUAL_ODDNESS) / (own.len() as f32 + DOUBT);
    let oddness = mean.max(LEAST_ODDNESS) - USUAL_ODDNESS;
    let verbatim = game.iter().zip(source).take_while(|(own, its)| own.hash == its.hash).count();
    let spelling = (verbatim as f32 / source.len() as f32 - USUAL_SPELLING).max(0.0);
    let [short, long] = SHORT_LINE;
    let length = ((shared as f32 - short) / (long - short)).clamp(0.0, 1.0);
    let doublings_of_rank = (beaten / TOP).log2().clamp(0.0, MOST_DOUBLINGS_OF_RANK);
    // Further down the field, the same spelling is more likely the same habit.
    let worth = (1.0 - doublings_of_rank).max(0.0);

    length * (BITS_FOR_ODDNESS * oddness + BITS_FOR_SPELLING * spelling * worth)
        + BITS_FOR_A_SLIP * slips as f32
        - BITS_FOR_LOW_RANK * doublings_of_rank
        - BITS_FOR_MEETING
}

/// A slip that is made again and again counts once.
fn own_moves_and_shared_slips(game: &[Step], source: &[Step]) -> (Vec<Step>, u32) {
    // How often the source made each move, and how often the game has so far.
    let mut counts: HashMap<u64, [u16; 2]> = HashMap::new();
    source.iter().for_each(|step| counts.entry(step.hash).or_default()[0] += 1);
    let (mut own, mut slips) = (Vec::new(), 0);
    for &step in game {
        let [theirs, ours] = counts.entry(step.hash).or_default();
        *ours += 1;
        if ours > theirs {
            own.push(step);
        } else if *ours == 1 && step.better >= SLIP {
            slips += 1;
        }
    }
    (own, slips)
}
