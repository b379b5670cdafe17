//! Every slide that leads somewhere else.

use std::collections::HashSet;

use super::body::Slider;
use super::geometry::Cell;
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

impl Position {
    /// The code of one legal slide for each different position that these snakes can slide to in so
    /// many steps. It is a shortest one, and shorter ones come first.
    pub fn slides(
        &self,
        snakes: impl IntoIterator<Item = Slider>,
        max_steps: usize,
    ) -> Result<Vec<Vec<u8>>, TooManySlides> {
        let begin = |snake: Slider| (snake, Move::code_of(Kind::Slide, [snake.body.head()]));
        let mut walks: Vec<_> = snakes.into_iter().map(begin).collect();
        let (mut slides, mut positions, mut states) = (Vec::new(), HashSet::new(), HashSet::new());
        for steps in 1..=max_steps.min(MAX_STEPS) {
            for (snake, code) in std::mem::take(&mut walks) {
                for cell in Cell::each_in(self.step_options(snake)) {
                    let (snake, code) = (snake.stepped(cell), [&code[..], &[cell.0]].concat());
                    let mut after = *self;
                    // Walks that end alike go on alike, if the same cells are in their way.
                    if after.play(Move { code: &code }).is_err()
                        || !states.insert((
                            snake.body,
                            self.in_own_way(snake),
                            after.board.circles,
                            after.taken(),
                        ))
                    {
                        continue;
                    }
                    if states.len() > MOST_SLIDES {
                        return Err(TooManySlides(steps));
                    }
                    slides.extend(positions.insert(after.board).then(|| code.clone()));
                    walks.push((snake, code));
                }
            }
        }
        Ok(slides)
    }
}
