//! Finding an app's reading of the rules from its games.

use plurisnake_core::inference::Inference;
use plurisnake_core::msgpack::Token;
use plurisnake_core::options::OptionSet;
use plurisnake_core::replay::{Changes, Key};
use plurisnake_core::{Game, Listed, Ruleset};

use crate::play::{snake_game_under, wipeout_game, wipeout_game_under};

/// An app under each reading is recognised from its games, or from the experiments that it is given.
fn check_apps<P: Listed>(simulate: fn(u64, P::Options) -> Game<P>) {
    let unknown = simulate(0, P::Options::default());
    let experiments = Inference::new(unknown.puzzle().unwrap()).experiments();
    let open = P::Options::SPECS.iter().filter(|spec| !spec.readings.is_empty());
    assert_eq!(experiments.len(), open.count());

    for truth in P::Options::default().readings() {
        let rules = Ruleset::of::<P>(truth);
        for experiment in &experiments {
            let start = P::from_start(experiment.puzzle.start()).unwrap().with_options(truth);
            let seen = match experiment.moves.played_from(&start) {
                None => vec!["refuses the last move".to_owned()],
                Some(end) => {
                    vec!["allows the last move".to_owned(), format!("score {}", end.score())]
                }
            };
            let (_, value) = rules.values().find(|it| it.0.key == experiment.option.key).unwrap();
            let (_, told) = experiment.outcomes.iter().find(|it| it.0 == value).unwrap();
            assert!(seen.iter().any(|seen| told.contains(seen)), "{told}, but {seen:?}");
        }

        let mut inference = Inference::new(simulate(0, truth).puzzle().unwrap());
        (0..60).for_each(|seed| inference.add(&simulate(seed, truth).replay().unwrap(), ""));
        assert!(inference.fits().contains(&rules));
        // Without loops the tail is never entered, so it makes no difference whether it blocks.
        let strictest = inference.fits()[0].options::<P>().unwrap();
        assert_eq!(simulate(1, strictest).moves(), simulate(1, truth).moves());
        assert_eq!(
            simulate(1, strictest).position().score(),
            simulate(1, truth).position().score()
        );
    }
}

#[test]
fn every_reading_is_recognised() {
    check_apps(wipeout_game_under);
    check_apps(snake_game_under);
}

#[test]
fn a_forged_score_fits_nothing_and_is_named() {
    let honest = wipeout_game(0).replay().unwrap();
    let mut forgery = Changes::default();
    forgery.set(Key::Score, Token::Int(99_999));
    let mut inference = Inference::new(honest.puzzle());
    inference.add(&honest, "honest");
    inference.add(&honest.changed(forgery).unwrap(), "forged");
    let nearest = inference.nearest();
    assert!(inference.fits().is_empty() && inference.experiments().is_empty());
    assert_eq!((nearest.verified, &*nearest.first_fault.as_ref().unwrap().0), (1, "forged"));
}
