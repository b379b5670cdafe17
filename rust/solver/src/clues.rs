//! Each move earns or loses points, and a game is judged by its best stretch. So it does not help
//! to make the first moves oneself, or to stop early.

/// The stretch of a game that looks most like the solver's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Likeness {
    pub points: f64,
    /// The numbers of the moves that count, from 1.
    pub suspect_moves: Vec<u16>,
    /// How many of them were hard to see.
    pub hard_moves: u32,
}

/// What one move says.
#[derive(Clone, Copy)]
pub(crate) struct Clue {
    pub number: u16,
    pub points: f64,
    pub is_hard: bool,
}

/// Finds the run of clues with the highest sum, as they come.
#[derive(Default)]
pub(crate) struct Stretches {
    open: Vec<Clue>,
    open_points: f64,
    best: Vec<Clue>,
    best_points: f64,
}

impl Stretches {
    /// Whether a clue that loses points would make any difference.
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn add(&mut self, clue: Clue) {
        self.open.push(clue);
        self.open_points += clue.points;
        if self.open_points <= 0.0 {
            (self.open, self.open_points) = Default::default();
        } else if self.open_points > self.best_points {
            self.best.clone_from(&self.open);
            self.best_points = self.open_points;
        }
    }

    pub fn best(self, is_suspect: impl Fn(&Clue) -> bool) -> Likeness {
        let suspects = self.best.iter().filter(|clue| is_suspect(clue));
        Likeness {
            points: self.best_points,
            suspect_moves: suspects.map(|clue| clue.number).collect(),
            hard_moves: self.best.iter().map(|clue| u32::from(clue.is_hard)).sum(),
        }
    }
}
