//! PluriSnake by numbered actions: each is one touch of a finger, and lifting it makes the move.

use super::body::Slider;
use super::geometry::{CELLS, Cell};
use super::moves::{Kind, MAX_STEPS};
use super::options::Options;
use super::position::{COLOURS, Position, crawl};
use crate::grid::{self, Colour};
use crate::notation::Notation;

const LIFT: u8 = CELLS as u8;
const OBSERVED_DESTROYED: u8 = COLOURS as u8;

/// What an allowed action does.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    BeginLink,
    BeginSlide,
    Grow,
    Step,
    /// A lift after one cell alone, which is no move.
    Tap,
    EndLink,
    EndSlide,
}

impl Effect {
    pub const COUNT: usize = Self::EndSlide as usize + 1;
}

#[derive(Clone)]
pub(super) struct Finger {
    position: Position,
    /// The whole moves, packed, and their number.
    packed: Vec<u8>,
    made: usize,
    /// `None` while the finger is up.
    gesture: Option<Kind>,
    /// The move so far, as its code.
    code: Vec<u8>,
    /// The chain that is being linked, or the snake that is being slid.
    held: Slider,
    /// The circles after the steps so far, and the links of the snakes that are not held.
    circles: [u8; CELLS],
    links: [u8; CELLS],
    /// The set of actions that are allowed now, and that of the cells where a move can begin.
    /// Keeping them is four times as fast as asking the rules about each cell in each step.
    allowed: u64,
    beginnings: u64,
}

impl Finger {
    pub const ACTIONS: u8 = LIFT + 1;
    /// Squares, circles, links and the held cells; then the energy, the gesture and its steps.
    const ALWAYS_OBSERVED: usize = 4 * CELLS + 3;

    /// Without loops, an observation goes on to say which cells the slide has covered.
    pub fn observed(options: Options) -> usize {
        Self::ALWAYS_OBSERVED + if options.loops { 0 } else { CELLS }
    }

    pub fn new(position: Position) -> Self {
        let (circles, links) = (position.board.circles, position.board.links);
        let (packed, made, gesture, code, held) = Default::default();
        let beginnings @ allowed = position.beginnings();
        Self { position, packed, made, gesture, code, held, circles, links, allowed, beginnings }
    }

    /// As [`Finger::new`], but keeps its memory.
    pub fn restart(&mut self, position: Position) {
        (self.position, self.beginnings, self.made) = (position, position.beginnings(), 0);
        self.packed.clear();
        self.let_go();
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn append_moves(&self, packed: &mut Vec<u8>) -> usize {
        packed.extend_from_slice(&self.packed);
        self.made
    }

    /// Actions that lead from the start to here.
    pub fn actions(&self) -> Vec<u8> {
        let mut rest = &self.packed[..];
        let moves = std::iter::from_fn(|| Position::unpack(&mut rest));
        let whole = moves.flat_map(|it| it.code()[1..].iter().chain(&[LIFT]));
        whole.chain(self.code.iter().skip(1)).copied().collect()
    }

    /// The set of actions that are allowed now.
    #[inline]
    pub fn allowed(&self) -> u64 {
        self.allowed
    }

    #[inline(always)]
    pub fn allows(&self, action: u8) -> bool {
        self.allowed >> action.min(Self::ACTIONS) & 1 == 1
    }

    /// What the action would do, if it is allowed. It is looked up, so as to take no branch.
    #[inline(always)]
    pub fn effect(&self, action: u8) -> Effect {
        use Effect::*;
        const TOUCHES: [Effect; 4] = [BeginLink, BeginSlide, Grow, Step];
        const LIFTS: [Effect; 4] = [Tap, Tap, EndLink, EndSlide];
        let is_lift = action == LIFT;
        let is_on_end = self.position.ends >> action.min(LIFT) & 1 == 1;
        let is_slide = is_on_end | (self.gesture == Some(Kind::Slide));
        let has_begun = self.code.len() > 2 * usize::from(is_lift);
        [TOUCHES, LIFTS][usize::from(is_lift)][2 * usize::from(has_begun) + usize::from(is_slide)]
    }

    /// Takes an allowed action, which has this effect.
    #[inline(always)]
    pub fn act(&mut self, effect: Effect, action: u8) {
        let cell: Cell = grid::Cell(action);
        match effect {
            Effect::BeginLink => {
                self.begin(Kind::Link);
                self.grow(cell);
            }
            Effect::Grow => self.grow(cell),
            Effect::BeginSlide => {
                self.begin(Kind::Slide);
                self.held = self.position.slider(cell).expect("a snake ends here");
                self.held.body.cells().for_each(|cell| self.links[cell.index()] = 0);
                self.touch_with_head(cell);
            }
            Effect::Step => {
                let colour = self.colour();
                self.held = crawl(self.held, cell, &mut self.circles);
                self.circles[cell.index()] = colour.0;
                self.touch_with_head(cell);
            }
            Effect::Tap => self.let_go(),
            // Each touch was allowed, so the move is not checked or played again.
            Effect::EndLink => {
                self.position.end_link(self.held.body);
                self.end_move();
            }
            Effect::EndSlide => {
                (self.position.board.circles, self.position.board.links) =
                    (self.circles, self.links);
                self.position.end_slide(self.held, self.colour());
                self.end_move();
            }
        }
    }

    #[inline(always)]
    pub fn observe(&self, out: &mut [i16]) {
        let (out, covered) = out.split_at_mut(Self::ALWAYS_OBSERVED);
        for (at, flag) in covered.iter_mut().enumerate() {
            *flag = (self.held.covered >> at & 1) as i16;
        }
        let (planes, rest) = out.split_at_mut(3 * CELLS);
        let ([squares, circles, links], Some(held)) =
            (planes.as_chunks_mut().0, rest.first_chunk_mut())
        else {
            unreachable!("an observation has four planes")
        };
        widen(&self.position.board.squares, OBSERVED_DESTROYED, squares);
        widen(&self.circles, u8::MAX, circles);
        widen(&self.links, u8::MAX, links);
        *held = [0; CELLS + 1];
        self.held.body.number(held);
        let gesture = self.gesture.map_or(0, |kind| kind as i16 + 1);
        let scalars = [self.position.energy().into(), gesture, self.steps() as i16];
        rest[CELLS..].copy_from_slice(&scalars);
    }

    pub fn observation_limits(options: Options) -> Vec<i16> {
        let planes = [OBSERVED_DESTROYED, COLOURS as u8 - 1, u8::MAX, COLOURS as u8];
        let scalars = [(CELLS - COLOURS) as i16, Kind::Slide as i16 + 1, MAX_STEPS as i16];
        let always = planes.into_iter().flat_map(|limit| [limit.into(); CELLS]).chain(scalars);
        always.chain([1; CELLS]).take(Self::observed(options)).collect()
    }

    #[inline(always)]
    fn begin(&mut self, kind: Kind) {
        self.gesture = Some(kind);
        self.code.push(kind as u8);
    }

    #[inline(always)]
    fn grow(&mut self, cell: Cell) {
        self.code.push(cell.0);
        self.held.body = self.held.body.grown(cell);
        self.allowed = 1 << LIFT | self.position.link_options(self.held.body);
    }

    #[inline(always)]
    fn touch_with_head(&mut self, cell: Cell) {
        self.code.push(cell.0);
        let may_go_on = self.steps() < MAX_STEPS;
        self.allowed =
            1 << LIFT | if may_go_on { self.position.step_options(self.held) } else { 0 };
    }

    #[inline(always)]
    fn colour(&self) -> Colour {
        Colour(self.circles[self.held.body.head().index()])
    }

    #[inline(always)]
    fn end_move(&mut self) {
        Position::pack(&self.code, &mut self.packed);
        self.made += 1;
        self.beginnings = self.position.beginnings();
        self.let_go();
    }

    #[inline(always)]
    fn let_go(&mut self) {
        self.code.clear();
        (self.gesture, self.held, self.allowed) = (None, Slider::default(), self.beginnings);
        (self.circles, self.links) = (self.position.board.circles, self.position.board.links);
    }

    /// How many cells have been touched after the first.
    fn steps(&self) -> usize {
        self.code.len().saturating_sub(2)
    }
}

#[inline(always)]
fn widen(bytes: &[u8; CELLS], highest: u8, out: &mut [i16; CELLS]) {
    for at in 0..CELLS {
        out[at] = bytes[at].min(highest).into();
    }
}
