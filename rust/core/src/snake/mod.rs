//! PluriSnake: link circles into snakes, and slide them onto the squares of their colour.

mod batch;
mod body;
mod explain;
mod finger;
mod frames;
mod geometry;
mod moves;
mod options;
mod position;
mod rules;
mod search;
mod slides;
mod text;

pub use batch::Touches as Controller;
pub use body::{Body, Slider};
pub use geometry::{CELLS, Cell, WIDTH, around, later_neighbours, neighbours};
pub use moves::{Kind, MAX_STEPS, Move};
pub use options::Options;
pub use position::Position;
pub use slides::{MOST_SLIDES, TooManySlides};
