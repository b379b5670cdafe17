//! PluriSnake as a person sees it: link, and take a snake straight to a square of its colour.

use std::collections::VecDeque;

use plurisnake_core::Rules;
use plurisnake_core::snake::{Cell, Kind, Move, Position, Slider, neighbours};

use crate::player::{Features, Played, Player};

/// Roundabout routes are tried for this many of the best-looking slides.
const PROMISING: usize = 3;
const LONGEST_DETOUR: usize = 5;

impl Played for Position {
    /// A move's code.
    type Step = Vec<u8>;

    const EASE: usize = 1;

    fn choices(&self, player: &mut Player) -> Vec<(Vec<u8>, Self)> {
        let mut links = self.links();
        links.sort_by_key(|link| link.set());
        links.dedup_by_key(|link| link.set());
        let links = links.into_iter().filter_map(|link| made(self, Kind::Link, link.cells()));
        let mut slides = Vec::new();
        for slider in self.sliders().filter(|_| self.energy() > 0) {
            let wanders = player.luck.happens(player.wandering);
            slides.extend(slides_to_squares(self, slider, wanders, player));
        }
        if player.detours > 0 {
            for (code, _) in player.favourites(slides.clone(), PROMISING) {
                let slider = Cell::new(code[1]).and_then(|head| self.slider(head));
                for slider in slider.into_iter().cycle().take(player.detours) {
                    slides.extend(slides_to_squares(self, slider, true, player));
                }
            }
        }
        links.chain(slides).collect()
    }

    fn features(&self) -> Features {
        let (mut loose, mut squares, mut snakes) = ([0_u64; 7], [0_u64; 7], [0_u64; 7]);
        for cell in Cell::all() {
            let circles = if self.taken() & cell.bit() == 0 { &mut loose } else { &mut snakes };
            circles[self.circle(cell).index()] |= cell.bit();
            if let Some(colour) = self.square(cell) {
                squares[colour.index()] |= cell.bit();
            }
        }
        let (mut paired, mut placed, mut served) = (0, 0, 0);
        for ((loose, squares), snakes) in loose.into_iter().zip(squares).zip(snakes) {
            paired += Cell::each_in(loose).filter(|&cell| neighbours(cell) & loose != 0).count();
            placed += (loose & squares).count_ones();
            served += u8::from(snakes != 0 || squares == 0);
        }
        let buried = (self.taken() & self.standing()).count_ones();
        [
            self.score() as f32,
            0.6 * f32::from(self.energy()) + 0.25 * paired as f32,
            0.35 * placed as f32,
            0.5 * f32::from(served),
            -0.3 * buried as f32,
        ]
    }

    fn text(code: &Vec<u8>) -> String {
        Move::new(code).map(|played| played.to_string()).unwrap_or_default()
    }
}

fn made(
    position: &Position,
    kind: Kind,
    cells: impl IntoIterator<Item = Cell>,
) -> Option<(Vec<u8>, Position)> {
    let (code, mut after) = (Move::code_of(kind, cells), *position);
    after.play(Move::new(&code)?).ok()?;
    Some((code, after))
}

/// A short way to each square of the snake's colour, and on from there to a second. A snake that
/// has none in reach can only move aside.
fn slides_to_squares(
    position: &Position,
    mut slider: Slider,
    wanders: bool,
    player: &mut Player,
) -> Vec<(Vec<u8>, Position)> {
    let colour = position.circle(slider.body().head());
    let is_target = |cell: Cell| position.square(cell) == Some(colour);
    let mut path = vec![slider.body().head()];
    for _ in 0..if wanders { player.luck.among(1..=LONGEST_DETOUR) } else { 0 } {
        if let Some(cell) = player.luck.pick(Cell::each_in(position.step_options(slider))) {
            slider = slider.stepped(cell);
            path.push(cell);
        }
    }

    let (mut found, mut reached) = (Vec::new(), 0);
    let mut waiting = VecDeque::from([(slider, path)]);
    let mut aside = None;
    while let Some((slider, path)) = waiting.pop_front() {
        let options = position.step_options(slider);
        let squares: u64 = Cell::each_in(options).filter(|&it| is_target(it)).map(Cell::bit).sum();
        let onward = if is_target(slider.body().head()) { squares } else { 0 };
        let mut cells: Vec<Cell> = Cell::each_in(options & !reached | onward).collect();
        let first = player.luck.among(0..=cells.len());
        cells.rotate_left(first);
        for cell in cells {
            let longer = [&path[..], &[cell]].concat();
            if is_target(cell) {
                found.extend(made(position, Kind::Slide, longer.iter().copied()));
            } else if longer.len() <= slider.body().length() as usize + 2 {
                aside = Some(longer.clone());
            }
            if reached & cell.bit() == 0 {
                waiting.push_back((slider.stepped(cell), longer));
            }
            reached |= cell.bit();
        }
    }
    if found.is_empty() {
        found.extend(aside.and_then(|path| made(position, Kind::Slide, path)));
    }
    found
}
