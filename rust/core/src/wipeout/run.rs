//! A whole list of swipes at once, for the verifier.

use super::position::{Position, turn_lane};
use super::swipe::{CELLS, Swipe};
use crate::rules::Rules;

/// Tables have room for any index that so many bits can hold, so that no loop checks a bound.
const CODES: usize = 32;
const PLACES: usize = 64;

/// What each byte adds to the CRC-32 of the position bytes, by its cell and its low half. A CRC is
/// the exclusive or of these and of a constant.
static CRC_PARTS: [[u32; 16]; PLACES] = {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut parts = [[0; 16]; PLACES];
    let mut at = 0;
    while at < CELLS * 16 {
        let (cell, half) = (at / 16, at as u32 % 16);
        let (mut part, mut bits) = (if half == 15 { 0xff } else { half }, 8 * (CELLS - cell));
        while bits > 0 {
            (part, bits) = (part >> 1 ^ (POLYNOMIAL * (part & 1)), bits - 1);
        }
        parts[cell][half as usize] = part;
        at += 1;
    }
    parts
};

/// Plays the swipes, and says whether each gave its check, if there are any. The CRC is brought up
/// to date from the six cells that changed, which is quicker than hashing all 36.
#[inline(always)]
pub(super) fn run(position: &mut Position, codes: &[u8], checks: &[u32]) -> bool {
    let mut lanes = [*position.lane(Swipe(0)); CODES];
    lanes.iter_mut().zip(Swipe::all()).for_each(|(lane, swipe)| *lane = *position.lane(swipe));
    let lane = |code: u8| &lanes[usize::from(code) % CODES];
    let mut cells = [0_u8; 256];
    cells[..CELLS].copy_from_slice(&position.cells);
    let mut differences = 0;
    if checks.is_empty() {
        // Each lane is fetched a swipe ahead, so that no store waits for its address: 15% faster.
        let mut upcoming = codes.iter().map(|&code| *lane(code));
        if let Some(mut now) = upcoming.next() {
            for next in upcoming {
                turn_lane(&mut cells, &now, |_, _, _| ());
                now = next;
            }
            turn_lane(&mut cells, &now, |_, _, _| ());
        }
    } else {
        let mut crc = position.check();
        for (&code, &check) in codes.iter().zip(checks) {
            turn_lane(&mut cells, lane(code), |cell, before, after| {
                let parts = &CRC_PARTS[cell % PLACES];
                crc ^= parts[before as usize % 16] ^ parts[after as usize % 16];
            });
            differences |= crc ^ check;
        }
    }
    position.cells.copy_from_slice(&cells[..CELLS]);
    differences == 0
}
