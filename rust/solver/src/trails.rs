//! How each position of a beam was reached.

/// The index of the step before a first one.
const ROOT: u32 = u32::MAX;

/// A tree of steps. Its newest leaves lead to the beam's positions, in the same order.
pub struct Trails<S> {
    /// Each step, with the index of the one before it, which is always lower.
    links: Vec<(u32, S)>,
    /// Where the steps to the beam begin. `None` while the beam is the root.
    leaves: Option<usize>,
    /// How many links were left when dead ends were last removed.
    kept: usize,
}

impl<S: Clone> Trails<S> {
    pub fn new() -> Self {
        Self { links: Vec::new(), leaves: None, kept: 0 }
    }

    fn leaf(&self, position: u32) -> u32 {
        self.leaves.map_or(ROOT, |first| first as u32 + position)
    }

    /// The steps from the root to a position of the beam.
    pub fn steps_to(&self, position: u32) -> Vec<S> {
        let link = |at: u32| self.links.get(at as usize);
        let trail = std::iter::successors(link(self.leaf(position)), |(earlier, _)| link(*earlier));
        let mut steps: Vec<S> = trail.map(|(_, step)| step.clone()).collect();
        steps.reverse();
        steps
    }

    /// Moves on to a new beam, given each position's parent in the old one and its step from there.
    pub fn advance(&mut self, steps: Vec<(u32, S)>) {
        let count = steps.len();
        for (parent, step) in steps {
            self.links.push((self.leaf(parent), step));
        }
        if self.links.len() > 2 * (self.kept + count) {
            self.remove_dead_ends(count);
        }
        self.leaves = Some(self.links.len() - count);
    }

    /// Keeps only what leads to the last `leaves` links.
    fn remove_dead_ends(&mut self, leaves: usize) {
        let mut is_live = vec![false; self.links.len()];
        is_live[self.links.len() - leaves..].fill(true);
        for (at, (earlier, _)) in self.links.iter().enumerate().rev() {
            if is_live[at] && *earlier != ROOT {
                is_live[*earlier as usize] = true;
            }
        }
        let (mut new_index, mut kept) = (Vec::with_capacity(is_live.len()), 0);
        self.links.retain_mut(|(earlier, _)| {
            let is_live = is_live[new_index.len()];
            new_index.push(kept);
            kept += u32::from(is_live);
            if is_live && *earlier != ROOT {
                *earlier = new_index[*earlier as usize];
            }
            is_live
        });
        self.kept = self.links.len();
    }
}

#[test]
fn trails_stay_whole_while_dead_ends_are_removed() {
    const WIDTH: u32 = 10;
    let mut random = plurisnake_core::SplitMix64::new(1);
    let (mut trails, mut expected) = (Trails::new(), vec![Vec::new()]);
    for depth in 0..200 {
        let parents = expected.len() as u64;
        let step = |at| ((random.next_number() % parents) as u32, depth * WIDTH + at);
        let steps: Vec<(u32, u32)> = (0..WIDTH).map(step).collect();
        let trail =
            |&(parent, step): &(u32, u32)| [&expected[parent as usize], &[step][..]].concat();
        expected = steps.iter().map(trail).collect();
        trails.advance(steps);
        assert!((0..WIDTH).map(|at| trails.steps_to(at)).eq(expected.iter().cloned()));
    }
    assert!(trails.links.len() < 700, "{} of 2000 links are kept", trails.links.len());
}
