//! How far a position is from a cleared board, as a weighted count of what helps and what hinders.

use plurisnake_core::snake::{CELLS, Cell, Position, WIDTH, around, later_neighbours};

pub const COLOURS: usize = WIDTH as usize;
/// A colour's squares on a start board. Where a position has more, the rest are only counted.
pub const TRACKED: usize = 7;
const SUBSETS: usize = 1 << TRACKED;
const SHORTEST_SNAKE: usize = 2;
const LONGEST_SNAKE: usize = 7;

/// What is counted.
#[derive(Clone, Copy)]
pub enum Term {
    Square,
    /// A slide that a colour's longest snake needs to cover its squares, were nothing in its way.
    SlideNeeded,
    Energy,
    NoEnergy,
    /// A loose circle that follows one of its colour: energy that a link would give.
    Pairing,
    /// A pairing of a colour that has squares but no snake.
    FirstPairing,
    /// A loose circle on a square of its colour.
    Placed,
    /// A placed circle that can be linked.
    Ready,
    /// A colour that has squares.
    Unfinished,
    /// An unfinished colour that has no snake.
    Snakeless,
    /// A snakeless colour that cannot be linked.
    Scattered,
    /// A cell under a snake, which is room lost.
    Taken,
    /// A square under a snake of another colour.
    Buried,
    /// A snake of a finished colour that buries a square.
    Squatter,
    /// A square that other snakes wall off from those of its colour.
    CutOff,
}

pub const TERMS: usize = Term::CutOff as usize + 1;

/// What one of each term adds to a rank.
pub type Weights = [i32; TERMS];

const FITTED: [Weights; 2] = include!("weights.in");
/// Fitted to clear dealt boards in few moves.
pub const CLEARING: Weights = FITTED[0];
/// Fitted to destroy the most on boards that careless play has jammed.
pub const SALVAGING: Weights = FITTED[1];

/// A position as sets of cells, by colour.
#[derive(Clone, Copy)]
pub struct Sets {
    pub loose: [u64; COLOURS],
    pub squares: [u64; COLOURS],
    /// The cells under snakes.
    linked: [u64; COLOURS],
}

impl Sets {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (mut circles, mut squares) = ([0; COLOURS], [0; COLOURS]);
        for cell in Cell::all() {
            circles[position.circle(cell).index()] |= cell.bit();
        }
        for cell in Cell::each_in(position.standing()) {
            squares[position.square(cell).map_or(0, |colour| colour.index())] |= cell.bit();
        }
        let taken = position.taken();
        Self {
            loose: circles.map(|set| set & !taken),
            squares,
            linked: circles.map(|set| set & taken),
        }
    }
}

pub struct Evaluation<'a> {
    weights: &'a Weights,
    covers: [Covers; COLOURS],
}

impl<'a> Evaluation<'a> {
    /// For the positions that can follow `start`.
    pub fn new(weights: &'a Weights, start: &Position) -> Self {
        Self { weights, covers: Sets::of(start).squares.map(Covers::new) }
    }

    /// Enough to choose among slides, and far quicker to make. It cannot rank a whole position.
    pub(super) fn of_slides(weights: &'a Weights) -> Self {
        Self { weights, covers: [0; COLOURS].map(Covers::new) }
    }

    /// What so many of a term add to a rank.
    #[inline(always)]
    pub fn weigh(&self, term: Term, count: impl Into<u32>) -> i32 {
        self.weights[term as usize] * count.into() as i32
    }

    /// Lower is better.
    #[inline(always)]
    pub fn rank(&self, position: &Position) -> i32 {
        let sets = Sets::of(position);
        let mut rank = self.weigh(Term::Square, position.standing().count_ones())
            + self.weigh(Term::Energy, position.energy())
            + self.weigh(Term::NoEnergy, position.energy() == 0)
            + self.weigh(Term::Taken, position.taken().count_ones());

        let (mut longest, mut ends) = ([0; COLOURS], [0; COLOURS]);
        for snake in position.snakes() {
            let colour = position.circle(snake.head()).index();
            longest[colour] = snake.length().max(longest[colour]);
            ends[colour] |= snake.head().bit() | snake.tail().bit();
            rank += self.burial(snake.set() & position.standing(), sets.squares[colour] == 0);
        }
        for colour in 0..COLOURS {
            let squares = sets.squares[colour];
            rank += self.circles(&sets, colour, sets.loose[colour]);
            if squares == 0 {
                continue;
            }
            let slides = self.covers[colour].slides(squares, longest[colour]);
            rank += self.weigh(Term::Unfinished, true) + self.weigh(Term::SlideNeeded, slides);
            rank += if ends[colour] == 0 {
                self.weigh(Term::Snakeless, true)
            } else {
                let open = !position.taken();
                self.weigh(Term::CutOff, (squares & open & !flood(ends[colour], open)).count_ones())
            };
        }
        rank
    }

    /// The part of a rank that a colour's loose circles make, were they in `loose`.
    #[inline(always)]
    pub fn circles(&self, sets: &Sets, colour: usize, loose: u64) -> i32 {
        let squares = sets.squares[colour];
        let (followers, paired) = (loose & later_neighbours(loose), loose & around(loose));
        let needs_snake = squares != 0 && sets.linked[colour] == 0;
        self.weigh(Term::Pairing, followers.count_ones())
            + self.weigh(Term::FirstPairing, followers.count_ones() * u32::from(needs_snake))
            + self.weigh(Term::Scattered, needs_snake && paired == 0)
            + self.weigh(Term::Placed, (loose & squares).count_ones())
            + self.weigh(Term::Ready, (paired & squares).count_ones())
    }

    /// The part of a rank that comes of one snake lying on the squares in `buried`.
    #[inline(always)]
    pub fn burial(&self, buried: u64, is_finished: bool) -> i32 {
        self.weigh(Term::Buried, buried.count_ones())
            + self.weigh(Term::Squatter, buried != 0 && is_finished)
    }
}

/// Numbers the subsets of the first `TRACKED` cells of a set.
#[derive(Clone, Copy)]
pub struct Subsets {
    bits: [u8; CELLS],
}

impl Subsets {
    pub fn of(cells: u64) -> Self {
        let mut bits = [0; CELLS];
        Cell::each_in(cells).zip(0..TRACKED).for_each(|(cell, at)| bits[cell.index()] = 1 << at);
        Self { bits }
    }

    #[inline(always)]
    pub fn number(&self, cells: u64) -> usize {
        Cell::each_in(cells).map(|cell| usize::from(self.bits[cell.index()])).sum()
    }
}

/// The fewest slides that cover each subset of one colour's squares, for each length of snake.
struct Covers {
    subsets: Subsets,
    slides: [[u8; SUBSETS]; LONGEST_SNAKE + 1],
}

impl Covers {
    fn new(squares: u64) -> Self {
        let cells: Vec<Cell> = Cell::each_in(squares).take(TRACKED).collect();
        let spans = spans(&cells);
        let mut slides = [[0; SUBSETS]; LONGEST_SNAKE + 1];
        for (length, fewest) in slides.iter_mut().enumerate().skip(SHORTEST_SNAKE) {
            for subset in 1..spans.len() {
                let smaller = |part: &usize| Some((part - 1) & subset).filter(|&part| part != 0);
                let parts = std::iter::successors(Some(subset), smaller);
                let coverable = parts.filter(|&part| spans[part] <= length);
                fewest[subset] = 1 + coverable.map(|part| fewest[subset ^ part]).min().unwrap_or(0);
            }
        }
        Self { subsets: Subsets::of(squares), slides }
    }

    /// A colour without a snake is taken to get the shortest.
    #[inline(always)]
    fn slides(&self, squares: u64, length: u8) -> u8 {
        self.slides[usize::from(length).max(SHORTEST_SNAKE)][self.subsets.number(squares)]
    }
}

/// For each subset of the cells, the length of the shortest snake that lies on all of it.
fn spans(cells: &[Cell]) -> Vec<usize> {
    let distance =
        |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
    let members = |subset: usize| (0..cells.len()).filter(move |at| subset >> at & 1 == 1);
    let mut ending_at = vec![[usize::MAX; TRACKED]; 1 << cells.len()];
    for subset in 1..ending_at.len() {
        for end in members(subset) {
            let rest = subset ^ 1 << end;
            let via =
                |at: usize| ending_at[rest][at] + usize::from(distance(cells[at], cells[end]));
            ending_at[subset][end] = members(rest).map(via).min().unwrap_or(1);
        }
    }
    ending_at.into_iter().map(|lengths| lengths.into_iter().fold(usize::MAX, usize::min)).collect()
}

/// The cells that can be reached from `reached` through `open` ones.
#[inline(always)]
fn flood(mut reached: u64, open: u64) -> u64 {
    loop {
        let further = reached | around(reached) & open;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}
