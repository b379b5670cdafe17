//! PluriSnake by numbered actions: each is one touch of a finger, and lifting it makes the move.

use super::body::{Body, Slider};
use super::geometry::{CELLS, Cell};
use super::moves::{Kind, MAX_STEPS, Move};
use super::options::Options;
use super::position::{COLOURS, Position, crawl};
use crate::rules::Rules;

const LIFT: u8 = CELLS as u8;
const OBSERVED_DESTROYED: u8 = COLOURS as u8;

#[derive(Clone)]
pub(super) struct Finger {
    position: Position,
    /// The move so far, as its code. It is empty while the finger is up.
    code: Vec<u8>,
    /// The chain that is being linked, or the snake that is being slid.
    held: Slider,
    /// The cells that the held snake lay on before it was picked up.
    lifted: u64,
    /// The circles, after the steps so far.
    circles: [u8; CELLS],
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
        let (held, circles) = (Slider::default(), position.board.circles);
        Self { position, code: Vec::new(), held, lifted: 0, circles }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Takes an action if it is allowed, and says whether it was. `made` is told of a whole move.
    pub fn act(&mut self, action: u8, made: impl FnOnce(Move<'_>)) -> bool {
        match Cell::new(action) {
            _ if self.position.is_cleared() => return false,
            Some(cell) if self.may_touch(cell) => self.touch(cell),
            None if self.gesture().is_some() => self.lift(made),
            _ => return false,
        }
        true
    }

    pub fn allowed(&self, mask: &mut [bool]) {
        Cell::all().for_each(|cell| mask[cell.index()] = self.may_touch(cell));
        mask[usize::from(LIFT)] = self.gesture().is_some();
    }

    #[inline(always)]
    pub fn observe(&self, out: &mut [i16]) {
        let (out, covered) = out.split_at_mut(Self::ALWAYS_OBSERVED);
        for (at, flag) in covered.iter_mut().enumerate() {
            *flag = (self.held.covered >> at & 1) as i16;
        }
        let ([squares, circles, links, held], scalars) = out.as_chunks_mut::<CELLS>() else {
            unreachable!("an observation has four planes")
        };
        *squares = self.position.board.squares.map(|byte| byte.min(OBSERVED_DESTROYED).into());
        *circles = self.circles.map(i16::from);
        *links = self.position.board.links.map(i16::from);
        Cell::each_in(self.lifted).for_each(|cell| links[cell.index()] = 0);
        *held = [0; CELLS];
        (1..).zip(self.held.body.cells()).for_each(|(order, cell)| held[cell.index()] = order);
        let gesture = self.gesture().map_or(0, |kind| kind as i16 + 1);
        scalars.copy_from_slice(&[self.position.energy().into(), gesture, self.steps() as i16]);
    }

    pub fn observation_limits(options: Options) -> Vec<i16> {
        let planes = [OBSERVED_DESTROYED, COLOURS as u8 - 1, u8::MAX, COLOURS as u8];
        let scalars = [(CELLS - COLOURS) as i16, Kind::Slide as i16 + 1, MAX_STEPS as i16];
        let always = planes.into_iter().flat_map(|limit| [limit.into(); CELLS]).chain(scalars);
        always.chain([1; CELLS]).take(Self::observed(options)).collect()
    }

    fn gesture(&self) -> Option<Kind> {
        self.code
            .first()
            .map(|&kind| if kind == Kind::Link as u8 { Kind::Link } else { Kind::Slide })
    }

    fn may_touch(&self, cell: Cell) -> bool {
        let position = &self.position;
        match self.gesture() {
            // The finger goes down only where a move can begin.
            None => match position.slider(cell) {
                Some(snake) => position.energy() > 0 && position.step_options(snake) != 0,
                None => {
                    position.check_link_to(Body::default(), cell).is_ok()
                        && position.link_options(Body::default().grown(cell)) != 0
                }
            },
            Some(Kind::Link) => position.check_link_to(self.held.body, cell).is_ok(),
            Some(Kind::Slide) => {
                self.steps() < MAX_STEPS && position.check_step_to(self.held, cell).is_ok()
            }
        }
    }

    fn touch(&mut self, cell: Cell) {
        match (self.gesture(), self.position.slider(cell)) {
            (None, Some(snake)) => {
                self.code.push(Kind::Slide as u8);
                (self.held, self.lifted) = (snake, snake.body.set());
            }
            (None, None) => {
                self.code.push(Kind::Link as u8);
                self.held.body = self.held.body.grown(cell);
            }
            (Some(Kind::Link), _) => self.held.body = self.held.body.grown(cell),
            (Some(Kind::Slide), _) => {
                let colour = self.circles[self.held.body.head().index()];
                self.held = crawl(self.held, cell, &mut self.circles);
                self.circles[cell.index()] = colour;
            }
        }
        self.code.push(cell.0);
    }

    /// A touch of one cell alone is a tap, and no move.
    fn lift(&mut self, made: impl FnOnce(Move<'_>)) {
        if let Some(next) = Move::new(&self.code).filter(|&next| self.position.play(next).is_ok()) {
            made(next);
        }
        self.code.clear();
        (self.held, self.lifted, self.circles) =
            (Slider::default(), 0, self.position.board.circles);
    }

    /// How many cells have been touched after the first.
    fn steps(&self) -> usize {
        self.code.len().saturating_sub(2)
    }
}
