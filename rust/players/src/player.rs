//! What all families have in common: the moves that they see, and how they judge a position.

use plurisnake_core::Rules;

use crate::chance::Chance;

/// The tiles or squares that are gone, and then the game's rules of thumb, each scaled so that a
/// weight of 1 is sensible.
pub type Features = [f32; 5];

pub const GREED: Features = [1.0, 0.0, 0.0, 0.0, 0.0];

/// A game as a simulated person sees it.
pub trait Played: Rules {
    type Step: Clone;

    /// How many of the game's moves cost as much thought as one in PluriSnake.
    const EASE: usize;

    /// The moves that come to mind, in reading order, each with the position after it.
    fn choices(&self, player: &mut Player) -> Vec<(Self::Step, Self)>;

    fn features(&self) -> Features;

    fn text(step: &Self::Step) -> String;
}

#[derive(Clone)]
pub struct Line<P: Played> {
    pub steps: Vec<P::Step>,
    pub end: P,
}

impl<P: Played> Line<P> {
    pub fn at(end: P) -> Self {
        Self { steps: Vec::new(), end }
    }

    pub fn push(&mut self, (step, end): (P::Step, P)) {
        self.steps.push(step);
        self.end = end;
    }

    pub fn is_finished(&self) -> bool {
        self.end.is_cleared() || self.steps.len() >= LONGEST_GAME
    }
}

const LONGEST_GAME: usize = 150;

pub struct Player {
    /// Decides who the player is, alike on every puzzle.
    pub nature: Chance,
    /// Decides how this game goes.
    pub luck: Chance,
    pub taste: Features,
    /// The most by which they misjudge a position.
    pub blur: f32,
    /// How many roundabout routes they try for a promising slide, to sort the circles on the way.
    pub detours: usize,
    /// How often a slide wanders for no reason.
    pub wandering: f32,
}

impl Player {
    pub fn new(seed: u64, puzzle: u64) -> Self {
        let mut nature = Chance::new(seed);
        let taste = std::array::from_fn(|at| if at == 0 { 1.0 } else { nature.between(0.5, 1.5) });
        let luck = Chance::new(seed ^ puzzle << 32);
        Self { nature, luck, taste, blur: 0.05, detours: 0, wandering: 0.0 }
    }

    pub fn judge(&mut self, position: &impl Played) -> f32 {
        let features = position.features().into_iter().zip(self.taste);
        let worth: f32 = features.map(|(feature, weight)| feature * weight).sum();
        worth + self.luck.between(0.0, self.blur)
    }

    /// The `count` items whose positions look best, the best first.
    pub fn favourites<T, P: Played>(&mut self, items: Vec<(T, P)>, count: usize) -> Vec<(T, P)> {
        let mut judged: Vec<_> = items.iter().map(|item| self.judge(&item.1)).zip(0..).collect();
        judged.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut items: Vec<_> = items.into_iter().map(Some).collect();
        judged.into_iter().take(count).filter_map(|(_, at): (_, usize)| items[at].take()).collect()
    }

    /// Plays on for so many moves, each the best-looking but for a share of random slips.
    pub fn play_on<P: Played>(&mut self, line: &mut Line<P>, moves: usize, slips: f32) {
        let mut visited = vec![line.end];
        while visited.len() <= moves && !line.is_finished() {
            let mut choices = line.end.choices(self);
            let recent = &visited[visited.len().saturating_sub(8)..];
            choices.retain(|(_, after)| {
                recent.iter().all(|seen| seen.position_bytes() != after.position_bytes())
            });
            let choice = if self.luck.happens(slips) {
                self.luck.pick(choices)
            } else {
                self.favourites(choices, 1).pop()
            };
            let Some(choice) = choice else { return };
            line.push(choice);
            visited.push(line.end);
        }
    }
}
