//! Fits the network from nothing, by playing.
//!
//! Each round runs a narrow search on fresh boards with the weights so far. Every position that it
//! expands becomes an example, whose target is the best that its moves turned out to promise.
//! Floating point is used here alone: the result is rounded to the integers of `weights.bin`.

use std::collections::HashMap;
use std::sync::Mutex;

use plurisnake_core::wipeout::{FULL_MARKS, MoveLimit, Position, Swipe, TILES};
use plurisnake_core::{Rules, SplitMix64, cpu};
use plurisnake_solver::beam::{self, Offers, Space};
use plurisnake_solver::wipeout::layout::{GATES, Layout, Tiles};
use plurisnake_solver::wipeout::network::{
    ARRANGEMENT_ROWS, BIAS_ROW, BIAS_SCALE, LARGEST_OUTPUT, MOVE, Network, OUTPUT_ROWS,
    OUTPUT_SCALE, ROWS, UNIT_SCALE, UNITS, Weights,
};
use plurisnake_solver::wipeout::{TILE_RANK, tiles_on};
use plurisnake_solver::{Pass, Watch};

use crate::training_seed;

const BOARDS_IN_A_ROUND: usize = 48;
const BEAM_WIDTH: usize = 16;
/// Some boards get up to so many random swipes first, as a poor player's might.
const LONGEST_SCRAMBLE: u64 = 30;
const SCRAMBLE_ONE_IN: u64 = 8;
/// How far a move's promise comes from what the search then found, and not from the network.
const HINDSIGHT: f32 = 0.8;
/// Too high a guess is punished more than too low a one, since a wide search finds the lucky lines.
const OPTIMISM: f32 = 3.0;

const BATCH: usize = 1024;
const FIRST_LEARNING_RATE: f32 = 0.004;

type Row = [f32; UNITS];

/// The contents of `weights.bin` after so many rounds. `report` is told each round's number, and
/// the mean length of its games.
pub fn fit(rounds: u32, mut report: impl FnMut(u32, f64)) -> Vec<u8> {
    let mut random = SplitMix64::new(0);
    let mut model = Model::new(&mut random);
    let mut optimiser = Adam::new();
    for round in 0..rounds {
        let weights = model.rounded();
        let games: Vec<_> = (0..BOARDS_IN_A_ROUND).map(|_| play(&weights, &mut random)).collect();
        let mut examples: Vec<(&Layout, &Example)> = games
            .iter()
            .flat_map(|game| game.examples.iter().map(|example| (&game.layout, example)))
            .collect();
        examples.sort_by_cached_key(|_| random.next_number());

        let rate = FIRST_LEARNING_RATE * (rounds - round) as f32 / rounds as f32;
        for batch in examples.chunks(BATCH) {
            let mut gradient = vec![[0.0; UNITS]; ROWS];
            cpu::vectorised(
                #[inline(always)]
                || {
                    for (layout, example) in batch {
                        model.add_gradient(layout, example, &mut gradient);
                    }
                    optimiser.step(&mut model, &gradient, rate);
                },
            );
        }
        let moves: usize = games.iter().map(|game| game.length).sum();
        report(round + 1, moves as f64 / games.len() as f64);
    }
    model.rounded().to_bytes()
}

struct Example {
    tiles: Tiles,
    /// In moves.
    waste: f32,
}

struct Played {
    layout: Layout,
    examples: Vec<Example>,
    length: usize,
}

fn play(weights: &Weights, random: &mut SplitMix64) -> Played {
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
    let recorder = Recorder { layout: &layout, network, expanded: Mutex::default() };
    let watch = Watch::default();
    let pass = Pass::alone(BEAM_WIDTH, &watch);
    let length = beam::search(&recorder, &start, pass).steps.len();
    Played { examples: recorder.into_examples(), layout, length }
}

/// The moves that the network expects a board to need after each swipe.
type Promises = [f32; Swipe::COUNT as usize];

/// A search that notes what it expands. Its beam fits one task, so the order is fixed.
struct Recorder<'a> {
    layout: &'a Layout,
    network: Network,
    expanded: Mutex<Vec<(Position, Promises)>>,
}

impl Space for Recorder<'_> {
    type Position = Position;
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
            || self.network.look_ahead(self.layout, &self.layout.tiles(parent), |_| true, note),
        );
        self.expanded.lock().expect("no task panics").push((*parent, promises));
    }

    fn after(&self, parent: &Position, &swipe: &Swipe) -> Position {
        let mut position = *parent;
        position.turn(swipe);
        position
    }

    fn key(&self, position: &Position) -> u128 {
        self.layout.tiles(position).key()
    }
}

impl Recorder<'_> {
    /// Backs up what the search found, from its last position to its first.
    fn into_examples(self) -> Vec<Example> {
        let expanded = std::mem::take(&mut *self.expanded.lock().expect("no task panics"));
        let mut found: HashMap<u128, f32> = HashMap::with_capacity(expanded.len());
        let example = |(position, promises): (Position, Promises)| {
            let best_promise = promises.into_iter().fold(f32::MAX, f32::min);
            let rivals = Swipe::all().zip(promises).filter(|rival| rival.1 < best_promise + 1.0);
            let with_hindsight = rivals.map(|(swipe, promise)| {
                let later = found.get(&self.key(&self.after(&position, &swipe)));
                later.map_or(promise, |later| promise + HINDSIGHT * (later - promise))
            });
            let needed = 1.0 + with_hindsight.fold(f32::MAX, f32::min).max(0.0);
            let tiles = self.layout.tiles(&position);
            found.insert(tiles.key(), needed);
            Example { tiles, waste: needed - f32::from(tiles_on(&position)) }
        };
        expanded.into_iter().rev().map(example).collect()
    }
}

/// The rows of [`Weights`], in floating point.
struct Model(Vec<Row>);

impl Model {
    fn new(random: &mut SplitMix64) -> Self {
        const NOISE: f32 = 0.1;
        const AWAKE: f32 = 0.3;
        const WASTE_OF_A_TILE: f32 = 0.5;
        let mut first_value = |row, unit: usize| match row {
            ..ARRANGEMENT_ROWS => (random.next_number() as f32 / u64::MAX as f32 - 0.5) * NOISE,
            ARRANGEMENT_ROWS..OUTPUT_ROWS => AWAKE,
            OUTPUT_ROWS..BIAS_ROW => [AWAKE, -AWAKE][unit % 2],
            _ => WASTE_OF_A_TILE * unit as f32,
        };
        Self((0..ROWS).map(|row| std::array::from_fn(|unit| first_value(row, unit))).collect())
    }

    fn rounded(&self) -> Weights {
        let round = |(at, row): (usize, &Row)| {
            let scale = match at {
                ..OUTPUT_ROWS => UNIT_SCALE,
                OUTPUT_ROWS..BIAS_ROW => OUTPUT_SCALE,
                _ => BIAS_SCALE,
            };
            row.map(|weight| (weight * f32::from(scale)).round() as i16)
        };
        Weights(self.0.iter().enumerate().map(round).collect())
    }

    /// Adds the gradient of the example's squared error.
    #[inline(always)]
    fn add_gradient(&self, layout: &Layout, example: &Example, gradient: &mut [Row]) {
        let mut inputs = [[0; TILES + 1]; GATES];
        let mut count = 0;
        for (slot, tile) in example.tiles.occupied() {
            count += 1;
            for (viewer, rows) in inputs.iter_mut().enumerate() {
                rows[count] = layout.feature(viewer, slot, tile);
            }
        }
        let (mut clipped, mut squares) = ([[0.0; UNITS]; GATES], [0.0; UNITS]);
        for (viewer, rows) in inputs.iter_mut().enumerate() {
            rows[0] = ARRANGEMENT_ROWS + layout.arrangements[viewer];
            let mut sums = [0.0; UNITS];
            for &row in &rows[..=count] {
                add(&mut sums, &self.0[row]);
            }
            for unit in 0..UNITS {
                clipped[viewer][unit] = sums[unit].clamp(0.0, 1.0);
                squares[unit] += clipped[viewer][unit] * clipped[viewer][unit];
            }
        }
        let outputs = self.0[OUTPUT_ROWS + count];
        let guess: f32 = squares.iter().zip(outputs).map(|(square, output)| square * output).sum();
        let error = guess + self.0[BIAS_ROW][count] - example.waste;
        let error = if error > 0.0 { error * OPTIMISM } else { error };

        gradient[BIAS_ROW][count] += error;
        add(&mut gradient[OUTPUT_ROWS + count], &squares.map(|square| square * error));
        for (rows, mut slopes) in inputs.iter().zip(clipped) {
            for (value, output) in slopes.iter_mut().zip(outputs) {
                *value = if *value < 1.0 { 2.0 * error * output * *value } else { 0.0 };
            }
            for &row in &rows[..=count] {
                add(&mut gradient[row], &slopes);
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, more: &Row) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// The optimiser of that name: each weight moves by its mean slope over its typical slope.
struct Adam {
    /// For each weight, the running means of its slope and of its slope's square.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of the running means that is still their starting zero.
    unfilled: f32,
}

impl Adam {
    const MEAN_DECAY: f32 = 0.9;
    const SQUARE_DECAY: f32 = 0.995;
    const SMALLEST_SLOPE: f32 = 1e-4;
    /// Keeps the means of unused weights from decaying into slow, subnormal numbers.
    const FLOOR: f32 = 1e-20;

    fn new() -> Self {
        Self { means: vec![0.0; ROWS * UNITS], squares: vec![0.0; ROWS * UNITS], unfilled: 1.0 }
    }

    #[inline(always)]
    fn step(&mut self, model: &mut Model, gradient: &[Row], rate: f32) {
        self.unfilled *= Self::SQUARE_DECAY;
        let rate = rate * (1.0 - self.unfilled).sqrt();
        let weights = model.0.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            *mean += (1.0 - Self::MEAN_DECAY) * (slope - *mean) + Self::FLOOR;
            *square += (1.0 - Self::SQUARE_DECAY) * (slope * slope - *square) + Self::FLOOR;
            *weight -= rate * *mean / (square.sqrt() + Self::SMALLEST_SLOPE);
        }
        let largest = f32::from(LARGEST_OUTPUT) / f32::from(OUTPUT_SCALE);
        for output in model.0[OUTPUT_ROWS..BIAS_ROW].as_flattened_mut() {
            *output = output.clamp(-largest, largest);
        }
    }
}

#[test]
fn fitting_shortens_the_games() {
    let mut lengths = Vec::new();
    let bytes = fit(4, |_, length| lengths.push(length));
    assert_eq!(bytes.len(), Weights::fitted().to_bytes().len());
    assert!(lengths[3] < lengths[0], "{lengths:?}");
}
