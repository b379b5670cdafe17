//! Every slide that leads somewhere else.

use std::iter::successors;

use indexmap::{IndexMap, IndexSet};

use super::body::Slider;
use super::geometry::{Cell, bit_planes};
use super::moves::{Kind, MAX_STEPS, Move};
use super::position::Position;
use crate::rules::Rules;

/// How many slides may be looked at. Each further step multiplies them by up to seven.
pub const MOST_SLIDES: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there are more than {MOST_SLIDES} slides of up to {0} steps: ask for fewer steps, or for one end"
)]
pub struct TooManySlides(usize);

/// The last step of a walk. Walks share their beginnings, so one takes the same room at any length.
#[derive(Clone, Copy)]
struct Step {
    /// The index of the walk that it goes on from. A snake that has not moved has its own.
    after: u32,
    cell: Cell,
}

impl Position {
    /// The code of one legal slide for each different position that these snakes can slide to in so
    /// many steps. It is a shortest one, and shorter ones come first.
    pub fn slides(
        &self,
        snakes: impl IntoIterator<Item = Slider>,
        max_steps: usize,
    ) -> Result<Vec<Vec<u8>>, TooManySlides> {
        let walks = self.walks(snakes, max_steps.min(MAX_STEPS))?;
        let (mut slides, mut boards, mut code) = (Vec::new(), IndexSet::new(), Vec::new());
        for walk in 0..walks.len() {
            write_code(|at| walks[at], walk, &mut code);
            let mut after = *self;
            if after.play(Move { code: &code }).is_ok() && boards.insert(after.board) {
                slides.push(code.clone());
            }
        }
        Ok(slides)
    }

    /// A breadth-first search. Walks that end alike go on alike, if the same cells are in their way,
    /// so only the first is kept. No slide is written out before the count is known to be in bounds.
    fn walks(
        &self,
        snakes: impl IntoIterator<Item = Slider>,
        max_steps: usize,
    ) -> Result<Vec<Step>, TooManySlides> {
        let mut walks = IndexMap::new();
        for snake in snakes {
            // Its circles are left blank, so that a slide back to the start is a new walk.
            let start = Step { after: walks.len() as u32, cell: snake.body.head() };
            walks.entry((snake, [0; 3])).or_insert(start);
        }
        let (unmoved, mut done, mut code) = (walks.len(), 0, Vec::new());
        for steps in 1..=max_steps {
            for walk in std::mem::replace(&mut done, walks.len())..walks.len() {
                let (&(snake, _), _) = walks.get_index(walk).expect("it is below the length");
                write_code(|at| walks[at], walk, &mut code);
                for cell in Cell::each_in(self.step_options(snake)) {
                    code.push(cell.0);
                    let (mut after, snake) = (*self, snake.stepped(cell));
                    if after.play(Move { code: &code }).is_ok() {
                        let snake = Slider { covered: self.in_own_way(snake), ..snake };
                        let end = (snake, bit_planes(&after.board.circles));
                        walks.entry(end).or_insert(Step { after: walk as u32, cell });
                    }
                    code.pop();
                }
                if walks.len() - unmoved > MOST_SLIDES {
                    return Err(TooManySlides(steps));
                }
            }
        }
        Ok(walks.into_values().collect())
    }
}

/// Writes the slide that takes a walk.
fn write_code(last_step: impl Fn(usize) -> Step, walk: usize, code: &mut Vec<u8>) {
    let earlier = |&at: &usize| Some(last_step(at).after as usize).filter(|&after| after != at);
    code.clear();
    code.extend(successors(Some(walk), earlier).map(|at| last_step(at).cell.0));
    code.push(Kind::Slide as u8);
    code.reverse();
}
