//! Tile Wipeout as a person sees it: bring each tile towards its gate, in the gate's shape.

use plurisnake_core::Rules;
use plurisnake_core::wipeout::{EMPTY, Position, Swipe, WIDTH};

use crate::player::{Features, Played, Player};

impl Played for Position {
    type Step = Swipe;

    const EASE: usize = 8;

    fn choices(&self, _: &mut Player) -> Vec<(Swipe, Self)> {
        let played = |swipe| {
            let mut after = *self;
            after.play(swipe).ok().map(|()| (swipe, after))
        };
        Swipe::all().filter_map(played).collect()
    }

    fn features(&self) -> Features {
        let (bytes, mut gates) = (self.position_bytes(), self.gates());
        for gate in self.gates() {
            gates[usize::from(bytes[gate.index()] / 2)] = gate;
        }
        let apart = |one: u8, other: u8| one.abs_diff(other).min(WIDTH - one.abs_diff(other));
        let (mut distance, mut astray, mut misshapen, mut ready) = (0_u8, 0_u8, 0_u8, 0_u8);
        for (at, &byte) in (0..).zip(bytes).filter(|&(_, &byte)| byte != EMPTY) {
            let gate = gates[usize::from(byte / 2)];
            let (down, along) = (apart(at / WIDTH, gate.row()), apart(at % WIDTH, gate.column()));
            let is_twin = byte == bytes[gate.index()];
            distance += down + along;
            astray += u8::from(down > 0 && along > 0);
            misshapen += u8::from(!is_twin);
            ready += u8::from(is_twin && down + along == 1);
        }
        let weighed = [(distance, -0.2), (astray, -0.15), (misshapen, -0.15), (ready, 0.15)];
        let [distance, astray, misshapen, ready] = weighed.map(|(n, by)| f32::from(n) * by);
        [self.empty().into(), distance, astray, misshapen, ready]
    }

    fn text(swipe: &Swipe) -> String {
        swipe.to_string()
    }
}
