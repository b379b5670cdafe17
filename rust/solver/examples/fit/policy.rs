//! Fits the policy to the network: on the positions of narrow searches, it learns by how much the
//! network's waste changes with each swipe.

use plurisnake_core::SplitMix64;
use plurisnake_core::wipeout::Swipe;
use plurisnake_solver::wipeout::network::{MOVE, Weights};
use plurisnake_solver::wipeout::policy::{UNITS, Views};

use crate::model::{Example, Model, Settings};
use crate::wipeout::{BOARDS_IN_A_ROUND, Played, play};

/// A swipe that loses more moves than this seldom matters, so only some such become examples.
const BAD_LOSS: f32 = 1.1;
const BAD_SWIPES_KEPT_ONE_IN: u64 = 4;

const SETTINGS: Settings = Settings {
    batch: 4096,
    first_learning_rate: 0.005,
    optimism: 1.0,
    first_output: 1.0,
    first_bias: 0.0,
};

/// The contents of `policy.bin` after so many rounds. `report` is told each round's number, and
/// its typical error in moves.
pub fn fit(rounds: u32, mut report: impl FnMut(u32, f64)) -> Vec<u8> {
    let mut random = SplitMix64::new(0);
    let mut model = Model::<UNITS>::new(SETTINGS, &mut random);
    for round in 0..rounds {
        let games: Vec<(Views, Played)> = (0..BOARDS_IN_A_ROUND)
            .map(|_| play(Weights::fitted(), &mut random))
            .map(|game| (Views::new(&game.start), game))
            .collect();
        let examples = games.iter().flat_map(|(views, game)| examples(views, game, &mut random));
        let error =
            model.learn(examples.collect(), (rounds - round) as f32 / rounds as f32, &mut random);
        report(round + 1, error);
    }
    model.rounded().to_bytes()
}

fn examples<'a>(views: &'a Views, game: &Played, random: &mut SplitMix64) -> Vec<Example<'a, 1>> {
    let mut examples = Vec::new();
    for (position, promises) in &game.expanded {
        let tiles = game.layout.tiles(position);
        let waste = game.network.waste(&tiles) as f32 / MOVE as f32;
        let counts = game.layout.counts_after(tiles);
        for ((swipe, promise), count) in Swipe::all().zip(promises).zip(counts) {
            let loss = 1.0 + promise - f32::from(tiles.count()) - waste;
            if loss < BAD_LOSS || random.next_number().is_multiple_of(BAD_SWIPES_KEPT_ONE_IN) {
                let target = promise - f32::from(count) - waste;
                examples.push(Example { views: [views.of(swipe)], tiles, target });
            }
        }
    }
    examples
}

#[test]
fn fitting_lowers_the_error() {
    let mut errors = Vec::new();
    let bytes = fit(2, |_, error| errors.push(error));
    assert_eq!(bytes.len(), plurisnake_solver::wipeout::policy::fitted().to_bytes().len());
    assert!(errors[1] < errors[0], "{errors:?}");
}
