//! Finding legal moves.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::iter::successors;

use super::body::{Body, Slider};
use super::geometry::{CELLS, Cell, alongside, cells_with, cut_off, neighbours, paired};
use super::position::Position;

const UNREACHABLE: u8 = u8::MAX;

impl Position {
    /// Every legal link. Of a chain and its reverse, the one that starts at the lower cell is given.
    pub fn links(&self) -> Vec<Body> {
        let mut found = Vec::new();
        if self.standing() != 0 {
            self.extend_links(Body::default(), &mut found);
        }
        found
    }

    fn extend_links(&self, chain: Body, found: &mut Vec<Body>) {
        for cell in Cell::each_in(self.link_options(chain)) {
            let longer = chain.grown(cell);
            if longer.head() < longer.tail() {
                found.push(longer);
            }
            self.extend_links(longer, found);
        }
    }

    /// The set of cells that a chain, even an empty one, may go on to.
    #[inline(always)]
    pub fn link_options(&self, chain: Body) -> u64 {
        if chain.length() == 0 {
            return self.loose();
        }
        let kin = cells_with(&self.board.circles, self.circle(chain.head()).0);
        neighbours(chain.head()) & kin & self.loose() & !chain.set()
    }

    /// The set of cells that a sliding snake may step to.
    #[inline(always)]
    pub fn step_options(&self, slider: Slider) -> u64 {
        let head = slider.body.head();
        let barred = cut_off(head, self.barriers(slider), &self.board.links);
        neighbours(head) & !(slider.others | self.in_own_way(slider) | barred)
    }

    /// The set of cells at which a legal move begins.
    #[inline(always)]
    pub(super) fn beginnings(&self) -> u64 {
        if self.standing() == 0 {
            return 0;
        }
        let loose = self.loose();
        let linkable = paired(loose, &self.board.circles);
        let ends = if self.energy() == 0 { 0 } else { self.ends };
        // Nothing bars a straight step to a loose circle, and most ends have one.
        let mut movable = ends & alongside(loose);
        for end in Cell::each_in(ends & !movable) {
            if let Some(slider) = self.slider(end) {
                movable |= u64::from(self.step_options(slider) != 0) << end.0;
            }
        }
        linkable | movable
    }

    #[inline(always)]
    fn loose(&self) -> u64 {
        !self.taken() & ((1 << CELLS) - 1)
    }

    /// The steps of a shortest slide that takes a snake's head to `target`, whatever the energy.
    ///
    /// A snake gets in its own way, and out of it again, so this is an A* search over whole bodies.
    pub fn route(&self, start: Slider, target: Cell) -> Option<Vec<Cell>> {
        let (snake, distances) = (start.body, self.distances_to(target, start));
        let mut reached_from: HashMap<Body, (u16, Body)> = HashMap::from([(snake, (0, snake))]);
        let mut frontier = BinaryHeap::from([(Reverse(0), 0, start)]);
        while let Some((_, steps, slider)) = frontier.pop() {
            for cell in Cell::each_in(self.step_options(slider)) {
                if cell == target {
                    let earlier = successors(Some(slider.body), |at| Some(reached_from[at].1));
                    let mut route: Vec<Cell> =
                        earlier.take_while(|&at| at != snake).map(Body::head).collect();
                    route.reverse();
                    route.push(target);
                    return Some(route);
                }
                let (next, distance) = (slider.stepped(cell), distances[cell.index()]);
                let best = reached_from.get(&next.body);
                if best.is_none_or(|&(best, _)| steps + 1 < best) && distance != UNREACHABLE {
                    reached_from.insert(next.body, (steps + 1, slider.body));
                    frontier.push((Reverse(steps + 1 + u16::from(distance)), steps + 1, next));
                }
            }
        }
        None
    }

    /// How many steps a snake without a body would need from each cell to `target`.
    ///
    /// Without loops that is exact, so the search never has to tell two ways to one body apart.
    fn distances_to(&self, target: Cell, start: Slider) -> [u8; CELLS] {
        let mut distances = [UNREACHABLE; CELLS];
        let mut seen = start.others | if self.options.loops { 0 } else { start.covered };
        let (mut ring, mut distance) = (target.bit() & !seen, 0);
        while ring != 0 {
            seen |= ring;
            let mut around = 0;
            for cell in Cell::each_in(ring) {
                distances[cell.index()] = distance;
                around |= self.step_options(start.bare_head(cell));
            }
            (ring, distance) = (around & !seen, distance + 1);
        }
        distances
    }
}
