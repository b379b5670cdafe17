//! Fits the network from nothing, by playing.
//!
//! Each round runs a narrow search on fresh boards with the weights so far. Every position that it
//! expands becomes an example, whose target is the best that its moves turned out to promise.

use std::collections::HashMap;
use std::sync::Mutex;

use plurisnake_core::wipeout::{FULL_MARKS, MoveLimit, Position, Swipe, TILES};
use plurisnake_core::{Rules, SplitMix64, cpu};
use plurisnake_solver::beam::{self, Offers, Space};
use plurisnake_solver::wipeout::layout::{GATES, Layout};
use plurisnake_solver::wipeout::network::{MOVE, Network, UNITS, Weights};
use plurisnake_solver::wipeout::{TILE_RANK, tiles_on};
use plurisnake_solver::{Pass, Watch};

use crate::model::{Example, Model, Settings};
use crate::training_seed;

pub const BOARDS_IN_A_ROUND: usize = 48;
const BEAM_WIDTH: usize = 16;
/// Some boards get up to so many random swipes first, as a poor player's might.
const LONGEST_SCRAMBLE: u64 = 30;
const SCRAMBLE_ONE_IN: u64 = 8;
/// How far a move's promise comes from what the search then found, and not from the network.
const HINDSIGHT: f32 = 0.8;

const SETTINGS: Settings = Settings {
    batch: 1024,
    first_learning_rate: 0.004,
    // A wide search finds the lucky lines.
    optimism: 3.0,
    first_output: 0.3,
    first_bias: 0.5,
};

/// The contents of `weights.bin` after so many rounds. `report` is told each round's number, and
/// the mean length of its games.
pub fn fit(rounds: u32, mut report: impl FnMut(u32, f64)) -> Vec<u8> {
    let mut random = SplitMix64::new(0);
    let mut model = Model::<UNITS>::new(SETTINGS, &mut random);
    for round in 0..rounds {
        let weights = model.rounded();
        let games: Vec<_> = (0..BOARDS_IN_A_ROUND).map(|_| play(&weights, &mut random)).collect();
        let examples = games.iter().flat_map(Played::examples).collect();
        model.learn(examples, (rounds - round) as f32 / rounds as f32, &mut random);
        let moves: usize = games.iter().map(|game| game.length).sum();
        report(round + 1, moves as f64 / games.len() as f64);
    }
    model.rounded().to_bytes()
}

/// A narrow search of one board.
pub struct Played {
    pub start: Position,
    pub layout: Layout,
    pub network: Network,
    /// In the order of the search.
    pub expanded: Vec<(Position, Promises)>,
    length: usize,
}

pub fn play(weights: &Weights, random: &mut SplitMix64) -> Played {
    let limit = MoveLimit::new(MoveLimit::MAX).expect("the limit is in range");
    let mut start = Position::deal(training_seed(random), limit.into());
    if random.next_number().is_multiple_of(SCRAMBLE_ONE_IN) {
        for _ in 0..random.next_number() % LONGEST_SCRAMBLE {
            let code = random.next_number() % u64::from(Swipe::COUNT);
            start.turn(Swipe::new(code as u8).expect("the code is in range"));
        }
    }
    let layout = Layout::new(&start, 0);
    let network = Network::new(weights, &layout);
    let mut recorder = Recorder { layout: &layout, network, expanded: Mutex::default() };
    let watch = Watch::default();
    let pass = Pass::alone(BEAM_WIDTH, &watch);
    let length = beam::search(&mut recorder, &start, start, pass).steps.len();
    let Recorder { network, expanded, .. } = recorder;
    let expanded = expanded.into_inner().expect("no task panics");
    Played { start, layout, network, expanded, length }
}

/// The moves that the network expects a board to need after each swipe.
pub type Promises = [f32; Swipe::COUNT as usize];

/// A search that notes what it expands. Its beam fits one task, so the order is fixed.
struct Recorder<'a> {
    layout: &'a Layout,
    network: Network,
    expanded: Mutex<Vec<(Position, Promises)>>,
}

impl Space for Recorder<'_> {
    type Node = Position;
    type Step = Swipe;

    const CANDIDATES_FOR_A_PLACE: usize = 2;
    const PARENTS_IN_A_TASK: usize = BEAM_WIDTH;

    fn expand(&self, parent: &Position, offers: &mut Offers<Swipe>) {
        if offers.best_score() >= FULL_MARKS {
            return;
        }
        let mut promises = Promises::default();
        let note = |swipe: Swipe, tiles: u8, waste: i32| {
            promises[usize::from(swipe.code())] = f32::from(tiles) + waste as f32 / MOVE as f32;
            let rank = i32::from(tiles) * TILE_RANK + waste;
            offers.offer(parent.options().score(TILES as u8 - tiles, 0), rank, || swipe);
        };
        cpu::vectorised(
            #[inline(always)]
            || self.network.look_ahead(self.layout, &self.layout.tiles(parent), note),
        );
        self.expanded.lock().expect("no task panics").push((*parent, promises));
    }

    fn after(&self, parent: &Position, &swipe: &Swipe) -> Position {
        let mut position = *parent;
        position.turn(swipe);
        position
    }

    fn key(&self, position: &Position) -> u128 {
        self.layout.tiles(position).0
    }
}

impl Played {
    /// Backs up what the search found, from its last position to its first.
    fn examples(&self) -> Vec<Example<'_, GATES>> {
        let mut found: HashMap<u128, f32> = HashMap::with_capacity(self.expanded.len());
        let example = |&(position, promises): &(Position, Promises)| {
            let tiles = self.layout.tiles(&position);
            let best_promise = promises.into_iter().fold(f32::MAX, f32::min);
            let rivals = Swipe::all().zip(promises).filter(|rival| rival.1 < best_promise + 1.0);
            let with_hindsight = rivals.map(|(swipe, promise)| {
                let later = found.get(&self.layout.after(tiles, swipe).0);
                later.map_or(promise, |later| promise + HINDSIGHT * (later - promise))
            });
            let needed = 1.0 + with_hindsight.fold(f32::MAX, f32::min).max(0.0);
            found.insert(tiles.0, needed);
            let views = std::array::from_fn(|gate| (&self.layout, gate));
            Example { views, tiles, target: needed - f32::from(tiles_on(&position)) }
        };
        self.expanded.iter().rev().map(example).collect()
    }
}

#[test]
fn fitting_shortens_the_games() {
    let mut lengths = Vec::new();
    let bytes = fit(4, |_, length| lengths.push(length));
    assert_eq!(bytes.len(), Weights::fitted().to_bytes().len());
    assert!(lengths[3] < lengths[0], "{lengths:?}");
}
