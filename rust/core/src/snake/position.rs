//! The board, and what links and slides do to it.

use std::fmt;

use super::geometry::{reverse, step, towards};
use super::{Body, Cell, MAX_STEPS, Move, WIDTH};
use crate::replay::msgpack::Token;
use crate::{Colour, GameOption, Refusal, Rule, Seed, SplitMix64};

pub const CELLS: usize = Cell::COUNT;
pub const POSITION_BYTES: usize = 3 * CELLS + 1;
/// There are as many colours as each has circles.
pub(super) const COLOURS: usize = WIDTH as usize;
/// The position byte of a destroyed square.
pub(super) const DESTROYED: u8 = 255;

/// Whether a diagonal step may pass between two linked cells of another snake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crossing(pub bool);

impl fmt::Display for Crossing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl GameOption for Crossing {
    const KEY: &str = "crossing";
    const EXPECTED: &str = "true or false";

    #[inline]
    fn from_token(token: Token<'_>) -> Option<Self> {
        if let Token::Bool(allowed) = token { Some(Self(allowed)) } else { None }
    }

    fn to_token(self) -> Token<'static> {
        Token::Bool(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) squares: [u8; CELLS],
    pub(super) circles: [u8; CELLS],
    pub(super) links: [u8; CELLS],
    pub(super) energy: u8,
    pub(super) crossing: Crossing,
    /// The set of cells that still have their square.
    standing: u64,
    /// The set of cells under a snake.
    taken: u64,
}

impl Position {
    #[inline]
    pub(super) fn dealt(seed: Seed, crossing: Crossing) -> Self {
        let mut random = SplitMix64::new(seed.get());
        let squares = random.shuffled::<CELLS, COLOURS>();
        let circles = random.shuffled::<CELLS, COLOURS>();
        Self::new(squares, circles, (1 << CELLS) - 1, crossing)
    }

    /// A board without snakes. Each colour must have its seven circles.
    #[inline]
    pub(super) fn new(
        squares: [u8; CELLS],
        circles: [u8; CELLS],
        standing: u64,
        crossing: Crossing,
    ) -> Self {
        Self { squares, circles, links: [0; CELLS], energy: 0, crossing, standing, taken: 0 }
    }

    #[inline]
    pub(super) fn link(&mut self, link: Move<'_>) -> Result<(), Refusal> {
        self.check_start(link)?;
        let body = self.chain(link)?;
        self.energy += body.length() - 1;
        self.lay(body, self.circle(body.head()));
        Ok(())
    }

    /// The snake that these cells would make.
    #[inline]
    pub(super) fn chain(&self, link: Move<'_>) -> Result<Body, Refusal> {
        let mut body = Body::default();
        for (at, cell) in (0..).zip(link.cells()) {
            self.check_link_to(body, cell).map_err(|rule| Refusal { rule, at })?;
            body = body.grown(cell);
        }
        Ok(body)
    }

    /// Whether a chain that is being linked may go on to `cell`.
    #[inline]
    pub fn check_link_to(&self, chain: Body, cell: Cell) -> Result<(), Rule> {
        if (self.taken | chain.set()) & cell.bit() != 0 {
            Err(Rule::NotLoose)
        } else if chain.length() == 0 {
            Ok(())
        } else if step(chain.head(), cell).direction == 0 {
            Err(Rule::NotAdjacent)
        } else if self.circle(chain.head()) != self.circle(cell) {
            Err(Rule::MixedColours)
        } else {
            Ok(())
        }
    }

    /// Tells `teleported` where each circle in the way came from and went, and its colour.
    #[inline]
    pub(super) fn slide(
        &mut self,
        slide: Move<'_>,
        mut teleported: impl FnMut(Cell, Cell, Colour),
    ) -> Result<(), Refusal> {
        self.check_start(slide)?;
        if slide.cells().len() > MAX_STEPS + 1 {
            return Err(Rule::TooLong.into());
        }
        let lifted = self.snake_led_by(slide.cell(0)).ok_or(Rule::NotAnEnd)?;
        let energy = self.energy.checked_sub(1).ok_or(Rule::NoEnergy)?;
        let colour = self.circle(lifted.head());
        let others = self.taken ^ lifted.set();

        // The work is done on copies, so that a wrong last step changes nothing.
        let (mut body, mut circles) = (lifted, self.circles);
        for (at, cell) in (0..).zip(slide.cells()).skip(1) {
            self.check_step_to(body, others, cell).map_err(|rule| Refusal { rule, at })?;
            teleported(cell, body.tail(), Colour(circles[cell.index()]));
            body = crawl(body, cell, &mut circles);
        }

        (self.circles, self.energy, self.taken) = (circles, energy, others);
        lifted.cells().for_each(|cell| self.links[cell.index()] = 0);
        self.lay(body, colour);
        Ok(())
    }

    /// Whether a sliding snake's head may step to `cell`. `others` is the cells of all other snakes.
    #[inline]
    pub fn check_step_to(&self, body: Body, others: u64, cell: Cell) -> Result<(), Rule> {
        let step = step(body.head(), cell);
        let barriers = if self.crossing.0 { 0 } else { others };
        let flank_links = self.links[step.flank.index()] * (barriers >> step.flank.0 & 1) as u8;
        if step.direction == 0 {
            Err(Rule::NotAdjacent)
        } else if (others | body.set()) & cell.bit() != 0 {
            Err(Rule::NotLoose)
        } else if flank_links & step.across != 0 {
            Err(Rule::CrossesSnake)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn check_start(&self, next: Move<'_>) -> Result<(), Rule> {
        if self.standing == 0 {
            Err(Rule::GameOver)
        } else if next.cells().len() < 2 {
            Err(Rule::TooShort)
        } else {
            Ok(())
        }
    }

    /// Brings a snake to rest, and destroys the squares of its colour under it.
    #[inline]
    fn lay(&mut self, body: Body, colour: Colour) {
        self.join(body);
        for cell in body.cells() {
            let square = &mut self.squares[cell.index()];
            let matches = *square == colour.0;
            *square |= DESTROYED * u8::from(matches);
            self.standing ^= u64::from(matches) << cell.0;
            self.circles[cell.index()] = colour.0;
        }
    }

    /// Links a body's cells to each other.
    #[inline]
    pub(super) fn join(&mut self, body: Body) {
        let (mut cell, mut back) = (body.head(), 0);
        for next in body.cells().skip(1) {
            let onward = step(cell, next).direction;
            self.links[cell.index()] = back | onward;
            (cell, back) = (next, reverse(onward));
        }
        self.links[cell.index()] = back;
        self.taken |= body.set();
    }

    /// The snake that ends at `end`, with that end as its head.
    #[inline]
    pub fn snake_led_by(&self, end: Cell) -> Option<Body> {
        let mut onward = self.links[end.index()];
        if !onward.is_power_of_two() {
            return None;
        }
        let (mut body, mut cell) = (Body::default().trailed(end), end);
        while onward != 0 {
            cell = towards(cell, onward);
            body = body.trailed(cell);
            onward = self.links[cell.index()] ^ reverse(onward);
        }
        Some(body)
    }

    /// Every snake, led by the end with the lower index.
    pub fn snakes(&self) -> impl Iterator<Item = Body> {
        let both_ways = Cell::each_in(self.taken).filter_map(|cell| self.snake_led_by(cell));
        both_ways.filter(|body| body.head() < body.tail())
    }

    pub fn square(&self, cell: Cell) -> Option<Colour> {
        Some(self.squares[cell.index()]).filter(|&byte| byte != DESTROYED).map(Colour)
    }

    #[inline]
    pub fn circle(&self, cell: Cell) -> Colour {
        Colour(self.circles[cell.index()])
    }

    pub fn energy(&self) -> u8 {
        self.energy
    }

    /// The set of cells that still have their square.
    pub fn standing(&self) -> u64 {
        self.standing
    }

    /// The set of cells under a snake.
    pub fn taken(&self) -> u64 {
        self.taken
    }

    #[inline]
    pub(super) fn bytes(&self) -> [u8; POSITION_BYTES] {
        let mut bytes = [self.energy; POSITION_BYTES];
        bytes.as_chunks_mut().0.copy_from_slice(&[self.squares, self.circles, self.links]);
        bytes
    }
}

/// One step of a slide. What the circles say of the cells under the body is stale until it rests.
#[inline]
pub(super) fn crawl(body: Body, cell: Cell, circles: &mut [u8; CELLS]) -> Body {
    circles[body.tail().index()] = circles[cell.index()];
    body.stepped(cell)
}
