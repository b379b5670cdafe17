use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::layout::{ARRANGEMENTS, Layout, ORIENTATIONS};
use super::network::{BIAS_ROWS, LARGEST_OUTPUT, MOVE, Network, OUTPUT_ROWS, Weights};
use super::policy::{self, Policy, Views};
use super::tiles_on;
use crate::{Effort, Watch, solve};
use plurisnake_core::options::OptionSet;
use plurisnake_core::wipeout::{Options, Position, Swipe};
use plurisnake_core::{Rules, Seed, cpu};

fn dealt(seed: u64) -> Position {
    let readings = Options::default().readings();
    Position::deal(Seed::from_bits(seed), readings[seed as usize % readings.len()])
}

/// Boards of any fullness: a few random swipes from somewhere on a way to the empty board.
fn positions() -> impl Strategy<Value = Position> {
    let swipes = prop::collection::vec(0..Swipe::COUNT, 0..6);
    (any::<u64>(), 0..60usize, swipes).prop_map(|(seed, played, codes)| {
        let mut position = dealt(seed);
        let line = solve(&position, Effort::new(0.0002).unwrap(), &Watch::default()).line;
        line.moves.iter::<Position>().take(played).for_each(|swipe| position.turn(swipe));
        codes.into_iter().filter_map(Swipe::new).for_each(|swipe| position.turn(swipe));
        position
    })
}

fn after(position: &Position, swipe: Swipe) -> Position {
    let mut child = *position;
    child.turn(swipe);
    child
}

fn best_of_all(position: &Position) -> u32 {
    let play = |swipe| Some(*position).and_then(|mut child| child.play(swipe).ok().map(|()| child));
    Swipe::all().filter_map(play).map(|child| best_of_all(&child)).fold(position.score(), u32::max)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn looking_ahead_agrees_with_the_rules(position in positions(), turn in 0..ORIENTATIONS) {
        let layout = Layout::new(&position, turn);
        let network = Network::new(Weights::fitted(), &layout);
        let by_the_rules: Vec<_> = Swipe::all()
            .map(|swipe| (swipe, after(&position, swipe)))
            .map(|(swipe, child)| (swipe, tiles_on(&child), network.waste(&layout.tiles(&child))))
            .collect();

        let (tiles, mut plain, mut vectorised) = (layout.tiles(&position), Vec::new(), Vec::new());
        network.look_ahead(&layout, &tiles, |a, b, c| plain.push((a, b, c)));
        cpu::vectorised(
            #[inline(always)]
            || network.look_ahead(&layout, &tiles, |a, b, c| vectorised.push((a, b, c))),
        );
        prop_assert_eq!(&plain, &by_the_rules);
        prop_assert_eq!(&vectorised, &by_the_rules);
    }

    #[test]
    fn packed_swipes_agree_with_the_rules(position in positions()) {
        let layout = Layout::new(&position, 0);
        let tiles = layout.tiles(&position);
        prop_assert_eq!(tiles.count(), tiles_on(&position));
        for (swipe, count) in Swipe::all().zip(layout.counts_after(tiles)) {
            let child = after(&position, swipe);
            prop_assert_eq!(layout.after(tiles, swipe), layout.tiles(&child));
            prop_assert_eq!(count, tiles_on(&child));
        }
    }

    #[test]
    fn the_policy_roughly_follows_the_network(position in positions()) {
        let layout = Layout::new(&position, 0);
        let (network, tiles) = (Network::new(Weights::fitted(), &layout), layout.tiles(&position));
        prop_assume!(tiles.count() > 1);
        let policy = Policy::new(policy::fitted(), &Views::new(&position));
        let guesses = policy.guesses(&tiles);
        prop_assert_eq!(cpu::vectorised(#[inline(always)] || policy.guesses(&tiles)), guesses);
        let change = |swipe| network.waste(&layout.after(tiles, swipe)) - network.waste(&tiles);
        let errors = Swipe::all().zip(guesses).map(|(swipe, guess)| change(swipe) - i32::from(guess));
        let mean_error = errors.map(i32::abs).sum::<i32>() / i32::from(Swipe::COUNT);
        prop_assert!(mean_error < MOVE * 4 / 5, "it is off by {mean_error}");
    }

    #[test]
    fn short_puzzles_match_exhaustive_search(position in positions(), moves in 0..=4u16) {
        let position = Position::from_board(&position.board_text(), moves, position.options()).unwrap();
        let found = solve(&position, Effort::new(1.0).unwrap(), &Watch::default());
        prop_assert_eq!(found.line.score, best_of_all(&position));
        prop_assert!(found.optimal);
    }

    #[test]
    fn a_starved_search_claims_only_what_is_true(position in positions(), width in 1..40u8) {
        const MOVES: u16 = 4;
        let position = Position::from_board(&position.board_text(), MOVES, position.options()).unwrap();
        let effort = Effort::new(f64::from(width) / 1_000_000.0).unwrap();
        let found = solve(&position, effort, &Watch::default());
        prop_assert!(!found.optimal || found.line.score == best_of_all(&position));
    }
}

#[test]
fn every_arrangement_of_gates_has_a_number_of_its_own() {
    let numbers = (0..400).flat_map(|seed| Layout::new(&dealt(seed), 0).arrangements);
    let numbers: std::collections::BTreeSet<usize> = numbers.collect();
    assert!(numbers.into_iter().eq(0..ARRANGEMENTS));
}

#[test]
fn the_fitted_weights_have_the_shape_and_range_that_the_network_needs() {
    fn check<const N: usize>(Weights(rows): &Weights<N>) {
        assert_eq!(rows.len(), Weights::<N>::ROWS);
        let outputs = rows[OUTPUT_ROWS..BIAS_ROWS].as_flattened();
        assert!(outputs.iter().all(|output| output.abs() <= LARGEST_OUTPUT));
    }
    check(Weights::fitted());
    check(policy::fitted());
}
