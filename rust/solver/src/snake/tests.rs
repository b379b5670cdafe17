use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::evaluation::{CLEARING, Evaluation, Sets};
use super::slides::{self, Reach};
use crate::{Effort, Watch, solve};
use plurisnake_core::options::OptionSet;
use plurisnake_core::snake::{Cell, Kind, Move, Options, Position, around, neighbours};
use plurisnake_core::{Colour, Rules, Seed, SplitMix64};

fn played(position: &Position, code: &[u8]) -> Option<Position> {
    let mut child = *position;
    child.play(Move::new(code)?).ok().map(|()| child)
}

/// A dealt board after so many random links, or as many as there are.
fn linked(seed: u64, links: usize, options: Options) -> Position {
    let mut random = SplitMix64::new(seed);
    let mut position = Position::deal(Seed::from_bits(seed), options);
    for _ in 0..links {
        let options = position.links();
        let Some(link) = options.get(random.next_number() as usize % options.len().max(1)) else {
            break;
        };
        position = played(&position, &Move::code_of(Kind::Link, link.cells())).unwrap();
    }
    position
}

/// The same board and snakes, with this much energy.
fn with_energy(position: &Position, energy: u8) -> Position {
    let codes: Vec<_> =
        position.snakes().map(|body| Move::code_of(Kind::Link, body.cells())).collect();
    let snakes = codes.iter().filter_map(|code| Move::new(code));
    Position::from_board(&position.board_text(), snakes, energy, position.options()).unwrap()
}

/// The most squares that one slide destroys, from every place that every snake can get to.
fn best_slide(position: &Position) -> u32 {
    let mut most = 0;
    for snake in position.sliders() {
        let targets = Sets::of(position).squares[position.circle(snake.body().head()).index()];
        let (mut seen, mut waiting) = (HashSet::new(), vec![snake]);
        while let Some(body) = waiting.pop() {
            for next in Cell::each_in(position.step_options(body)).map(|cell| body.stepped(cell)) {
                most = most.max((next.body().set() & targets).count_ones());
                waiting.extend(seen.insert(next.body()).then_some(next));
            }
        }
    }
    most
}

/// The best score over all links and all slides of any length, unless there are too many positions.
fn best_of_all(position: &Position, known: &mut HashMap<Position, u32>) -> Option<u32> {
    const MOST_POSITIONS: usize = 20_000;
    if let Some(&best) = known.get(position) {
        return Some(best);
    }
    let links = position.links().into_iter().map(|link| Move::code_of(Kind::Link, link.cells()));
    let mut children: Vec<Position> = links.filter_map(|code| played(position, &code)).collect();
    for end in Cell::all() {
        let (mut seen, mut slides) =
            (HashSet::new(), vec![vec![Kind::Slide as u8, end.index() as u8]]);
        while let Some(slide) = slides.pop() {
            for cell in Cell::each_in(neighbours(Cell::new(slide[slide.len() - 1])?)) {
                let longer = [&slide[..], &[cell.index() as u8]].concat();
                if let Some(child) =
                    played(position, &longer).filter(|&child| seen.insert((cell, child)))
                {
                    children.push(child);
                    slides.push(longer);
                }
            }
            (known.len() + seen.len() < MOST_POSITIONS).then_some(())?;
        }
    }
    let mut best = position.score();
    for child in children {
        best = best.max(best_of_all(&child, known)?);
    }
    known.insert(*position, best);
    Some(best)
}

/// Every circle is in a snake but for a few, so that the whole game tree is small.
fn cramped(seed: u64, energy: u8) -> Position {
    let mut random = SplitMix64::new(seed);
    let squares = Position::deal(Seed::from_bits(seed), Options::default());
    let word = |cell: Cell| {
        let square = squares.square(cell).unwrap().letter();
        format!("{square}{}", Colour::all().nth(cell.row().into()).unwrap().letter())
    };
    let words: Vec<String> = Cell::all().map(word).collect();
    let board: Vec<String> = words.chunks(7).map(|row| row.join(" ")).collect();
    let mut codes = Vec::new();
    for row in Cell::all().collect::<Vec<_>>().chunks(7) {
        let (gap, cut) = (random.next_number() % 2, 2 + random.next_number() as usize % 3);
        codes.push(Move::code_of(Kind::Link, row[..cut].iter().copied()));
        codes.push(Move::code_of(Kind::Link, row[cut + gap as usize..].iter().copied()));
    }
    let snakes = codes.iter().filter_map(|code| Move::new(code));
    Position::from_board(&board.join("/"), snakes, energy, Options::default()).unwrap()
}

#[test]
fn cramped_puzzles_match_exhaustive_search() {
    let mut compared = 0;
    for seed in 0..30 {
        let position = cramped(seed, 1 + seed as u8 % 2);
        let Some(best) = best_of_all(&position, &mut HashMap::new()) else { continue };
        let found = solve(&position, Effort::new(1.0).unwrap(), &Watch::default());
        assert_eq!(found.line.score, best, "seed {seed}");
        compared += usize::from(best > 0);
    }
    assert!(compared >= 20, "only {compared} puzzles were small enough, and had a square to win");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn around_agrees_with_the_rules(cells in 0..1u64 << Cell::COUNT, sparse: u64) {
        let cells = cells & sparse;
        let touching = Cell::each_in(cells).map(neighbours).fold(0, |all, some| all | some);
        prop_assert_eq!(around(cells), touching);
    }

    #[test]
    fn slides_are_legal_and_include_the_most_destructive(seed: u64, links in 5..14usize, options in prop::sample::select(Options::default().readings())) {
        let position = with_energy(&linked(seed, links, options), 1);
        let (sets, evaluation) = (Sets::of(&position), Evaluation::new(&CLEARING, &position));
        let mut most = 0;
        for snake in position.snakes() {
            for code in slides::best(&position, &sets, snake, &evaluation, Reach::FAR) {
                let child = played(&position, &code);
                prop_assert!(child.is_some(), "{code:?} is illegal");
                most = most.max(child.unwrap().score() - position.score());
            }
        }
        // Without loops a walk can be dropped for one that has covered other cells.
        prop_assert!(!options.loops || most == best_slide(&position));
    }
}

#[test]
fn a_colour_may_have_more_than_seven_squares() {
    let board = linked(1, 0, Options::default()).board_text();
    let all_red: String =
        board.chars().enumerate().map(|(at, c)| if at % 3 == 0 { 'r' } else { c }).collect();
    let position = Position::from_board(&all_red, [], 200, Options::default()).unwrap();
    assert_eq!(solve(&position, Effort::new(0.1).unwrap(), &Watch::default()).line.score, 49);
}
