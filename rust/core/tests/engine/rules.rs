//! PluriSnake's rules as pictures of the board's top left corner, before and after.

use plurisnake_core::snake::{Cell, Move, Options, Position};
use plurisnake_core::{Rule, Rules};

/// Each row's circles are of one colour, and so are each column's squares.
fn plaid(options: Options) -> Position {
    let row = |circle| "roygtbp".chars().map(|square| format!("{square}{circle} ")).collect();
    let rows: Vec<String> = "roygtbp".chars().map(row).collect();
    Position::from_start_board(&rows.join("/"), options).unwrap()
}

fn play(position: &mut Position, moves: &str) -> Result<(), Rule> {
    moves.split(' ').try_for_each(|text| {
        position
            .play(Move::new(&Move::parse(text).unwrap()).unwrap())
            .map_err(|refusal| refusal.rule)
    })
}

fn corner(position: &Position) -> Vec<String> {
    position.board_text().split('/').take(3).map(|row| row[..8].to_owned()).collect()
}

#[test]
#[rustfmt::skip]
fn a_link_destroys_the_squares_of_its_colour() {
    let mut position = plaid(Options::default());
    assert_eq!(corner(&position), ["rr or yr",
                                   "ro oo yo",
                                   "ry oy yy"]);
    play(&mut position, "a1+b1+c1").unwrap();
    assert_eq!(corner(&position), [".r or yr",
                                   "ro oo yo",
                                   "ry oy yy"]);
    assert_eq!((position.score(), position.energy()), (1, 2));
}

#[test]
#[rustfmt::skip]
fn circles_teleport_to_the_tail_and_squares_break_only_at_the_end() {
    let mut position = plaid(Options::default());
    // The red snake passes over the red square at a2, and stops on the one at a3.
    play(&mut position, "c1+b1 b1-a2-a3-b3").unwrap();
    assert_eq!(corner(&position), ["rr oy yo",
                                   "ry oo yo",
                                   ".r or yy"]);
    assert_eq!((position.score(), position.energy()), (1, 0));
}

#[test]
fn only_the_option_lets_a_snake_cross_another() {
    // The red snake comes to lie from b1 to c2, and the orange one steps from b2 to c1.
    let moves = "a1+b1 d1+e1 b1-c2 a2+b2 b2-c1";
    assert_eq!(play(&mut plaid(Options::default()), moves), Err(Rule::CrossesSnake));
    assert_eq!(play(&mut plaid(Options { crossing: true, ..Options::default() }), moves), Ok(()));
}

#[test]
fn a_route_waits_for_the_snakes_own_tail_to_leave() {
    let mut position = plaid(Options::default());
    play(&mut position, "a1+b1+c1").unwrap();
    let cell = |name| Cell::from_name(name).unwrap();
    let snake = position.slider(cell("c1")).unwrap();
    assert_eq!(position.route(snake, cell("a1")).unwrap().len(), 2);
    assert_eq!(position.route(snake, cell("b1")).unwrap().len(), 3);

    play(&mut position, "a2+b2+c2+d2+e2+f2+g2").unwrap();
    assert_eq!(position.route(position.slider(cell("c1")).unwrap(), cell("a3")), None);
}

#[test]
#[rustfmt::skip]
fn a_snake_of_two_that_steps_onto_its_tail_swaps_its_ends_and_moves_no_circle() {
    let mut position = plaid(Options { tail_blocks: false, ..Options::default() });
    play(&mut position, "c1+b1 b1-c1-c2").unwrap();
    assert_eq!(corner(&position), ["rr oo yr",
                                   "ro oo yr",
                                   "ry oy yy"]);
}

#[test]
fn the_first_rule_that_a_step_onto_the_tail_breaks_is_given() {
    for (tail_blocks, loops, outcome) in [
        (true, true, Err(Rule::NotLoose)),
        (true, false, Err(Rule::NotLoose)),
        (false, false, Err(Rule::LoopsBack)),
        (false, true, Ok(())),
    ] {
        let mut position = plaid(Options { tail_blocks, loops, ..Options::default() });
        assert_eq!(play(&mut position, "c1+b1 b1-c1"), outcome);
    }
}

#[test]
fn without_loops_the_next_slide_starts_afresh() {
    let start = plaid(Options { loops: false, ..Options::default() });
    assert_eq!(play(&mut { start }, "a1+b1 d1+e1 b1-b2-a1"), Err(Rule::LoopsBack));
    assert_eq!(play(&mut { start }, "a1+b1 d1+e1 b1-b2 b2-a1"), Ok(()));
}
