//! The board, and what links and slides do to it.

use bytemuck::{Pod, Zeroable};

use super::body::{Body, Slider};
use super::geometry::{CELLS, Cell, WIDTH, reverse, step, towards};
use super::moves::{MAX_STEPS, Move};
use super::options::Options;
use crate::cpu::vectorised;
use crate::deal::{Draws, Seed, shuffled};
use crate::grid::Colour;
use crate::refusal::{Refusal, Rule};

/// There are as many colours as each has circles.
pub(super) const COLOURS: usize = WIDTH as usize;
/// The position byte of a destroyed square.
pub(super) const DESTROYED: u8 = 255;

/// The position bytes. They lie in memory as the format has them, so a check copies nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Board {
    pub squares: [u8; CELLS],
    pub circles: [u8; CELLS],
    pub links: [u8; CELLS],
    pub energy: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) options: Options,
    /// The set of cells that still have their square.
    standing: u64,
    /// The set of cells under a snake.
    taken: u64,
    /// The set of cells at which a snake ends.
    pub(super) ends: u64,
}

impl Position {
    pub(super) fn dealt(seed: Seed, options: Options) -> Self {
        static DRAWS: Draws<{ 2 * (CELLS - 1) }> = Draws::for_shuffles(&[CELLS, CELLS]);
        vectorised(
            #[inline(always)]
            || {
                let mut draws = &DRAWS.draw(seed)[..];
                let squares = shuffled::<CELLS, COLOURS>(&mut draws);
                let circles = shuffled::<CELLS, COLOURS>(&mut draws);
                Self::new(squares, circles, (1 << CELLS) - 1, options)
            },
        )
    }

    /// A board without snakes. Each colour must have its seven circles.
    #[inline(always)]
    pub(super) fn new(
        squares: [u8; CELLS],
        circles: [u8; CELLS],
        standing: u64,
        options: Options,
    ) -> Self {
        let board = Board { squares, circles, links: [0; CELLS], energy: 0 };
        Self { board, options, standing, taken: 0, ends: 0 }
    }

    #[inline(always)]
    pub(super) fn link(&mut self, link: Move<'_>) -> Result<(), Refusal> {
        self.check_start(link)?;
        self.end_link(self.chain(link)?);
        Ok(())
    }

    /// Makes a snake of a legal chain.
    #[inline(always)]
    pub(super) fn end_link(&mut self, body: Body) {
        self.board.energy += body.length() - 1;
        self.lay(body, self.circle(body.head()));
    }

    /// The snake that these cells would make.
    #[inline(always)]
    pub(super) fn chain(&self, link: Move<'_>) -> Result<Body, Refusal> {
        let mut body = Body::default();
        for (at, cell) in (0..).zip(link.cells()) {
            self.check_link_to(body, cell).map_err(|rule| Refusal { rule, at })?;
            body = body.grown(cell);
        }
        Ok(body)
    }

    /// Whether a chain that is being linked may go on to `cell`.
    #[inline(always)]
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

    /// Tells `teleported` where each circle in the way came from and went, and its colour. In a step
    /// onto the tail there is none, and both cells are the same.
    #[inline(always)]
    pub(super) fn slide(
        &mut self,
        slide: Move<'_>,
        mut teleported: impl FnMut(Cell, Cell, Colour),
    ) -> Result<(), Refusal> {
        self.check_start(slide)?;
        if slide.cells().len() > MAX_STEPS + 1 {
            return Err(Rule::TooLong.into());
        }
        let lifted = self.slider(slide.cell(0)).ok_or(Rule::NotAnEnd)?;
        if self.board.energy == 0 {
            return Err(Rule::NoEnergy.into());
        }
        let colour = self.circle(lifted.body.head());

        // The work is done on copies, so that a wrong last step changes nothing.
        let (mut slider, mut circles) = (lifted, self.board.circles);
        for (at, cell) in (0..).zip(slide.cells()).skip(1) {
            self.check_step_to(slider, cell).map_err(|rule| Refusal { rule, at })?;
            teleported(cell, slider.body.tail(), Colour(circles[cell.index()]));
            slider = crawl(slider, cell, &mut circles);
        }

        self.board.circles = circles;
        lifted.body.cells().for_each(|cell| self.board.links[cell.index()] = 0);
        self.end_slide(slider, colour);
        Ok(())
    }

    /// Pays for a legal slide and lays its snake down. The circles must have teleported, and the
    /// snake's old links must be gone.
    #[inline(always)]
    pub(super) fn end_slide(&mut self, slider: Slider, colour: Colour) {
        self.board.energy -= 1;
        (self.taken, self.ends) = (slider.others, self.ends & slider.others);
        self.lay(slider.body, colour);
    }

    /// Whether a sliding snake's head may step to `cell`.
    #[inline(always)]
    pub fn check_step_to(&self, slider: Slider, cell: Cell) -> Result<(), Rule> {
        if step(slider.body.head(), cell).direction == 0 {
            Err(Rule::NotAdjacent)
        } else if (slider.others | self.in_own_way(slider)) & cell.bit() != 0 {
            let is_solid = (slider.others | self.solid(slider.body)) & cell.bit() != 0;
            Err(if is_solid { Rule::NotLoose } else { Rule::LoopsBack })
        } else if self.is_barred(slider, cell) {
            Err(Rule::CrossesSnake)
        } else {
            Ok(())
        }
    }

    /// Whether another snake's link bars the way from a sliding snake's head to `cell`.
    #[inline(always)]
    fn is_barred(&self, slider: Slider, cell: Cell) -> bool {
        let step = step(slider.body.head(), cell);
        let barriers = self.barriers(slider);
        (self.board.links[step.flank.index()] * (barriers >> step.flank.0 & 1) as u8) & step.across
            != 0
    }

    /// The set of cells whose links a sliding snake cannot cross.
    #[inline(always)]
    pub(super) fn barriers(&self, slider: Slider) -> u64 {
        if self.options.crossing { 0 } else { slider.others }
    }

    /// The set of cells that a sliding snake keeps its own head out of.
    #[inline(always)]
    pub fn in_own_way(&self, slider: Slider) -> u64 {
        if self.options.loops { self.solid(slider.body) } else { slider.covered }
    }

    /// The set of a body's cells that do not count as loose for its own next step.
    #[inline(always)]
    fn solid(&self, body: Body) -> u64 {
        if self.options.tail_blocks { body.set() } else { body.set() ^ body.tail().bit() }
    }

    #[inline(always)]
    fn check_start(&self, next: Move<'_>) -> Result<(), Rule> {
        if self.standing == 0 {
            Err(Rule::GameOver)
        } else if next.cells().len() < 2 {
            Err(Rule::TooShort)
        } else {
            Ok(())
        }
    }

    /// Brings a snake to rest: links its cells, and destroys the squares of its colour under it.
    #[inline(always)]
    fn lay(&mut self, body: Body, colour: Colour) {
        let Board { squares, circles, links, .. } = &mut self.board;
        let mut previous = body.head();
        for cell in body.cells() {
            let onward = step(previous, cell).direction;
            links[previous.index()] |= onward;
            links[cell.index()] = reverse(onward);
            circles[cell.index()] = colour.0;
            let matches = squares[cell.index()] == colour.0;
            squares[cell.index()] |= DESTROYED * u8::from(matches);
            self.standing ^= u64::from(matches) << cell.0;
            previous = cell;
        }
        self.taken |= body.set();
        self.ends |= body.head().bit() | body.tail().bit();
    }

    /// Puts a snake on the board as it is set up, which leaves the squares as they are.
    pub(super) fn place(&mut self, body: Body) {
        let (squares, standing) = (self.board.squares, self.standing);
        self.lay(body, self.circle(body.head()));
        (self.board.squares, self.standing) = (squares, standing);
    }

    /// The snake that ends at `end`, with that end as its head.
    #[inline(always)]
    pub fn snake_led_by(&self, end: Cell) -> Option<Body> {
        let mut onward = self.board.links[end.index()];
        if !onward.is_power_of_two() {
            return None;
        }
        let (mut body, mut cell) = (Body::default().trailed(end), end);
        while onward != 0 {
            cell = towards(cell, onward);
            body = body.trailed(cell);
            onward = self.board.links[cell.index()] ^ reverse(onward);
        }
        Some(body)
    }

    /// The same, as it begins to slide.
    #[inline(always)]
    pub fn slider(&self, end: Cell) -> Option<Slider> {
        let body = self.snake_led_by(end)?;
        Some(Slider { body, others: self.taken ^ body.set(), covered: body.set() })
    }

    /// Every snake, once from each end.
    pub fn sliders(&self) -> impl Iterator<Item = Slider> {
        Cell::each_in(self.ends).filter_map(|end| self.slider(end))
    }

    /// Every snake, led by the end with the lower index.
    pub fn snakes(&self) -> impl Iterator<Item = Body> {
        self.sliders().map(Slider::body).filter(|body| body.head() < body.tail())
    }

    pub fn square(&self, cell: Cell) -> Option<Colour> {
        Some(self.board.squares[cell.index()]).filter(|&byte| byte != DESTROYED).map(Colour)
    }

    #[inline(always)]
    pub fn circle(&self, cell: Cell) -> Colour {
        Colour(self.board.circles[cell.index()])
    }

    pub fn energy(&self) -> u8 {
        self.board.energy
    }

    /// The set of cells that still have their square.
    pub fn standing(&self) -> u64 {
        self.standing
    }

    /// The set of cells under a snake.
    pub fn taken(&self) -> u64 {
        self.taken
    }
}

/// One step of a slide. What the circles say of the cells under the body is stale until it rests.
#[inline(always)]
pub(super) fn crawl(slider: Slider, cell: Cell, circles: &mut [u8; CELLS]) -> Slider {
    circles[slider.body.tail().index()] = circles[cell.index()];
    slider.stepped(cell)
}
