//! Gradient descent for Tile Wipeout's network and its policy, which have the same form.
//!
//! Floating point is used here alone: the result is rounded to the integers of [`Weights`].

use plurisnake_core::wipeout::TILES;
use plurisnake_core::{SplitMix64, cpu};
use plurisnake_solver::wipeout::layout::{Layout, Tiles};
use plurisnake_solver::wipeout::network::{
    ARRANGEMENT_ROWS, BIAS_ROWS, BIAS_SCALE, LARGEST_OUTPUT, OUTPUT_ROWS, OUTPUT_SCALE, UNIT_SCALE,
    Weights,
};

pub struct Example<'a, const VIEWS: usize> {
    /// Each is a layout, and the colour of the gate that looks. Their outputs are added up.
    pub views: [(&'a Layout, usize); VIEWS],
    pub tiles: Tiles,
    /// In moves.
    pub target: f32,
}

pub struct Settings {
    pub batch: usize,
    /// It falls to zero over the rounds.
    pub first_learning_rate: f32,
    /// How many times more too high a guess is punished than too low a one.
    pub optimism: f32,
    /// The size of the outputs' weights before training.
    pub first_output: f32,
    /// What each tile adds to a guess before training.
    pub first_bias: f32,
}

/// The rows of [`Weights`] with `N` units, in floating point.
pub struct Model<const N: usize> {
    rows: Vec<[f32; N]>,
    optimiser: Adam,
    settings: Settings,
}

impl<const N: usize> Model<N> {
    pub fn new(settings: Settings, random: &mut SplitMix64) -> Self {
        const NOISE: f32 = 0.1;
        const AWAKE: f32 = 0.3;
        let mut first_value = |row, unit: usize| match row {
            ..ARRANGEMENT_ROWS => (random.next_number() as f32 / u64::MAX as f32 - 0.5) * NOISE,
            ARRANGEMENT_ROWS..OUTPUT_ROWS => AWAKE,
            OUTPUT_ROWS..BIAS_ROWS => settings.first_output * [1.0, -1.0][unit % 2],
            _ => settings.first_bias * ((row - BIAS_ROWS) * N + unit) as f32,
        };
        let rows =
            (0..Weights::<N>::ROWS).map(|row| std::array::from_fn(|unit| first_value(row, unit)));
        Self { rows: rows.collect(), optimiser: Adam::new(Weights::<N>::ROWS * N), settings }
    }

    pub fn rounded(&self) -> Weights<N> {
        let round = |(at, row): (usize, &[f32; N])| {
            let scale = match at {
                ..OUTPUT_ROWS => UNIT_SCALE,
                OUTPUT_ROWS..BIAS_ROWS => OUTPUT_SCALE,
                _ => BIAS_SCALE,
            };
            row.map(|weight| (weight * f32::from(scale)).round() as i16)
        };
        Weights(self.rows.iter().enumerate().map(round).collect())
    }

    /// Learns from each example once, in random order, and gives their root mean square error.
    /// `remaining` is the part of the whole training that is still to come.
    pub fn learn<const VIEWS: usize>(
        &mut self,
        mut examples: Vec<Example<'_, VIEWS>>,
        remaining: f32,
        random: &mut SplitMix64,
    ) -> f64 {
        for last in (1..examples.len()).rev() {
            examples.swap(last, (random.next_number() % (last as u64 + 1)) as usize);
        }
        let rate = self.settings.first_learning_rate * remaining;
        let largest = f32::from(LARGEST_OUTPUT) / f32::from(OUTPUT_SCALE);
        let mut squared_error = 0.0;
        for batch in examples.chunks(self.settings.batch) {
            let mut gradient = vec![[0.0; N]; self.rows.len()];
            cpu::vectorised(
                #[inline(always)]
                || {
                    for example in batch {
                        squared_error +=
                            f64::from(self.add_gradient(example, &mut gradient)).powi(2);
                    }
                    self.optimiser.step(
                        self.rows.as_flattened_mut(),
                        gradient.as_flattened(),
                        rate,
                    );
                },
            );
            for output in self.rows[OUTPUT_ROWS..BIAS_ROWS].as_flattened_mut() {
                *output = output.clamp(-largest, largest);
            }
        }
        (squared_error / examples.len() as f64).sqrt()
    }

    /// Adds the gradient of the example's squared error, and gives the error.
    #[inline(always)]
    fn add_gradient<const VIEWS: usize>(
        &self,
        example: &Example<'_, VIEWS>,
        gradient: &mut [[f32; N]],
    ) -> f32 {
        let count = usize::from(example.tiles.count());
        let mut inputs = [[0; TILES + 1]; VIEWS];
        let (mut clipped, mut squares) = ([[0.0; N]; VIEWS], [0.0; N]);
        for (view, (layout, gate)) in example.views.into_iter().enumerate() {
            let rows = &mut inputs[view];
            rows[count] = ARRANGEMENT_ROWS + layout.arrangements[gate];
            for (row, (slot, tile)) in rows.iter_mut().zip(example.tiles.occupied()) {
                *row = layout.feature(gate, slot, tile);
            }
            let mut sums = [0.0; N];
            for &row in &rows[..=count] {
                add(&mut sums, &self.rows[row]);
            }
            for unit in 0..N {
                clipped[view][unit] = sums[unit].clamp(0.0, 1.0);
                squares[unit] += clipped[view][unit] * clipped[view][unit];
            }
        }
        let outputs = self.rows[OUTPUT_ROWS + count];
        let guess: f32 = squares.iter().zip(outputs).map(|(square, output)| square * output).sum();
        let error = guess + self.rows[BIAS_ROWS..].as_flattened()[count] - example.target;
        let weighted = if error > 0.0 { error * self.settings.optimism } else { error };

        gradient[BIAS_ROWS..].as_flattened_mut()[count] += weighted;
        add(&mut gradient[OUTPUT_ROWS + count], &squares.map(|square| square * weighted));
        for (rows, mut slopes) in inputs.iter().zip(clipped) {
            for (value, output) in slopes.iter_mut().zip(outputs) {
                *value = if *value < 1.0 { 2.0 * weighted * output * *value } else { 0.0 };
            }
            for &row in &rows[..=count] {
                add(&mut gradient[row], &slopes);
            }
        }
        error
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], more: &[f32; N]) {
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

    fn new(weights: usize) -> Self {
        Self { means: vec![0.0; weights], squares: vec![0.0; weights], unfilled: 1.0 }
    }

    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.unfilled *= Self::SQUARE_DECAY;
        let rate = rate * (1.0 - self.unfilled).sqrt();
        let weights = weights.iter_mut().zip(gradient);
        for ((weight, slope), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            *mean += (1.0 - Self::MEAN_DECAY) * (slope - *mean) + Self::FLOOR;
            *square += (1.0 - Self::SQUARE_DECAY) * (slope * slope - *square) + Self::FLOOR;
            *weight -= rate * *mean / (square.sqrt() + Self::SMALLEST_SLOPE);
        }
    }
}
